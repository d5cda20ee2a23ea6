"""Writing files and the clipboard while the window stays usable."""
