"""A vector as a student types it: 1100, 2/3 2/3 0 0, or (0.54, 0)."""

import re

import numpy as np

from artsim.core.arrays import Floats
from artsim.files.typed_numbers import typed_number


def typed_vector(text: str, size: int) -> Floats:
    """The expected `size` tells bits from a number, and a list's commas from decimal ones."""
    text = text.strip(" ()[]") if size > 1 else text
    if size == 1:
        cells = [text]
    elif len(bits := text.replace(" ", "")) == size and re.fullmatch("[01]+", bits):
        cells = list(bits)
    elif len(text.split()) == 1 and text.count(",") == size - 1:
        cells = text.split(",")
    else:
        cells = re.split(r"\s*;\s*|,?\s+", re.sub(r"\s*/\s*", "/", text))
    return np.array([typed_number(cell) for cell in cells])
