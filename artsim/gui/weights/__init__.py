"""The two weight matrices."""
