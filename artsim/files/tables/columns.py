"""The kinds of column in an exported table. Each gives its cells for a spreadsheet, and its plain values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, Self

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.files.cell_text import as_text
from artsim.files.reading.source import Words

Escape = Callable[[list[str]], list[str]]  # puts an apostrophe before cells that must stay text


class Column(Protocol):
    def cells(self, lines: slice) -> list[Any]:
        """For a spreadsheet, which must not run or convert users' text. None is a blank."""

    def values(self) -> Any:
        """For a data frame."""


@dataclass(frozen=True, eq=False)
class Numbers:
    numbers: Array  # NaN for a blank

    @classmethod
    def of_matches(cls, matches: Array) -> Self:
        return cls(matches.round(12))  # more places would be rounding noise

    def cells(self, lines: slice) -> list[Any]:
        numbers = self.numbers[lines]
        return _listed(numbers, np.isnan(numbers))

    def values(self) -> Array:
        return self.numbers.astype(np.int64) if self.numbers.dtype == np.uint8 else self.numbers


@dataclass(frozen=True, eq=False)
class WholeNumbers:
    """Whole numbers with blanks among them."""

    numbers: Ints
    is_blank: Array

    @classmethod
    def from_one(cls, indices: Ints) -> Self:
        """Indices as users count them. A negative one is a blank."""
        return cls(indices + 1, indices < 0)

    def cells(self, lines: slice) -> list[Any]:
        return _listed(self.numbers[lines], self.is_blank[lines])

    def values(self) -> Any:
        import pandas as pd

        return pd.arrays.IntegerArray(self.numbers.astype(np.int64), self.is_blank)


@dataclass(frozen=True, eq=False)
class Text:
    words: Sequence[str]
    codes: Ints  # for each line an index into the words, or -1 for a blank
    escape: Escape | None = None  # by default, of all that a spreadsheet would run or convert

    @classmethod
    def of(cls, cells: Sequence[str]) -> Self:
        return cls(*Words.of(cells))

    @cached_property
    def _escaped(self) -> Array:
        escaped = self.escape(list(self.words)) if self.escape else map(as_text, self.words)
        return np.array([*escaped, ""], object)

    def cells(self, lines: slice) -> list[Any]:
        return list(self._escaped[self.codes[lines]])

    def values(self) -> Any:
        import pandas as pd

        return pd.array([*(word or None for word in self.words), None], "str")[self.codes]


@dataclass(frozen=True, eq=False)
class Patched:
    """A column in which some lines come from another."""

    usual: Column
    other: Column
    is_other: Array

    def cells(self, lines: slice) -> list[Any]:
        cells = self.usual.cells(lines)
        if len(places := np.flatnonzero(self.is_other[lines])):
            others = self.other.cells(lines)
            for place in places.tolist():
                cells[place] = others[place]
        return cells

    def values(self) -> Any:
        import pandas as pd

        usual = pd.Series(self.usual.values(), dtype=object)
        return usual.mask(self.is_other, pd.Series(self.other.values(), dtype=object)).infer_objects().array


def at_rows(values: Array, rows: Ints, blank: float) -> Array:
    """The values of these rows, with `blank` for the row -1."""
    return np.append(values, blank)[rows] if (rows < 0).any() else values[rows]


def _listed(numbers: Array, is_blank: Array) -> list[Any]:
    cells: list[Any] = (np.where(is_blank, None, numbers) if is_blank.any() else numbers).tolist()  # type: ignore[call-overload]
    return cells
