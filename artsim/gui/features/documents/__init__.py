"""Opening, saving, recovering and exporting the work of a window."""
