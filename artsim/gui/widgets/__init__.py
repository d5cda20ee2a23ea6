"""Controls and base classes that panels and features share."""
