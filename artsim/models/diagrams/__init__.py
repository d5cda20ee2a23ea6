"""Each model's architecture, as a diagram. Importing this registers them all."""

from artsim.models.diagrams import (
    art2,
    art2a,
    art3,
    continuous,
    dual_vigilance,
    fuzzy,
    gaussian,
    plain,
    sart,
    textbook,
)

__all__ = [
    "art2",
    "art2a",
    "art3",
    "continuous",
    "dual_vigilance",
    "fuzzy",
    "gaussian",
    "plain",
    "sart",
    "textbook",
]
