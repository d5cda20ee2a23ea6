"""ART1 with a fault, by which a lesson shows why the match divides by |I|. No menu offers it."""

from artsim.core.adapters.elementwise import elementwise
from artsim.core.errors import InputError
from artsim.core.given import GivenWeights
from artsim.models.art1 import ART1, Art1, Constants, choice, first, overlap, uncommitted_choice, update


def match(It: float, I: int, t: int, p: Constants) -> float:
    """M = |I∧t| / |t|, where ART1 divides by |I|."""
    return It / t if t else 0.0


class WrongMatchArt1(Art1):
    kernels = elementwise(overlap, choice, match, update, first, uncommitted_choice)

    def equations_for(self, given: GivenWeights) -> type["WrongMatchArt1"]:
        if super().equations_for(given) is not Art1:
            raise InputError(f"{self.title} takes only weights that follow ART1's own rule.")
        return WrongMatchArt1


WRONG_MATCH = ART1.variant(
    "art1-wrong-match",
    "ART1 with a wrong match",
    "It divides the match by the template's size, and so overlooks what is new in an input.",
    equations=WrongMatchArt1,
)
