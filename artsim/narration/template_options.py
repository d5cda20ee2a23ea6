"""What a template might become: the right answer first, and then the usual wrong ones."""

from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Floats
from artsim.sim.frame import Frame, template
from artsim.sim.presentation import Presentation

# The longest vectors that an option lists as numbers.
_MOST_BITS = 12
_MOST_DECIMALS = 4
# The share of the colour scale by which two options must differ somewhere, with and without their numbers.
_LEGIBLE, _VISIBLE = 0.03, 0.1
_ROUNDING = 0.005  # a difference that two decimals do not show
_UNCHANGED = "Unchanged"
_MIX = "A mix of the two"


class Option(NamedTuple):
    text: str
    picture: Floats | None = None  # a top-down vector


def template_options(frame: Frame, shown: Presentation) -> list[Option]:
    """Each says how it comes about, since two small pictures or rows of digits look much alike."""
    J = shown.search.winner
    top = frame.display.largest_top_down
    old, new = template(shown.before, J), template(shown.after, J)
    I = top * shown.I / (np.linalg.norm(shown.I) if frame.model.compares_directions and top != 1 else 1)
    are_bits = _are_bits(new) and _are_bits(I)
    expected = np.round(old) if are_bits else old  # a given weight lets a bit through or does not
    guesses = {
        _UNCHANGED: old,
        "A copy of the input": I,
        "Only what both have": np.minimum(I, expected),
        "All that either has": np.maximum(I, expected),
    } | ({"Only where they differ": np.abs(I - expected)} if are_bits else {_MIX: (I + old) / 2})

    is_spelled = len(new) <= (_MOST_BITS if are_bits else _MOST_DECIMALS)
    least_gap = top * (_LEGIBLE if is_spelled else _VISIBLE)
    pictures = {_name_of(new, guesses, I): new}
    for name, guess in guesses.items():
        if all(_distance(guess, kept) > least_gap for kept in pictures.values()):
            pictures.setdefault(name, guess)
    return [
        Option(f"{name}\n{_numbers(vector, are_bits, is_spelled)}".strip(), vector)
        for name, vector in pictures.items()
    ]


def _name_of(new: Floats, guesses: dict[str, Floats], I: Floats) -> str:
    name = next((name for name, guess in guesses.items() if _distance(guess, new) < _ROUNDING), None)
    if name == _UNCHANGED and _distance(guesses[name], new):
        return "Almost unchanged"
    kept = np.where(new > 0, I, 0)
    is_denoised = (
        kept.any() and _distance(kept, I) and _distance(kept * new.max() / kept.max(), new) < _ROUNDING
    )
    return name or ("The input without noise" if is_denoised else _MIX)


def _numbers(vector: Floats, are_bits: bool, is_spelled: bool) -> str:
    if are_bits and _are_bits(vector):
        bits = np.rint(vector).astype(int)
        return " ".join(map(str, bits)) if is_spelled else f"{bits.sum():,} on"
    return ", ".join(f"{x:z.2f}" for x in vector) if is_spelled and len(vector) <= _MOST_DECIMALS else ""


def _are_bits(vector: Floats) -> bool:
    return bool(np.isin(np.round(vector, 2), (0, 1)).all())


def _distance(one: Floats, other: Floats) -> float:
    return float(np.abs(one - other).max())
