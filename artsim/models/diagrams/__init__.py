"""Each model's architecture, as a diagram. Importing this registers them all."""

from artsim.models.diagrams import art2, art2a, art3, bells, continuous, dual_vigilance, plain, sart, textbook

__all__ = ["art2", "art2a", "art3", "bells", "continuous", "dual_vigilance", "plain", "sart", "textbook"]
