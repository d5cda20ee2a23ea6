"""Row numbers as they are in the user's file."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from artsim.core.arrays import Ints

_MOST_LISTED = 8


@dataclass(frozen=True, eq=False)
class Numbering:
    """Numbers count from 1 and are never reused, so results can always be joined with the file."""

    numbers: Ints  # one for each row
    left_out: Ints  # the file's rows that lack a value
    last: int  # the highest so far, also of rows that have since been deleted or held out
    origin: object = None  # what the rows were read from, to join results with. Only `files` looks into it.

    @classmethod
    def counting(cls, rows: int) -> Self:
        return cls.of_kept(np.arange(rows), rows)

    @classmethod
    def of_kept(cls, kept: Ints, rows: int) -> Self:
        """`kept` are the indices of the rows that were used, among a file's `rows`."""
        is_left_out = np.ones(rows, bool)
        is_left_out[kept] = False
        return cls((kept + 1).astype(np.int32), (np.flatnonzero(is_left_out) + 1).astype(np.int32), rows)

    def subset(self, rows: Ints) -> Self:
        return replace(self, numbers=self.numbers[rows])

    def joined(self, numbers: Ints) -> Self:
        last = max(self.last, int(numbers.max(initial=0)))
        return replace(self, numbers=np.append(self.numbers, numbers).astype(np.int32), last=last)

    def extended(self, rows: int) -> Self:
        return self.joined(np.arange(rows) + self.last + 1)


def listed_rows(numbers: Ints, most: int | None = _MOST_LISTED) -> str:
    """Ascending numbers, such as "4, 9–12, 48". Past `most` ranges, the rest are counted."""
    starts = np.flatnonzero(np.diff(numbers, prepend=-1) != 1)
    stops = np.append(starts[1:], len(numbers))[:most]
    ends = zip(numbers[starts[:most]].tolist(), numbers[stops - 1].tolist(), strict=True)
    text = ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in ends)
    rest = len(numbers) - int(stops[-1])
    return f"{text} and {rest:,} more" if rest else text
