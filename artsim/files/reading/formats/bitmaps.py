"""Patterns drawn in text: blocks of # and . between blank lines, each under an optional name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import dropwhile, islice, pairwise

import numpy as np

from artsim.core.limits import check_size
from artsim.core.numbers import counted
from artsim.files.reading.formats.marks import (
    DIGITS,
    FENCE,
    INK,
    PAPER,
    is_pixels,
    to_bits,
    unquote,
    unspaced,
)
from artsim.files.reading.problems import LineError, quoted
from artsim.files.reading.progress import Progress, batches, stage
from artsim.files.reading.source import Patterns

Block = range  # the indices of its lines

SAMPLE_BLOCKS = 1000


@dataclass(frozen=True)
class _RowShape:
    width: int
    marks: frozenset[str]

    def fits(self, row: str) -> bool:
        return len(row) == self.width and self.marks.issuperset(row)

    def nearly_fits(self, row: str) -> bool:
        marks = sum(mark in self.marks for mark in row)
        return marks > max(1, self.width / 2, len(row) / 2) and not row.startswith('"')


def read_text_art(lines: Sequence[str], progress: Progress) -> Patterns | None:
    """None where the lines are not drawings, and for 0s and 1s that are not several equal blocks."""
    first = ["", *map(unspaced, islice(dropwhile(lambda line: not line.strip(), lines), 200))]
    pixels = [row for row in first if row and is_pixels(row)]
    # Names stand first in their block, so only other lines count against a drawing.
    others = [row for above, row in pairwise(first) if above and not is_pixels(row) and row[0] not in "#%"]
    if len(pixels) <= len(others):
        return None
    runs = _runs(lines)
    if len(runs) == 1 and all(map(DIGITS.issuperset, pixels)):  # known early, as such a table may be long
        return None
    rows: list[str] = []
    for batch in batches(len(lines), stage(progress, 0, 0.5), 2000):
        rows += map(unspaced, lines[batch])
    blocks = [run for run in runs if any(is_pixels(rows[index]) for index in run)]  # the others are titles
    sure = _sure_rows(rows, blocks)
    in_digits = 2 * sum(map(DIGITS.issuperset, sure)) > len(sure)
    if in_digits and not _are_digit_grids(rows, blocks):
        return None
    shape = _RowShape(_commonest(map(len, sure)), DIGITS if in_digits else _marks_in_use(sure))
    return _grids(lines, rows, blocks, shape, stage(progress, 0.5, 1))


def _runs(lines: Sequence[str]) -> list[Block]:
    """The stretches between blank lines and code fences."""
    is_filled = np.array([False, *[line.strip()[:3] not in ("", FENCE) for line in lines], False])
    return [range(start, stop) for start, stop in np.flatnonzero(np.diff(is_filled)).reshape(-1, 2).tolist()]


def _sure_rows(rows: list[str], blocks: list[Block]) -> list[str]:
    """A block's first line may be a name made of marks, such as X, so the others say what a row is like."""
    below = (rows[index] for block in blocks[:SAMPLE_BLOCKS] for index in block[1:200] or block)
    return list(filter(is_pixels, below)) or [rows[blocks[0][0]]]


def _are_digit_grids(rows: list[str], blocks: list[Block]) -> bool:
    """As against a table of 0s and 1s with some empty lines in it."""
    if all(len(block) == 1 for block in blocks[1:]):
        return False
    named = sum(
        len(rows[block[0]]) != len(rows[block[-1]]) or not is_pixels(rows[block[0]]) for block in blocks
    )
    if not all(is_pixels(rows[index]) for block in blocks[1:] for index in block[1:]):
        return named == len(blocks)
    return named > 1 or len({sum(is_pixels(rows[index]) for index in block) for block in blocks}) == 1


def _marks_in_use(rows: list[str]) -> frozenset[str]:
    seen = frozenset("".join(rows))
    return (seen & INK or INK) | (seen & PAPER or PAPER)


def _commonest(sizes: Iterable[int]) -> int:
    counts = Counter(sizes)
    return max(counts, key=lambda size: (counts[size], size))


def _grids(
    lines: Sequence[str], rows: list[str], blocks: list[Block], shape: _RowShape, progress: Progress
) -> Patterns:
    heights = [sum(shape.fits(rows[index]) for index in block) for block in blocks[:SAMPLE_BLOCKS]]
    # In a grid one pixel wide, a name of one mark looks like one row more.
    height = max(1, min(heights) if shape.width == 1 else _commonest(heights))
    check_size(len(blocks), height * shape.width)
    names, pixels = [], []
    for batch in batches(len(blocks), progress, 1000):
        for block in blocks[batch]:
            top = next((at for at, index in enumerate(block) if shape.fits(rows[index])), len(block) - 1)
            if shape.width == 1 and len(block) == height + 1:
                top = 1
            # Unless other blocks vouch for the height, a mistyped top row must not pass for a name.
            if top and (len(blocks) == 1 or len(block) - top != height):
                top -= shape.nearly_fits(rows[block[top - 1]])
            for index in block[top:]:
                if not shape.fits(rows[index]):
                    cause = f"{quoted(lines[index].strip())} is not a row of {counted(shape.width, 'pixel')}."
                    raise LineError(index + 1, cause)
            if len(block) - top != height:
                cause = f"this pattern has {counted(len(block) - top, 'row')}, but others have {height}."
                raise LineError(block.start + 1, cause)
            names.append(unquote(lines[block[top - 1]].strip()) if top else "")
            pixels += rows[block.start + top : block.stop]
    values = to_bits(pixels).reshape(len(blocks), -1)
    return Patterns(values, (height, shape.width), names if any(names) else None)
