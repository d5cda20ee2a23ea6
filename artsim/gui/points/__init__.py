"""The point canvas."""
