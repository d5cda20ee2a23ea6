"""One number as a student types it: 0.67, 0,67, 2/3, ⅔, 1/4.5 or 1/√5."""

import math
import re
import unicodedata

from artsim.core.errors import InputError
from artsim.files.reading.numerals import value_of
from artsim.files.reading.problems import quoted

_ROOT = re.compile(r"(?:√|sqrt)\s*\(?([^()]+)\)?", re.I)
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")


def typed_number(text: str) -> float:
    """Raises InputError if the text is no finite number."""
    above, slash, below = text.partition("/")
    divisor = _term(below) if slash else 1.0
    value = _term(above) / divisor if divisor else math.nan
    if not math.isfinite(value):
        raise InputError(
            f"{quoted(text.strip())} is not a number. Type a decimal or a fraction, such as 2/3."
        )
    return value


def _term(text: str) -> float:
    text = text.strip()
    if _VULGAR_FRACTION.fullmatch(text):
        return unicodedata.numeric(text)
    if root := _ROOT.fullmatch(text):
        square = _term(root[1])
        return math.sqrt(square) if square >= 0 else math.nan
    return value_of(text.replace(",", "."))  # in one small number, a comma never groups thousands
