"""Data, labels and weights as CSV for spreadsheets, and patterns as text."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.files.atomic import write_atomically
from artsim.files.cell_text import as_text
from artsim.files.pattern_text import format_text_art
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.frame import Frame
from artsim.sim.holdout import all_rows

Rows = Iterator[Iterable[object]]


def write_csv(rows: Rows, path: Path) -> None:
    # Without the byte-order mark, Excel reads UTF-8 as its local code page.
    with write_atomically(path) as file:
        text = io.TextIOWrapper(file, "utf-8-sig", errors="replace", newline="")
        try:
            csv.writer(text).writerows(rows)
        finally:
            text.detach()


def _numbers(values: Array) -> Iterator[Any]:
    """A block at a time, since one long call would hold up the window."""
    for start in range(0, len(values), 1000):
        yield from values[start : start + 1000].tolist()


def _feature_names(data: Dataset) -> list[str]:
    return [as_text(name) for name in data.feature_names or (f"a{i + 1}" for i in range(data.features))]


def _identities(data: Dataset) -> tuple[list[str], Iterator[list[str]]]:
    """The headers and cells of the name and the class, where the data has them."""
    getters = {"name": data.row_name} if data.row_names and any(data.row_names) else {}
    getters |= {"class": data.class_name} if data.class_names else {}
    return list(getters), ([as_text(get(row)) for get in getters.values()] for row in range(data.rows))


def data_rows(frame: Frame) -> Rows:
    """The data as a table. It has a column of row numbers only if some numbers are skipped."""
    data = all_rows(frame.experiment)
    headers, identities = _identities(data)
    first = 0 if data.skips_numbers else 1
    yield ["row", *_feature_names(data), *headers][first:]
    for number, values, cells in zip(
        _numbers(data.row_numbers), _numbers(data.values), identities, strict=True
    ):
        yield [number, *values, *cells][first:]


def label_rows(frame: Frame) -> Rows:
    headers, identities = _identities(frame.data)
    yield ["row", *headers, "category"]
    numbers = _numbers(frame.data.row_numbers)
    labels = _numbers(frame.labels)
    for number, cells, label in zip(numbers, identities, labels, strict=False):
        yield [number, *cells, label + 1 if label >= 0 else ""]


def _weight_rows(frame: Frame, weights: Array) -> Rows:
    names = _feature_names(frame.data)
    if frame.model.complement_coded:
        names += [f"not {name}" for name in names]
    if len(names) != weights.shape[1]:
        names = [f"I{i + 1}" for i in range(weights.shape[1])]
    yield ["category", *names]
    yield from ([j, *row] for j, row in enumerate(_numbers(weights), 1))


TABLES: dict[str, Callable[[Frame], Rows]] = {
    "data": data_rows,
    "labels": label_rows,
    "top-down": lambda frame: _weight_rows(frame, frame.model.top_down(frame.network.weights)),
    "bottom-up": lambda frame: _weight_rows(frame, frame.model.bottom_up(frame.network.weights)),
}


def write_patterns(experiment: Experiment, path: Path) -> None:
    """As text art in the order of presentation, so that reading it back gives the same run."""
    if not experiment.data.is_binary or not experiment.data.rows:
        raise InputError("Only patterns of 0 and 1 can be written as text art. Export this data as CSV.")
    with write_atomically(path) as file:
        file.write(format_text_art(experiment.data.subset(experiment.order)).encode("utf-8-sig", "replace"))
