"""What each category holds: cards for patterns, and a table for points."""
