"""What a file holds, before anything is decided about it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from typing import NamedTuple, Protocol, Self

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.files.reading.choices import DecimalMark, Role
from artsim.files.reading.numerals import spelled
from artsim.files.reading.outline import Outline
from artsim.files.reading.problems import LineError, Option, ReadError

PREVIEW_ROWS = 30

_TRANSPOSED = "samples in columns"


class Vocabulary(defaultdict[str, int]):
    """Numbers words in order of appearance."""

    def __init__(self) -> None:
        super().__init__(count().__next__)

    def number(self, words: Iterable[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, words), np.int32)


class Words(NamedTuple):
    """A column as text: its distinct cells in order of appearance, and each row's index into them."""

    distinct: list[str]
    codes: Ints

    @classmethod
    def of(cls, cells: Iterable[str]) -> Self:
        seen = Vocabulary()
        codes = seen.number(cells)
        return cls(list(seen), codes)

    def cells(self, rows: Ints | slice) -> list[str]:
        return [self.distinct[code] for code in self.codes[rows].tolist()]


class Fault(NamedTuple):
    """Why a column cannot be a numeric feature. It matters only if the column is to be one."""

    row: int
    cause: str
    option: Option | None = None


class Records(Protocol):
    """A table's text, which gives the cells of all columns far quicker than each column's `words` do."""

    @property
    def block_rows(self) -> int: ...

    def block(self, index: int) -> Array:
        """The cells of so many rows, as the file has them."""


@dataclass(frozen=True, eq=False)
class Column:
    header: str  # "" where the file gives none
    numbers: Floats  # NaN where a cell holds no number
    is_numeric: bool
    first_cells: tuple[str, ...]
    spell: Callable[[], Words]  # late, because few numeric columns are ever wanted as text
    fault: Fault | None = None
    stated_role: Role | None = None  # where the format itself says what the column is
    written: tuple[Records, int] | None = None  # the text that it was read from, and its place in that

    @classmethod
    def of_numbers(cls, header: str, values: Array, role: Role | None = None) -> Self:
        with np.errstate(all="ignore"):  # a signalling NaN would warn here, and at every later use
            numbers = np.where(np.isnan(values), np.nan, values.astype(np.float64))
        first = tuple(_spelled(numbers[:PREVIEW_ROWS]))
        return cls(header, numbers, True, first, partial(_words_of, numbers), stated_role=role)

    @classmethod
    def of_text(cls, header: str, cells: Sequence[str], role: Role | None = None) -> Self:
        numbers = np.full(len(cells), np.nan)
        return cls(header, numbers, False, tuple(cells[:PREVIEW_ROWS]), partial(Words.of, cells), None, role)

    @cached_property
    def words(self) -> Words:
        return self.spell()

    @cached_property
    def is_empty(self) -> bool:
        return bool(np.isnan(self.numbers).all()) if self.is_numeric else not any(self.words.distinct)

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numeric and not (np.floor(self.numbers) < self.numbers).any()

    @cached_property
    def levels(self) -> Floats:
        """The distinct numbers, ascending."""
        return np.unique(self.numbers[np.isfinite(self.numbers)])


def _words_of(numbers: Floats) -> Words:
    return Words.of(_spelled(numbers))


def _spelled(numbers: Floats) -> Iterable[str]:
    return map(spelled, numbers.tolist())


@dataclass(frozen=True, eq=False)
class Table:
    columns: Sequence[Column]
    lines: Ints | None = None  # each row's line in the file
    grid: tuple[int, int] | None = None  # where the format states one
    notes: tuple[str, ...] = ()  # what the reader decided, for the summary
    decimal: DecimalMark | None = None  # where it is known
    is_transposed: bool = False

    @property
    def rows(self) -> int:
        return len(self.columns[0].numbers)

    @property
    def headers(self) -> list[str]:
        return [column.header for column in self.columns]

    def name(self, index: int) -> str:
        return self.columns[index].header or f"column {index + 1}"

    def error(
        self, row: int, cause: str, option: Option | None = None, is_bad_cell: bool = False
    ) -> ReadError:
        if self.lines is None:
            return ReadError(f"In row {row + 1}, {cause}", option, None, is_bad_cell)
        return LineError(int(self.lines[row]), cause, option, is_bad_cell)

    def as_transposed(self) -> Self:
        """Says that its rows were the file's columns."""
        return replace(self, lines=None, notes=(_TRANSPOSED, *self.notes), is_transposed=True)


@dataclass(frozen=True, eq=False)
class Patterns:
    """Rows of pixels, with no columns to choose among."""

    values: Array
    grid: tuple[int, int] | None = None
    names: Sequence[str] | None = None
    classes: Words | None = None
    notes: tuple[str, ...] = ()
    paper: str = ""  # the marks that are 0

    def transposed(self) -> "Patterns":
        return Patterns(self.values.T, notes=(_TRANSPOSED, *self.notes))


@dataclass(frozen=True, eq=False)
class Pictures:
    inks: Sequence[Array]  # one uint8 array each, from 0 for white to 255 for black
    size: tuple[int, int]  # the commonest height and width among the files
    names: Sequence[str]
    on_black: bool  # most are light marks on a dark ground, so the light is the ink
    are_photographs: bool  # as against marks on paper
    classes: Words | None = None
    notes: tuple[str, ...] = ()


class Pasted(NamedTuple):
    text: str
    name: str = "Pasted cells"


File = Path | Pasted
Content = Table | Patterns | Pictures


@dataclass(frozen=True, eq=False)
class Source:
    title: str
    content: Content
    file: File
    outline: Outline
