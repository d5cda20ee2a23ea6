"""How each model is drawn. Importing this registers every display."""

from artsim.models.display import angles, gaussian, intersection, plain, sart, thermometer

__all__ = ["angles", "gaussian", "intersection", "plain", "sart", "thermometer"]
