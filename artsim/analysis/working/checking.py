"""Comparing a student's numbers with the engine's, and with those that the usual slips give."""

from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.numbers import counted

_ALLOWED = 0.005  # what rounding to two decimals may cost
_NEAR = 0.02


class Slip(NamedTuple):
    """A usual mistake, and what it would give. The remark follows the student's answer in a sentence."""

    values: Floats | float
    remark: str


class Blank(NamedTuple):
    """One number or one vector that the student types."""

    symbol: str  # "y₃"
    values: Floats
    slips: tuple[Slip, ...]
    category: int | None = None  # whose template is shown beside it


class Mark(NamedTuple):
    is_right: bool
    remark: str = ""  # it never holds the answer


def mark(blank: Blank, typed: Floats) -> Mark:
    right = blank.values
    if len(typed) == 1 < len(right) and _has_one_level(right):
        typed = np.where(right, typed, 0)
    if len(typed) != len(right):
        return Mark(False, f"has {counted(len(typed), 'number')}, and {blank.symbol} has {len(right)}.")
    if _agree(typed, right).all():
        return Mark(True)
    for slip in blank.slips:
        if _agree(typed, slip.values).all():
            return Mark(False, slip.remark)
    if (np.abs(typed - right) <= _NEAR).all():
        return Mark(False, "is close. Round only at the end, to two decimals or more.")
    if len(right) > 1:
        wrong = np.flatnonzero(~_agree(typed, right))
        return Mark(False, f"is wrong in {counted(len(wrong), 'place')}. The first is place {wrong[0] + 1}.")
    return Mark(False, "is not right, and comes from none of the usual slips.")


def _agree(typed: Floats, values: Floats | float) -> Array:
    return np.abs(typed - values) <= _ALLOWED + TOLERANCE


def _has_one_level(values: Floats) -> bool:
    """Whether one number can stand for all that are not 0. For 0s and 1s that would be no answer."""
    levels = np.unique(values[values != 0])
    return len(levels) == 1 and levels[0] != 1
