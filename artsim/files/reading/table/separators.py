"""Which separator a table uses."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from artsim.files.reading.numerals import is_number

SAMPLE_LINES = 300
SAMPLE_CHARACTERS = 30_000

# What a wrong separator leaves in one cell: several numbers, or the true separator at its end.
_UNSPLIT = re.compile(r"(?:[+-]?[\d.,]++(?:[eE][+-]?\d+)?(?:[\s;|]++|$)){2,}+|.*[,;]")
_WIDE_GAP = re.compile(r"[ \t]{2,}")


@dataclass(frozen=True)
class Separator:
    mark: str
    aligned: bool = False  # a run of blanks is one gap, so a cell cannot be empty
    quote: str = '"'
    escape: str | None = None

    @property
    def dialect(self) -> dict[str, Any]:
        """Options that mean the same to `csv` and to pandas."""
        marks = {"delimiter": self.mark, "quotechar": self.quote, "escapechar": self.escape}
        return {**marks, "skipinitialspace": True}

    def tidy(self, lines: list[str]) -> list[str]:
        if not self.aligned:
            return lines
        if self.mark == " ":
            return [line.replace("\t", " ").strip() for line in lines]
        return [_WIDE_GAP.sub("\t", line.strip()) for line in lines]

    def split(self, line: str) -> list[str]:
        try:
            return [
                cell.replace("\n", " ").strip()
                for cell in next(csv.reader(self.tidy([line]), **self.dialect))
            ]
        except csv.Error:
            return [line]

    def join(self, cells: Iterable[str]) -> str:
        escaped = (cell.replace(self.escape, self.escape * 2) if self.escape else cell for cell in cells)
        return self.mark.join(
            self.quote + cell.replace(self.quote, self.quote * 2) + self.quote for cell in escaped
        )


TAB = Separator("\t")
# The earlier wins a tie: decimal commas stand between semicolons, and spaces inside any cell.
_CANDIDATES = (TAB, *map(Separator, ";|,"), Separator(" ", aligned=True), Separator("\t", aligned=True))


def sample(lines: Iterable[str]) -> Iterator[str]:
    """The first lines: fewer where they are long, so that wide tables are judged quickly too."""
    characters = 0
    for count, line in enumerate(lines):
        if count >= SAMPLE_LINES or (count >= 8 and characters > SAMPLE_CHARACTERS):
            return
        characters += len(line)
        yield line


def find_separator(lines: Sequence[str], decimal: str | None = None) -> Separator:
    """The separator that cuts the most lines into the same number of sensible cells."""
    spread = lines[:: len(lines) // SAMPLE_LINES + 1]
    judged = {*sample(lines), *sample(spread), *sample(reversed(lines))}
    # Decimal commas can stand between commas only in quotes.
    barred = "," if decimal == "," and '"' not in "".join(judged) else None
    candidates = [separator for separator in _CANDIDATES if separator.mark != barred]
    return max(candidates, key=lambda separator: _vote(map(separator.split, judged))[1])


def usual_width(rows: Iterable[list[str]]) -> int:
    return _vote(rows)[0]


def _vote(rows: Iterable[list[str]]) -> tuple[int, int]:
    """The number of cells with the most support, and that support."""
    support: Counter[int] = Counter()
    for row in rows:
        judged = row[:50]
        is_unsplit = any(_UNSPLIT.fullmatch(cell) and not is_number(cell) for cell in judged)
        support[len(row)] += 1 if is_unsplit else 1 + 4 * (len(row) > 1) + 4 * any(map(is_number, judged))
    return max(support.items(), key=lambda item: (item[1], item[0]))
