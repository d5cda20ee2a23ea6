"""Models that users write: the class that they derive from, and how one becomes a kind of the catalogue."""
