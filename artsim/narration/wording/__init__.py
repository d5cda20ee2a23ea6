"""What is said about each family of models. Importing this registers every wording."""

from artsim.narration.wording import angles, bits, gaussian, intersection, plain, sart
from artsim.narration.wording.base import Caption, Formula, Formulas, MatchWords, Wording, wording_of

__all__ = [
    "Caption",
    "Formula",
    "Formulas",
    "MatchWords",
    "Wording",
    "angles",
    "bits",
    "gaussian",
    "intersection",
    "plain",
    "sart",
    "wording_of",
]
