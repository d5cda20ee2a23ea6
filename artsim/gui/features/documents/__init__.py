"""Opening, previewing and saving the work of a window."""
