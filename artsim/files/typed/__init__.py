"""Numbers, rows and weights as people type or paste them. `reading` is for files of data."""
