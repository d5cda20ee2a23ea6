"""The columns that an experiment holds, and the tables `data` and `labels`."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.progress import Progress, silent
from artsim.files.tables.columns import Column, Numbers, Text, WholeNumbers, at_rows
from artsim.files.tables.table import Columns, Table
from artsim.sim.dataset import Dataset
from artsim.sim.feature_names import feature_headers
from artsim.sim.frame import Frame
from artsim.sim.holdout import all_rows


@dataclass(frozen=True, eq=False)
class Feature:
    """One feature of some rows, of which -1 is a blank. It copies nothing until it is asked."""

    data: Dataset
    index: int
    rows: Ints

    def _column(self, lines: slice) -> Column:
        rows = self.rows[lines]
        is_blank = rows < 0
        values: Array = self.data.values[rows, self.index] if self.data.rows else np.zeros(len(rows))
        if not is_blank.any():
            return Numbers(values)
        return (
            WholeNumbers(values, is_blank)
            if self.data.is_binary
            else Numbers(np.where(is_blank, np.nan, values))
        )

    def cells(self, lines: slice) -> list[Any]:
        return self._column(lines).cells(slice(None))

    def values(self) -> Any:
        return self._column(slice(None)).values()


def feature_columns(data: Dataset, rows: Ints) -> Columns:
    return [(title, Feature(data, index, rows)) for index, title in enumerate(feature_headers(data))]


def name_column(data: Dataset, rows: Ints) -> Text:
    return Text(data.row_names, rows) if data.row_names else Text((), np.full(len(rows), -1))


def class_column(data: Dataset, rows: Ints) -> Text:
    return Text(data.class_names or (), at_rows(data.labels, rows, -1))


def identity_columns(data: Dataset, rows: Ints) -> Columns:
    """The name and the class, where the data has them."""
    columns: Columns = [("name", name_column(data, rows))] if any(data.row_names or ()) else []
    return [*columns, ("class", class_column(data, rows))] if data.class_names else columns


def data_table(frame: Frame, _progress: Progress = silent) -> Table:
    """It has a column of row numbers only if some numbers are skipped."""
    data = all_rows(frame.experiment)
    rows = np.arange(data.rows)
    numbers: Columns = [("row", Numbers(data.row_numbers))] if data.skips_numbers else []
    return Table([*numbers, *feature_columns(data, rows), *identity_columns(data, rows)], data.rows)


def label_table(frame: Frame, _progress: Progress = silent) -> Table:
    data = frame.data
    columns: Columns = [
        ("row", Numbers(data.row_numbers)),
        *identity_columns(data, np.arange(data.rows)),
        ("category", WholeNumbers.from_one(frame.labels[: data.rows])),
    ]
    return Table(columns, data.rows)
