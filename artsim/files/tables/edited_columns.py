"""A file's columns after edits in the window, which may have changed some rows and added others."""

from collections.abc import Iterator

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.files.reading.choices import Role
from artsim.files.reading.interpreting import AsRead
from artsim.files.tables.columns import Column, Patched, Text, at_rows
from artsim.files.tables.data import Feature, class_column, name_column
from artsim.files.tables.table import Columns
from artsim.sim.dataset import Dataset


def with_edits(
    columns: Columns, read: AsRead, data: Dataset, now: Ints, before: Ints
) -> tuple[Columns, Array]:
    """The columns as the rows are now, and the lines whose values were changed.

    `now` and `before` have for each line its row in `data` and in the data as it was read, or -1.
    """
    columns = list(columns)
    is_added = (now >= 0) & (before < 0)
    kept = np.flatnonzero((now >= 0) & (before >= 0))
    is_edited = np.zeros(len(now), bool)

    def patch(index: int, column: Column, is_changed: Array) -> None:
        if (is_other := is_changed | is_added).any():
            title, usual = columns[index]
            columns[index] = title, Patched(usual, column, is_other)

    def changed(new: Array, old: Array) -> Array:
        lines = np.zeros(len(now), bool)
        lines[kept] = (new[now[kept]] != old[before[kept]]).any(axis=tuple(range(1, new.ndim)))
        return lines

    # Thresholding changes how all rows are coded, and is no edit of the file's values.
    is_comparable = data.values is not read.dataset.values and data.is_binary == read.dataset.is_binary
    for index, features, column in _input_columns(read, data, now):
        is_changed = np.zeros(len(now), bool)
        if is_comparable:
            is_changed = changed(data.values[:, features], read.dataset.values[:, features])
        patch(index, column, is_changed)
        is_edited |= is_changed

    for role, cells_of in ((Role.NAME, name_column), (Role.CLASS, class_column)):
        new, old = (_texts(cells_of(each, np.arange(each.rows))) for each in (data, read.dataset))
        is_changed = changed(new, old)
        places = [index for index, layout in read.plan if layout.role is role]
        if len(places) == 1:
            patch(places[0], cells_of(data, now), is_changed)
        elif is_changed.any() or any(new[now[is_added]]):
            columns.append((role.value, cells_of(data, now)))
    return columns, is_edited


def _input_columns(read: AsRead, data: Dataset, rows: Ints) -> Iterator[tuple[int, slice, Column]]:
    """Each input's place in the file, the features that it became, and its cells as those are now."""
    first = 0
    for index, layout in read.plan:
        if layout.role is Role.FEATURE:
            yield index, slice(first, first + 1), Feature(data, first, rows)
            first += 1
        elif layout.role is Role.ONE_HOT:
            features = slice(first, first + len(layout.values))
            yield index, features, Text(layout.values, at_rows(data.values[:, features].argmax(1), rows, -1))
            first = features.stop


def _texts(column: Text) -> Array:
    return np.array([*column.words, ""], object)[column.codes]
