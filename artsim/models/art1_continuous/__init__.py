"""ART1 in continuous time: the shunting network from which ART1's algorithm follows."""

from artsim.models.art1_continuous.model import ContinuousART1

__all__ = ["ContinuousART1"]
