"""Records to columns: pandas parses plain numbers, and what it leaves as text gets a closer look."""

import io
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.progress import Progress, part_of, silent
from artsim.files.reading.batches import batches
from artsim.files.reading.choices import DecimalMark
from artsim.files.reading.numerals import MISSING, decimal_mark, is_number, parse
from artsim.files.reading.problems import Option, damaged, quoted
from artsim.files.reading.source import PREVIEW_ROWS, Column, Fault, Vocabulary, Words
from artsim.files.reading.table.separators import Separator, sample

if TYPE_CHECKING:
    from pandas import DataFrame

CELLS_PER_CHUNK = 400_000
FEW_LEVELS = 40


@dataclass(frozen=True)
class _Chunks:
    """The records as bytes, in pieces small enough to keep progress moving."""

    pieces: list[tuple[slice, bytes]]
    separator: Separator
    width: int

    @property
    def rows(self) -> int:
        return int(self.pieces[-1][0].stop)

    @property
    def block_rows(self) -> int:
        return int(self.pieces[0][0].stop)

    def block(self, index: int) -> Array:
        columns = list(range(self.width))
        return self._parse(self.pieces[index][1], columns, dtype=object, na_filter=False).to_numpy()

    def numbers(self, decimal: str, progress: Progress) -> dict[int, Floats]:
        """The columns that hold nothing but plain numbers and marks for "missing"."""
        table = np.empty((self.width, self.rows))
        plain = list(range(self.width))
        for rows, data in self._each(progress):
            frame = self._parse(data, plain, decimal=decimal, na_values=MISSING, keep_default_na=False)
            is_plain = [dtype.kind in "iuf" for dtype in frame.dtypes]
            if not all(is_plain):
                frame = frame.loc[:, is_plain]
                plain = list(compress(plain, is_plain))
            if not plain:
                break
            table[plain, rows] = frame.to_numpy(np.float64).T
        return {column: table[column] for column in plain}

    def words(self, columns: list[int], progress: Progress) -> dict[int, Words]:
        seen = {column: Vocabulary() for column in columns}
        codes = {column: np.empty(self.rows, np.int32) for column in columns}
        for rows, data in self._each(progress):
            frame = self._parse(data, columns, dtype=object, na_filter=False)
            for column, known in seen.items():
                local, cells = frame[column].factorize()
                codes[column][rows] = known.number(_tidied(cells.tolist()))[local]
        return {column: Words(list(seen[column]), codes[column]) for column in columns}

    def words_of(self, column: int) -> Words:
        return self.words([column], silent)[column]

    def _each(self, progress: Progress) -> Iterator[tuple[slice, bytes]]:
        for rows, data in self.pieces:
            progress(rows.start / self.rows)
            yield rows, data

    def _parse(self, data: bytes, columns: list[int], **options: Any) -> "DataFrame":
        from pandas import read_csv

        options |= self.separator.dialect | {"header": None, "low_memory": False, "skip_blank_lines": False}
        with damaged("a table"):
            frame: DataFrame = read_csv(
                io.BytesIO(data), names=range(self.width), usecols=columns, index_col=False, **options
            )
        return frame


def _tidied(cells: list[Any]) -> list[str]:
    """An accent is the same letter whether it was typed as one character or as two."""
    stripped = list(map(str.strip, cells))
    if (whole := "".join(stripped)).isascii() and "\n" not in whole:
        return stripped
    return [unicodedata.normalize("NFC", cell).replace("\n", " ") for cell in stripped]


def parse_columns(
    records: list[str],
    separator: Separator,
    headers: Sequence[str],
    progress: Progress,
    decimal: DecimalMark | None = None,
    usual_decimal: DecimalMark | None = None,
) -> tuple[list[Column], DecimalMark | None]:
    """The columns and their decimal mark: the given one, or what the cells prove, or else the usual one."""
    width = len(headers)
    size = min(40_000, max(500, CELLS_PER_CHUNK // width))
    pieces = [
        (rows, "\n".join([*records[rows], ""]).encode(errors="replace"))
        for rows in batches(len(records), part_of(progress, 0, 0.1), size)
    ]
    chunks = _Chunks(pieces, separator, width)
    first_rows = [separator.split(record) + [""] * width for record in sample(records)]
    spread = [separator.split(record) for record in sample(records[:: len(records) // 100 + 1])]
    mark = decimal or decimal_mark(cell for row in first_rows + spread for cell in row) or usual_decimal

    numbers = chunks.numbers(mark or ".", part_of(progress, 0.1, 0.6))
    others = [index for index in range(width) if index not in numbers]
    words = chunks.words(others, part_of(progress, 0.6, 0.8)) if others else {}
    columns = []
    for index, header in enumerate(headers):
        first = tuple(row[index] for row in first_rows[:PREVIEW_ROWS])
        if index in words:
            watch = part_of(progress, 0.8 + 0.2 * index / width, 0.8 + 0.2 * (index + 1) / width)
            own_mark = decimal or decimal_mark(_spread(words[index])) or mark
            columns.append(_written_column(header, first, words[index], own_mark, watch))
        else:
            columns.append(Column(header, numbers[index], True, first, partial(chunks.words_of, index)))
    if mark is None and separator.mark in ";\t":
        columns = [_with_doubtful_points(column, separator) for column in columns]
    return [replace(column, written=(chunks, index)) for index, column in enumerate(columns)], mark


def _spread(words: Words) -> list[str]:
    return words.distinct[:: len(words.distinct) // 1000 + 1]


def _with_doubtful_points(column: Column, separator: Separator) -> Column:
    """Beside 980, 1.250 may be 1250: between semicolons, or where a spreadsheet would have dropped its 0."""
    if not column.is_numeric or column.fault or column.is_whole:
        return column
    distinct, codes = column.words
    pointed = [cell for cell in distinct if "." in cell and is_number(cell)]
    if decimal_mark(pointed) or not any(cell.lstrip("-").isdecimal() for cell in distinct):
        return column
    if not (cell := next((cell for cell in pointed if separator.mark == ";" or cell.endswith("0")), "")):
        return column
    cause = f"the point in {quoted(cell)} may mark decimals or thousands"
    return replace(column, fault=Fault(int(np.argmax(codes == distinct.index(cell))), cause, Option.DECIMAL))


def _written_column(
    header: str, first: tuple[str, ...], words: Words, mark: DecimalMark | None, progress: Progress
) -> Column:
    """A column that holds text, or numbers in a spelling that pandas does not know, or both."""
    distinct = words.distinct
    values = np.full(len(distinct), np.nan)
    if any(map(is_number, _spread(words))):  # spares a million names the parsing
        for batch in batches(len(distinct), progress):
            values[batch] = [parse(cell, mark or ".") for cell in distinct[batch]]
    is_stray = np.isnan(values) & ~np.fromiter(map(MISSING.__contains__, distinct), bool)

    fault = None
    if is_stray.any():
        row = int(np.argmax(is_stray[words.codes]))
        cell = distinct[words.codes[row]]
        other_mark = " with the same decimal mark as the others" if is_number(cell) else ""
        fault = Fault(row, f"{quoted(cell)} is not a number{other_mark}")
    elif mark is None and (cell := next((cell for cell in distinct if "," in cell), "")):
        row = int(np.argmax(words.codes == distinct.index(cell)))
        fault = Fault(row, f"the comma in {quoted(cell)} may mark decimals or thousands", Option.DECIMAL)
    is_numeric = _is_mostly_numbers(values, is_stray, words)
    return Column(header, values[words.codes], is_numeric, first, partial(Words, *words), fault)


def _is_mostly_numbers(values: Floats, is_stray: Array, words: Words) -> bool:
    """A few words among numbers are mistakes, but not repeated ones among a few codes: 2, 3, 4, more."""
    counts = np.bincount(words.codes)
    strays = counts[is_stray]
    are_codes = len(values) <= FEW_LEVELS and not (np.floor(values) < values).any()
    if strays.size and are_codes and strays.min() > 1:
        return False
    return bool(counts[~np.isnan(values)].sum() >= strays.sum())
