"""How the data was scaled, in words."""

from artsim.core.numbers import exact
from artsim.core.scale import Basis, Scale

_TEXTS = {
    Basis.GIVEN: "scaled by the given bounds",
    Basis.UNSCALED: "not scaled",
    Basis.COLUMN_RANGES: "scaled per column",
    Basis.SHARED_RANGE: "one scale for all columns",
    Basis.COLUMN_DIVISORS: "origin kept, each column divided by its own largest value",
    Basis.SHARED_DIVISOR: "origin kept, one divisor for all columns ({divisor})",
}


def scale_text(scale: Scale) -> str:
    return _TEXTS[scale.basis].format(divisor=exact(scale.high[0]))
