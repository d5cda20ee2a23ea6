"""Vigilances that are easy to read and to type."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from artsim.core.choosing import TOLERANCE
from artsim.core.errors import InputError
from artsim.core.model import AnyModel
from artsim.core.numbers import short

MOST_PLACES = 12


def lowest_vigilance(model: AnyModel) -> float:
    """0, or just above 0 for a model that refuses 0."""
    try:
        model.changed({"rho": 0})
    except InputError:
        return 10.0**-MOST_PLACES
    return 0.0


def rounded_inward(
    low: float, high: float, places: int, slack: tuple[float, float] = (1, 1)
) -> tuple[str, str]:
    """Round a closed range's ends towards each other. Each moves at most its `slack`, and they never meet."""
    start, end = Decimal(repr(float(low))), Decimal(repr(float(high)))
    for more in range(places, MOST_PLACES + 1):
        unit = Decimal(10) ** -more
        first, last = start.quantize(unit, ROUND_CEILING), end.quantize(unit, ROUND_FLOOR)
        is_near = first - start <= slack[0] and end - last <= slack[1]
        if is_near and (first < last or first == start == end):
            return f"{first:f}", f"{last:f}"
    return f"{start:f}", f"{end:f}"


def written_exactly(value: float) -> str:
    """As a short decimal or a simple fraction, or "" if it is neither."""
    if abs(round(value, 4) - value) <= TOLERANCE * value:
        return short(value, 4)
    fraction = Fraction(float(value)).limit_denominator(100)
    return str(fraction) if abs(fraction - value) <= TOLERANCE * value else ""


def shortest_between(low: ArrayLike, high: ArrayLike) -> float:
    """The shortest decimal in one of the closed ranges, clear of its ends. Of several, the most central."""
    low, high = np.atleast_1d(low), np.atleast_1d(high)
    middles = (low + high) / 2
    room = (high - low) / 2 * (1 - 1e-5)
    candidates = middles
    for places in range(MOST_PLACES + 1):
        rounded = middles.round(places)
        inside = np.abs(rounded - middles) <= room
        if inside.any():
            candidates = rounded[inside]
            break
    return float(candidates[np.abs(candidates - (low[0] + high[-1]) / 2).argmin()])
