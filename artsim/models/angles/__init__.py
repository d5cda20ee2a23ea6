"""The models that see only the direction of an input: ART2, ART 2-A and ART3."""
