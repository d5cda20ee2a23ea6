"""Writing patterns as text art."""

import json
import re

from artsim.files.reading.formats.marks import could_be_row
from artsim.sim.dataset import Dataset

_PLAIN_NAME = re.compile(r"\w([\w ]*\w)?", re.ASCII)


def format_text_art(dataset: Dataset) -> str:
    """Binary patterns as text that reads back with the same pixels, grid and names."""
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
        is_plain = _PLAIN_NAME.fullmatch(name) and not could_be_row(name)
        lines.insert(0, name if is_plain else _quote(name))
    return "\n".join(lines) + "\n"


def _quote(name: str) -> str:
    return json.dumps(name, ensure_ascii=not name.isprintable())
