"""Pictures and videos, painted by the same panels as the window. They need no display."""
