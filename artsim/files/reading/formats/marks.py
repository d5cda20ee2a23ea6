"""The marks and names of text art."""

import json
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from artsim.core.arrays import Array

INK = frozenset("#*Xx@+█■●")
PAPER = frozenset(".-_oO·░□○")
DIGITS = frozenset("01")
FENCE = "```"  # around text that was copied from Markdown

_DRAWN = INK | PAPER
_TO_BITS = str.maketrans(dict.fromkeys(INK, "1") | dict.fromkeys(PAPER, "0"))
_BIPOLAR = {"-1": "0", "1": "1", "+1": "1"}


def unspaced(line: str) -> str:
    """One character for each pixel, if the line is a row of them."""
    if line.startswith(FENCE):
        return ""
    cells = line.split()
    marks = "".join(cells)
    if len(cells) in (1, len(marks)):
        return marks
    return "".join(map(_BIPOLAR.__getitem__, cells)) if _BIPOLAR.keys() >= set(cells) else line.strip()


def is_pixels(row: str) -> bool:
    """Digits never mix with other marks, or 1.0 would be three pixels."""
    return DIGITS.issuperset(row) or _DRAWN.issuperset(row)


def to_bits(rows: Sequence[str]) -> Array:
    return np.frombuffer("".join(rows).translate(_TO_BITS).encode(), np.uint8) - ord("0")


def unquote(name: str) -> str:
    if name.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(name)).encode(errors="replace").decode()
    return name
