"""What is said about each family of models. Importing this registers every wording."""

from artsim.narration.wording import angles, bits, gaussian, intersection, plain, sart  # noqa: F401
from artsim.narration.wording.base import Caption, MatchWords, wording_of

__all__ = ["Caption", "MatchWords", "wording_of"]
