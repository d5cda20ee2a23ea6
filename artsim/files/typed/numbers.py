"""A number or a vector as a student types it."""

import math
import re
import unicodedata

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.errors import InputError
from artsim.files.reading.numerals import value_of
from artsim.files.reading.problems import quoted

BITS = re.compile("[01]+")

_ROOT = re.compile(r"(?:√|sqrt)\s*\(?([^()]+)\)?", re.I)
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")


def typed_number(text: str) -> float:
    """0.67, 0,67, 2/3, ⅔, 1/4.5 or 1/√5. Raises InputError if the text is no finite number."""
    value = _value(text)
    if not math.isfinite(value):
        raise InputError(
            f"{quoted(text.strip())} is not a number. Type a decimal or a fraction, such as 2/3."
        )
    return value


def is_typed_number(text: str) -> bool:
    return math.isfinite(_value(text))


def typed_vector(text: str, size: int) -> Floats:
    """1100, 2/3 2/3 0 0 or (0.54, 0). `size` tells bits from a number, and commas from decimal commas."""
    if size == 1:
        return np.array([typed_number(text)])
    text = text.strip(" ()[]")
    bits = text.replace(" ", "")
    if len(bits) == size and BITS.fullmatch(bits):
        cells = list(bits)
    elif len(text.split()) == 1 and text.count(",") == size - 1:
        cells = text.split(",")
    else:
        cells = re.split(r"\s*;\s*|,?\s+", with_tight_fractions(text))
    return np.array([typed_number(cell) for cell in cells])


def with_tight_fractions(text: str) -> str:
    """`1 / 4` becomes `1/4`, so that spaces only separate numbers."""
    return re.sub(r"\s*/\s*", "/", text)


def _value(text: str) -> float:
    above, slash, below = text.partition("/")
    divisor = _term(below) if slash else 1.0
    return _term(above) / divisor if divisor else math.nan


def _term(text: str) -> float:
    text = text.strip()
    if _VULGAR_FRACTION.fullmatch(text):
        return unicodedata.numeric(text)
    if root := _ROOT.fullmatch(text):
        square = _term(root[1])
        return math.sqrt(square) if square >= 0 else math.nan
    return value_of(text.replace(",", "."))  # in one small number, a comma never groups thousands
