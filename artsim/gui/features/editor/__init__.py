"""The editor of lessons, which takes the main view's place in the window."""
