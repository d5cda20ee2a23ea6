"""A network's diagram as plain data. `artsim.models.diagrams` describes them, and one painter draws all."""
