"""A table to take away, and its forms: a CSV file, text for the clipboard, and a data frame."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from artsim.core.arrays import Array
from artsim.core.progress import Progress, silent
from artsim.files.atomic import write_atomically
from artsim.files.cell_text import as_text
from artsim.files.reading.batches import batches
from artsim.files.tables.columns import Column, Numbers, Text

if TYPE_CHECKING:
    import pandas as pd

Rows = Iterable[Iterable[object]]
Columns = list[tuple[str, Column]]  # with their titles, which may repeat

_CELLS_AT_ONCE = 20_000  # one long call would hold up the window
_FEWEST_LINES_AT_ONCE = 50


@dataclass(frozen=True, eq=False)
class Table:
    """Iterating gives its header and its lines, as a spreadsheet takes them."""

    columns: Columns
    lines: int
    header: Sequence[str] | None = None  # for a spreadsheet, if not the titles marked as text
    decimal: str = "."  # that the user's own file had. A spreadsheet needs it in pasted cells.

    @classmethod
    def of(cls, columns: Mapping[str, Array | Sequence[str]]) -> Self:
        """From arrays of numbers and lists of text."""
        return cls(
            [
                (title, Numbers(cells) if isinstance(cells, np.ndarray) else Text.of(cells))
                for title, cells in columns.items()
            ],
            max(map(len, columns.values())),
        )

    def __iter__(self) -> Iterator[Iterable[object]]:
        return chain.from_iterable(self.blocks(silent))

    def blocks(self, progress: Progress) -> Iterator[Rows]:
        yield [self.header or [as_text(title) for title, _ in self.columns]]
        size = max(_FEWEST_LINES_AT_ONCE, _CELLS_AT_ONCE // len(self.columns))
        for lines in batches(self.lines, progress, size):
            yield zip(*(column.cells(lines) for _, column in self.columns), strict=True)

    def as_data_frame(self) -> "pd.DataFrame":
        import pandas as pd

        frame = pd.DataFrame(dict(enumerate(column.values() for _, column in self.columns)))
        return frame.set_axis([title for title, _ in self.columns], axis="columns")


def write_csv(rows: Rows, path: Path, progress: Progress = silent) -> None:
    # Without the byte-order mark, Excel reads UTF-8 as its local code page.
    with write_atomically(path) as file:
        text = io.TextIOWrapper(file, "utf-8-sig", errors="replace", newline="")
        try:
            csv.writer(text).writerows(chain.from_iterable(_blocks(rows, progress)))
        finally:
            text.detach()


def tab_separated(rows: Rows, progress: Progress = silent) -> str:
    """As spreadsheets take cells from the clipboard."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    has_commas = isinstance(rows, Table) and rows.decimal == ","
    for block in _blocks(rows, progress):
        writer.writerows(map(_with_decimal_commas, block) if has_commas else block)
    return text.getvalue()


def _with_decimal_commas(cells: Iterable[object]) -> list[object]:
    return [str(cell).replace(".", ",") if isinstance(cell, float) else cell for cell in cells]


def _blocks(rows: Rows, progress: Progress) -> Iterator[Rows]:
    if isinstance(rows, Table):
        yield from rows.blocks(progress)
        return
    remaining = iter(rows)
    while block := list(islice(remaining, _FEWEST_LINES_AT_ONCE)):
        progress()
        yield block
