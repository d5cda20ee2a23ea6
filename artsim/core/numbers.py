"""Numbers as text."""

from functools import lru_cache

import numpy as np

from artsim.core.choosing import TOLERANCE

_MOST_MATCH_PLACES = 6
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def short(value: float, places: int = 3) -> str:
    """Without trailing zeros: 3.5, 14, 0.125."""
    return np.format_float_positional(round(value, places) + 0.0, trim="-")


def exact(value: float) -> str:
    """All the digits that are not rounding noise."""
    return f"{value:.12g}"


@lru_cache
def vigilance_text(rho: float) -> str:
    return np.format_float_positional(round(rho, 12), min_digits=2)


def places_apart(value: float, other: float, places: int) -> int:
    """The decimal places, at least `places`, that it takes to show that two values differ."""
    value, other = float(value), float(other)
    while abs(value - other) > TOLERANCE and round(value, places) == round(other, places):
        places += 1
    return places


def format_distinct(value: float, other: float, places: int = 2) -> tuple[str, str]:
    """Format both with enough places to differ. Values within the tolerance read the same."""
    places = places_apart(value, other, places)
    value = value if abs(value - other) > TOLERANCE else other
    return f"{value:.{places}f}", f"{other:.{places}f}"


def match_places(M: float) -> int:
    """Three decimal places, or a few more where three would make a match look perfect."""
    return next((places for places in range(3, _MOST_MATCH_PLACES + 1) if round(float(M), places) != 1), 3)


def match_text(M: float, rho: float) -> str:
    """Format a match with enough places to show on which side of the vigilance it lies."""
    places = 2 if abs(M - round(M, 2)) <= TOLERANCE else match_places(M)
    return format_distinct(M, rho, max(places, len(vigilance_text(rho)) - 2))[0]


def accuracy_text(share: float) -> str:
    """To a tenth of a percent. It reads 100.0% only if nothing is missed."""
    return f"{min(share, 0.999) if share < 1 else share:.1%}"


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def counted(number: int, noun: str) -> str:
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"
