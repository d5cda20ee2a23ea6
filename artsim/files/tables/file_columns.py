"""The columns of the file that rows were read from, cell for cell as the user had them."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.files.cell_text import as_typed_text, from_text, without_formulas
from artsim.files.reading import source
from artsim.files.reading.choices import Role
from artsim.files.reading.interpreting import AsRead
from artsim.files.reading.numerals import parse, spelled
from artsim.files.tables.columns import Column, Escape, Numbers, Text, at_rows
from artsim.files.tables.data import name_column
from artsim.files.tables.table import Columns
from artsim.sim.dataset import Dataset

_CODE = re.compile(r"[+0]\d+|\d{16,}")  # digits that a number would not give back


class _Cells:
    """The cells of the file's rows for a stretch of lines. All columns share one parse of the text."""

    def __init__(self, rows: Ints) -> None:
        self.rows = rows  # for each line, ascending, and then -1 for those that the file lacks
        self._block: tuple[int, Array] | None = None
        self._stretch: tuple[slice, Array] | None = None

    def of(self, column: source.Column, lines: slice) -> list[str]:
        rows = self.rows[lines]
        rows = rows[rows >= 0]
        if not len(rows):
            cells = []
        elif column.written:
            records, place = column.written
            if not self._stretch or self._stretch[0] != lines:
                self._stretch = lines, np.vstack(list(self._parsed(records, rows)))
            cells = self._stretch[1][:, place].tolist()
        elif column.is_numeric and not column.fault:
            cells = list(map(spelled, column.numbers[rows].tolist()))
        else:
            cells = column.words.cells(rows)
        return cells + [""] * (lines.stop - lines.start - len(rows))

    def _parsed(self, records: source.Records, rows: Ints) -> Iterator[Array]:
        blocks, places = np.divmod(rows, records.block_rows)
        for index in np.unique(blocks).tolist():
            if not self._block or self._block[0] != index:
                self._block = index, records.block(index)
            yield self._block[1][places[blocks == index]]


@dataclass(frozen=True, eq=False)
class _FileColumn:
    column: source.Column
    is_feature: bool
    escape: Escape
    shared: _Cells
    has_decimal_commas: bool

    def cells(self, lines: slice) -> list[Any]:
        cells = self.shared.of(self.column, lines)
        cells = cells if self.is_feature else self.escape(cells)
        if self.has_decimal_commas and self.column.is_numeric and not self.column.fault:
            return list(map(_as_number, cells))
        return cells

    def values(self) -> Any:
        column = self.column
        rows = self.shared.rows
        if self.is_feature or (
            column.is_numeric and not column.fault and not any(map(_CODE.fullmatch, column.words.distinct))
        ):
            numbers = at_rows(column.numbers, rows, np.nan)
            is_whole = column.is_whole and (np.abs(numbers) < 2**53).all()
            return numbers.astype(np.int64) if is_whole else numbers
        return Text(from_text(column.words.distinct), at_rows(column.words.codes, rows, -1)).values()


def _as_number(cell: str) -> str | float:
    """2,5 and 1.250 become numbers, so that the whole table has one decimal mark. 007 stays."""
    number = parse(cell, ",") if "," in cell or "." in cell else math.nan
    if math.isnan(number):
        return cell
    return number if "," in cell else spelled(number)


def file_columns(read: AsRead, table: source.Table, rows: Ints) -> Columns:
    """`rows` has for each line an index among the file's rows, or -1."""
    features = {index for index, column in read.plan if column.role is Role.FEATURE}
    escape = _escape_for(read)
    shared = _Cells(rows)
    return [
        (table.name(index), _FileColumn(column, index in features, escape, shared, table.decimal == ","))
        for index, column in enumerate(table.columns)
    ]


def _escape_for(origin: object) -> Escape:
    """A text file's cells stay as they are. Any other source tells text from numbers, which CSV cannot."""
    if isinstance(origin, AsRead) and isinstance(table := origin.source.content, source.Table):
        is_text_file = any(column.written for column in table.columns) and not origin.source.outline.parts
        if is_text_file:
            return without_formulas
    return lambda cells: list(map(as_typed_text, cells))


def row_and_name(data: Dataset, rows: Ints) -> dict[str, Column]:
    """The columns by which a table of some rows can be joined with the table `rows`."""
    columns: dict[str, Column] = {"row": Numbers(data.row_numbers[rows])}
    return columns | {"name": joinable_names(data, rows)} if any(data.row_names or ()) else columns


def joinable_names(data: Dataset, rows: Ints) -> Text:
    """The rows' names as the table `rows` has them."""
    return replace(name_column(data, rows), escape=_escape_for(data.numbering and data.numbering.origin))
