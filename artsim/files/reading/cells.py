"""Records to columns: pandas parses plain numbers, and what it leaves as text gets a closer look."""

import io
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.files.reading.numerals import MISSING, decimal_mark, parse, value_of
from artsim.files.reading.problems import damaged, quoted
from artsim.files.reading.progress import Progress, batches, silent, stage
from artsim.files.reading.separators import Separator, sample
from artsim.files.reading.source import PREVIEW_ROWS, Column, Fault, Words

if TYPE_CHECKING:
    from pandas import DataFrame

CELLS_PER_CHUNK = 1_000_000
FEW_LEVELS = 40


@dataclass(frozen=True)
class _Chunks:
    """The records as bytes, in pieces small enough to keep progress moving."""

    pieces: list[tuple[slice, bytes]]
    separator: Separator
    width: int

    def frames(self, progress: Progress, **options: Any) -> Iterator[tuple[slice, "DataFrame"]]:
        from pandas import read_csv

        options |= self.separator.dialect | {"header": None, "low_memory": False, "skip_blank_lines": False}
        for done, (rows, data) in enumerate(self.pieces):
            progress(done / len(self.pieces))
            with damaged("a table"):
                frame = read_csv(io.BytesIO(data), names=range(self.width), index_col=False, **options)
                frame.index = range(rows.start, rows.stop)
            yield rows, frame

    def words(self, columns: list[int], progress: Progress) -> dict[int, Words]:
        seen: dict[int, dict[str, int]] = {column: {} for column in columns}
        codes = {column: np.empty(self.pieces[-1][0].stop, np.int32) for column in columns}
        for rows, frame in self.frames(progress, usecols=columns, dtype=object, na_filter=False):
            for column, known in seen.items():
                local, cells = frame[column].factorize()
                renumbered = [known.setdefault(_tidied(cell), len(known)) for cell in cells.tolist()]
                codes[column][rows] = np.array(renumbered)[local]
        return {column: Words(list(seen[column]), codes[column]) for column in columns}

    def words_of(self, column: int) -> Words:
        return self.words([column], silent)[column]


def _tidied(cell: object) -> str:
    """An accent is the same letter whether it was typed as one character or as two."""
    return unicodedata.normalize("NFC", str(cell).strip())


def parse_columns(
    records: list[str], separator: Separator, headers: Sequence[str], progress: Progress
) -> list[Column]:
    width = len(headers)
    size = min(100_000, max(500, CELLS_PER_CHUNK // width))
    pieces = [
        (rows, "\n".join([*records[rows], ""]).encode(errors="replace"))
        for rows in batches(len(records), stage(progress, 0, 0.1), size)
    ]
    chunks = _Chunks(pieces, separator, width)
    first_rows = [separator.split(record) + [""] * width for record in sample(records)]
    mark = decimal_mark(cell for row in first_rows for cell in row)

    numbers = np.empty((width, len(records)))
    is_plain = np.ones(width, bool)
    options = {"decimal": mark or ".", "na_values": MISSING, "keep_default_na": False}
    for rows, frame in chunks.frames(stage(progress, 0.1, 0.6), **options):
        is_plain &= [dtype.kind in "iuf" for dtype in frame.dtypes]
        numbers[is_plain, rows] = frame.loc[:, is_plain].to_numpy(np.float64).T

    others = np.flatnonzero(~is_plain).tolist()
    words = chunks.words(others, stage(progress, 0.6, 0.8)) if others else {}
    columns = []
    for index, header in enumerate(headers):
        first = tuple(row[index] for row in first_rows[:PREVIEW_ROWS])
        if index in words:
            watch = stage(progress, 0.8 + 0.2 * index / width, 0.8 + 0.2 * (index + 1) / width)
            columns.append(_written_column(header, first, words[index], mark, watch))
        else:
            columns.append(Column(header, numbers[index], True, first, partial(chunks.words_of, index)))
    return columns


def _written_column(
    header: str, first: tuple[str, ...], words: Words, file_mark: str | None, progress: Progress
) -> Column:
    """A column that holds text, or numbers in a spelling that pandas does not know, or both."""
    distinct = words.distinct
    spread = distinct[:: len(distinct) // 1000 + 1]
    mark = decimal_mark(spread) or file_mark
    values = np.full(len(distinct), np.nan)
    if not np.isnan([value_of(cell) for cell in spread]).all():  # spares a million names the parsing
        for batch in batches(len(distinct), progress):
            values[batch] = [parse(cell, mark or ".") for cell in distinct[batch]]
    is_stray = np.isnan(values) & [cell not in MISSING for cell in distinct]

    fault = None
    if is_stray.any():
        row = int(np.argmax(is_stray[words.codes]))
        cell = distinct[words.codes[row]]
        other_mark = "" if np.isnan(value_of(cell)) else " with the same decimal mark as the others"
        fault = Fault(row, f"{quoted(cell)} is not a number{other_mark}")
    elif mark is None and (cell := next((cell for cell in distinct if "," in cell), "")):
        row = int(np.argmax(words.codes == distinct.index(cell)))
        fault = Fault(row, f"the comma in {quoted(cell)} may mark decimals or thousands")
    is_numeric = _is_mostly_numbers(values, is_stray, words)
    return Column(header, values[words.codes], is_numeric, first, lambda: words, fault)


def _is_mostly_numbers(values: Floats, is_stray: Array, words: Words) -> bool:
    """A few words among numbers are mistakes, but not repeated ones among a few codes: 2, 3, 4, more."""
    counts = np.bincount(words.codes)
    strays = counts[is_stray]
    are_codes = len(values) <= FEW_LEVELS and not (np.floor(values) < values).any()
    if strays.size and are_codes and strays.min() > 1:
        return False
    return bool(counts[~np.isnan(values)].sum() >= strays.sum())
