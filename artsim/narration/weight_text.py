"""A weight as a fraction, for the panels and the worked solution alike."""

from artsim.core.model import AnyModel
from artsim.narration.wording import wording_of

_MOST_PLACES = 3  # in a fraction's terms. A weight that needs more was not made by the book's rule.


def has_fractions(model: AnyModel) -> bool:
    return wording_of(model).weight_text(0) is not None


def weight_fraction(model: AnyModel, weight: float) -> str | None:
    """A bottom-up weight as the model's books write it, such as 2/3 or 1/4.5. None if they give a decimal."""
    text = wording_of(model).weight_text(weight)
    is_plain = text and all(len(term.partition(".")[2]) <= _MOST_PLACES for term in text.split("/"))
    return text if is_plain else None
