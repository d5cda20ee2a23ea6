"""Which lines of a drawing make up each of its grids."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from artsim.core.numbers import counted
from artsim.files.reading.formats.marks import Style
from artsim.files.reading.problems import LineError, Option, quoted

Block = range  # the indices of its lines

_JUDGED_LINES = 1000


@dataclass(frozen=True)
class Sheet:
    lines: Sequence[str]
    rows: Sequence[str]  # each line with one character for a pixel
    style: Style
    width: int
    seen: frozenset[str]  # the marks of rows that cannot be names
    runs: list[Block]  # of lines that are rows

    @classmethod
    def of(cls, lines: Sequence[str], rows: Sequence[str], style: Style) -> Self:
        rules = _rule_marks(rows[:_JUDGED_LINES], style)
        is_drawn = [bool(row.strip(rules + " ")) and style.marks.issuperset(row) for row in rows]
        # A block's first line may be a name made of marks, such as X, so the others say what a row is like.
        sure = [row for at, row in enumerate(rows) if is_drawn[at] and at and rows[at - 1].strip()]
        sure = sure or [row for at, row in enumerate(rows) if is_drawn[at]] or [""]
        sure = sure[:_JUDGED_LINES]
        width = _commonest(map(len, sure))
        if style.has_spaces:
            # A line of spaces is a blank row where all rows are written out to one width.
            is_padded = all(len(row) == width for row in sure)
            fits = [
                drawn or (is_padded and row == " " * width) for row, drawn in zip(rows, is_drawn, strict=True)
            ]
        else:
            sure = [row for row in sure if len(row) == width]
            fits = [drawn and len(row) == width for row, drawn in zip(rows, is_drawn, strict=True)]
        seen = frozenset("".join(sure))
        runs = [_without_name(run, rows, seen) for run in _runs(fits)]
        return cls(lines, rows, style, width, seen, runs)

    def row(self, index: int) -> str:
        return self.rows[index] if index < len(self.rows) else ""

    def text(self, index: int) -> str:
        return self.lines[index].strip() if index >= 0 and self.row(index) else ""

    def has_blank(self, indices: range) -> bool:
        return not all(map(self.text, indices))

    def near_rows(self, run: Block) -> list[int]:
        """The lines that touch a run and are nearly rows."""
        return [index for index in (run.start - 1, run.stop) if self.text(index) and self._nearly_fits(index)]

    def _nearly_fits(self, index: int) -> bool:
        row = self.rows[index]
        if self.style.marks.issuperset(row) and (self.style.has_spaces or len(row) == self.width):
            return False  # it is one
        row = row.replace(" ", "")
        known = self.seen if len(self.seen) > 1 else self.style.marks
        marks = sum(mark in known for mark in row)
        return marks > max(1, self.width / 2, len(row) / 2) and not row.startswith('"')


def find_blocks(sheet: Sheet, grid: tuple[int, int] | None, skipped: int) -> list[Block]:
    """With a grid, a run that holds several is cut into them."""
    runs = sheet.runs
    if grid and (blocks := _cut(sheet, grid, skipped)):
        runs = blocks
    heights = list(map(len, runs))
    height = _commonest(heights)
    if sheet.width == 1 and not sheet.style.has_spaces:  # a name of one mark looks like one row more
        height = min(heights)
        runs = [run[1:] if len(run) == height + 1 else run for run in runs]
    odd = [run for run in runs if len(run) != height]
    # A mistyped row must not pass for a name, so it is looked for unless other blocks prove the height.
    is_line_a_pattern = runs is not sheet.runs and height == 1
    is_proven = not is_line_a_pattern and (len(runs) > 2 or not all(map(sheet.near_rows, runs)))
    for run in odd or ([] if is_proven else runs):
        for index in sheet.near_rows(run):
            cause = f"{quoted(sheet.text(index))} is not a row of {counted(sheet.width, 'pixel')}."
            raise LineError(index + 1, cause)
    for run in odd:
        cause = f"this pattern has {counted(len(run), 'row')}, but others have {height}."
        option = Option.GRID if sheet.style.has_spaces or len(run) % height == 0 else None
        raise LineError(run.start + 1 - bool(sheet.text(run.start - 1)), cause, option)
    return runs


def _cut(sheet: Sheet, grid: tuple[int, int], skipped: int) -> list[Block]:
    """Empty where the grid does not part the rows."""
    height, width = grid
    has_spaces = sheet.style.has_spaces
    if sheet.width == height * width and height > 1:  # a whole pattern on each line
        return [range(index, index + 1) for run in sheet.runs for index in run]
    if sheet.width != width and not has_spaces:
        return []
    if all(len(run) % height == 0 for run in sheet.runs):
        return [run[at : at + height] for run in sheet.runs for at in range(0, len(run), height)]
    if not has_spaces:
        return []
    # An editor may have stripped a blank row to an empty line, so count all lines between labels.
    is_row = [at >= skipped and sheet.style.marks.issuperset(row) for at, row in enumerate(sheet.rows)]
    blocks: list[Block] = []
    for stretch in _runs(is_row):
        if drawn := [index for index in stretch if sheet.text(index)]:
            is_parted = not any(map(sheet.text, stretch[height :: height + 1]))
            starts = range(stretch.start, drawn[-1] + 1, height + is_parted)
            blocks += [range(start, start + height) for start in starts]
    overruns = any(one.stop > other.start for one, other in pairwise(blocks))
    takes_label = any(index < len(is_row) and not is_row[index] for block in blocks for index in block)
    return [] if overruns or takes_label else blocks


def _rule_marks(rows: Sequence[str], style: Style) -> str:
    """Marks that only draw lines between grids, which have an ink and a paper without them."""
    mixed = {mark for row in rows if len(set(row)) > 1 and style.marks.issuperset(row) for mark in row}
    return "".join(set("-=_~") - mixed) if len(mixed) > 1 else ""


def _without_name(run: Block, rows: Sequence[str], seen: frozenset[str]) -> Block:
    """A first line such as X, over rows that have other marks for both ink and paper, is a name."""
    first = rows[run.start].strip()
    return run[1:] if len(run) > 1 and first.isalnum() and len(seen) > 1 and seen.isdisjoint(first) else run


def _runs(flags: Sequence[bool]) -> list[Block]:
    edges = np.flatnonzero(np.diff(np.array([False, *flags, False])))
    return [range(start, stop) for start, stop in edges.reshape(-1, 2).tolist()]


def _commonest(sizes: Iterable[int]) -> int:
    counts = Counter(sizes)
    return max(counts, key=lambda size: (counts[size], size))
