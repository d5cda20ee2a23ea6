"""What each category holds, in the data's own units, and its rule in words."""
