"""The marks and names of text art, and writing a dataset in them."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.sim.dataset import Dataset

INK = frozenset("#*Xx@+█■●")
PAPER = frozenset(".-_oO·░□○")
DIGITS = frozenset("01")

_DRAWN = INK | PAPER
_TO_BITS = str.maketrans(dict.fromkeys(INK, "1") | dict.fromkeys(PAPER, "0"))
_BIPOLAR = {"-1": "0", "1": "1", "+1": "1"}
_PLAIN_NAME = re.compile(r"\w([\w ]*\w)?", re.ASCII)


def unspaced(line: str) -> str:
    """One character for each pixel, if the line is a row of them."""
    if line.startswith("```"):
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


def format_text_art(dataset: Dataset) -> str:
    """Text that reads back with the same pixels, grid and names."""
    if not dataset.is_binary:
        raise InputError("Only patterns of 0 and 1 can be written as text art.")
    names = map(dataset.row_name, range(dataset.rows))
    if dataset.grid is None:
        return "".join(map(_bit_row, names, dataset.values.tolist()))
    return "\n".join(map(_block, names, dataset.values.reshape(-1, *dataset.grid).tolist()))


def _bit_row(name: str, pixels: list[int]) -> str:
    bits = "".join(map(str, pixels))
    return f"{bits} {_quote(name)}\n" if name else f"{bits}\n"


def _block(name: str, pixels: list[list[int]]) -> str:
    lines = ["".join(".#"[pixel] for pixel in row) for row in pixels]
    if name:
        is_plain = _PLAIN_NAME.fullmatch(name) and not is_pixels(unspaced(name))
        lines.insert(0, name if is_plain else _quote(name))
    return "\n".join(lines) + "\n"


def _quote(name: str) -> str:
    return json.dumps(name, ensure_ascii=not name.isprintable())
