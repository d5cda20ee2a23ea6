"""The toolbar, the menus and the small widgets in them."""
