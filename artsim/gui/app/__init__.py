"""Starting Qt, and the window that puts everything together."""
