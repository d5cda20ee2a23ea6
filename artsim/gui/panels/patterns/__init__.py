"""The grid editor and the list of patterns."""
