"""A reader for each kind of file. `detection` chooses among them."""
