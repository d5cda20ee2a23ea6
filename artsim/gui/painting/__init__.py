"""What the panels draw with."""
