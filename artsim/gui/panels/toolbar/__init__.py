"""The toolbar and its controls."""
