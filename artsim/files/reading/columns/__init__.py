"""A table's columns to features, names and classes."""
