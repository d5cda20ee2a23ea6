"""Writing patterns as text art."""

import json
import re
from pathlib import Path

from artsim.core.errors import InputError
from artsim.files.atomic import write_atomically
from artsim.files.reading.formats.marks import could_be_row
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment

_PLAIN_NAME = re.compile(r"\w([\w ]*\w)?", re.ASCII)


def write_patterns(experiment: Experiment, path: Path) -> None:
    """In the order of presentation, so that reading it back gives the same run."""
    if not experiment.data.is_binary or not experiment.data.rows:
        raise InputError("Only patterns of 0 and 1 can be written as text art. Export this data as CSV.")
    with write_atomically(path) as file:
        file.write(format_text_art(experiment.data.subset(experiment.order)).encode("utf-8-sig", "replace"))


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
