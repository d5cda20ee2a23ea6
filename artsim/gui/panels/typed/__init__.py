"""The left column as a table to type a problem into, with the problem's rules under it."""
