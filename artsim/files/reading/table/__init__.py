"""Lines of text to a table: its separator, its header and its cells."""
