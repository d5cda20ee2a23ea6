"""Character bitmaps: blocks of marks, each with an optional name or class above or below it."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, islice, pairwise
from typing import NamedTuple

import numpy as np

from artsim.core.limits import check_size
from artsim.core.progress import Progress
from artsim.files.reading.batches import batches
from artsim.files.reading.choices import Choices
from artsim.files.reading.formats.bitmap_blocks import Sheet, find_blocks
from artsim.files.reading.formats.bitmap_labels import find_labels
from artsim.files.reading.formats.bitmap_layouts import (
    are_one_to_a_line,
    are_side_by_side,
    one_below_another,
    one_row_to_a_line,
    plain_rows,
)
from artsim.files.reading.formats.marks import BITS, Style, find_paper, find_style, unspaced
from artsim.files.reading.problems import LineError, Option, ReadError, quoted
from artsim.files.reading.source import Patterns, Words

_SAMPLE_LINES = 400  # no grid is that high


class Drawings(NamedTuple):
    grids: list[list[str]]  # each one's rows, which may lack their last spaces
    names: list[str]
    classes: list[str]


def read_bitmaps(
    lines: Sequence[str], choices: Choices, training_paper: str, progress: Progress
) -> Patterns | None:
    """None where the lines are not drawings."""
    first = first_lines(lines)
    arrangement = ""
    if are_one_to_a_line(first):
        arrangement = "one to a line"
        lines = one_row_to_a_line(lines)
    elif are_side_by_side(first, choices.grid):
        arrangement = "side by side"
        lines = one_below_another(lines)
    as_written = first_lines(lines)
    first = plain_rows(as_written, as_written)
    if not (style := find_style(first, choices.ink)):
        return None
    needs_evidence = style.may_be_table and not (choices.ink or arrangement)
    # Known early, as a table of 0s and 1s may be long.
    is_unbroken = all(row and style.marks.issuperset(row) for row in map(style.row, first[50:]))
    if needs_evidence and is_unbroken and len(first) == _SAMPLE_LINES:
        return None
    try:
        drawings = find_drawings(plain_rows(lines, as_written), style, choices, needs_evidence, progress)
    except LineError:
        if arrangement:  # so the line's number is not the file's
            raise ReadError(f"Its bitmaps stand {arrangement}, but are not all of one size.") from None
        raise
    return drawings and to_patterns(drawings, choices, training_paper)


def first_lines(lines: Sequence[str]) -> list[str]:
    return list(islice(dropwhile(lambda line: not line.strip(), lines), _SAMPLE_LINES))


def find_drawings(
    lines: Sequence[str], style: Style, choices: Choices, needs_evidence: bool, progress: Progress
) -> Drawings | None:
    rows: list[str] = []
    for batch in batches(len(lines), progress, 2000):
        rows += map(style.row, lines[batch])
    sheet = Sheet.of(lines, rows, style)
    if choices.ink and not sheet.runs:
        raise ReadError("No line is a row of marks.")
    if not sheet.runs or (needs_evidence and not _are_grids(sheet)):
        return None
    blocks = find_blocks(sheet, choices.grid, choices.skip or 0)
    grids = [[sheet.row(index) for index in block] for block in blocks]
    return Drawings(grids, *find_labels(lines, blocks))


def to_patterns(drawings: Drawings, choices: Choices, training_paper: str) -> Patterns:
    height = len(drawings.grids[0])
    rows = _evened([row for grid in drawings.grids for row in grid], height, choices.grid)
    check_size(len(drawings.grids), height * len(rows[0]))
    pixels = np.frombuffer("".join(rows).encode("utf-32-le", "replace"), "<u4")
    codes, counts = np.unique(pixels, return_counts=True)
    marks = Counter(dict(zip(map(chr, codes.tolist()), counts.tolist(), strict=True)))
    if choices.ink and not set(choices.ink) & set(marks):
        found = quoted("".join(marks))
        raise ReadError(f"No pixel is {quoted(choices.ink)}: its marks are {found}.", Option.INK)
    paper = find_paper(marks, choices.ink, training_paper)
    ink = "".join(mark for mark in marks if mark not in paper)
    values = np.isin(pixels, list(map(ord, ink))).astype(np.uint8).reshape(len(drawings.grids), -1)
    is_on_one_line = height == 1 and choices.grid and math.prod(choices.grid) == len(rows[0])
    notes = [] if BITS.issuperset(marks) and paper == "0" else [f"ink is {quoted(ink)}"]
    if len(values) == 1 and height >= 3 * len(rows[0]) and not choices.grid:
        notes.append("if this is several patterns, give their grid")
    return Patterns(
        values,
        choices.grid if is_on_one_line else (height, len(rows[0])),
        drawings.names if any(drawings.names) else None,
        Words.of(drawings.classes) if any(drawings.classes) else None,
        tuple(notes),
        paper,
    )


def _evened(rows: list[str], height: int, grid: tuple[int, int] | None) -> list[str]:
    """Rows of one width. Only those in which a space is a pixel can differ."""
    if len(set(map(len, rows))) == 1 and not any(" " in row for row in rows):
        return rows
    drawn = max(len(row.rstrip()) for row in rows)
    wanted = grid[1] if grid and grid[0] == height else None
    is_spaced = drawn >= 5 and not any(row[1::2].strip() for row in rows)  # "* * *" over "  *"
    if is_spaced and (wanted is None or wanted < drawn):
        rows = [row[::2] for row in rows]
        drawn = (drawn + 1) // 2
    # Spaces at the end of a line are often strays, so they count only as a margin like the left one.
    margin = min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)
    written = Counter(map(len, rows)).most_common(1)[0][0]
    width = max(drawn, wanted or min(written, drawn + margin))
    return [row.ljust(width)[:width] for row in rows]


def _are_grids(sheet: Sheet) -> bool:
    """As against a table of 0s and 1s with some empty lines, comments or mistakes in it."""
    runs = sheet.runs
    height = len(sheet.runs[0])
    above = [sheet.text(run.start - 1) for run in runs]
    below = [sheet.text(run.stop) for run in runs]
    first_row = sheet.text(runs[0].start)
    if len(runs) < 2 or any(_is_table_row(label, first_row) for label in above[1:] + below):
        return False
    if height == 1 and all(" " in label and BITS.issuperset(unspaced(label)) for label in above):
        return False  # inputs over their outputs
    is_even = all(len(run) == height for run in runs)
    is_named = all(above) or all(below)
    # A CSV table often has empty rows and comments, so its blocks must have the shape of upright letters.
    is_upright = is_even and max(5, sheet.width) <= height <= 2 * sheet.width
    is_csv = "," in first_row and not is_upright
    if all(sheet.has_blank(range(one.stop, other.start)) for one, other in pairwise(runs)):
        return is_named or (height > 1 and not is_csv and (is_even or sum(map(bool, above)) > 1))
    # Only labels part them. Comments also head groups of rows, so then the shape must be a letter's.
    if any(label.startswith(("#", "%", "/")) for label in above + below):
        return is_even and is_named and not is_csv and height >= max(3, sheet.width / 2)
    return is_even and is_named and height > 1 and sheet.width > 2


def _is_table_row(label: str, row: str) -> bool:
    """Whether a line between runs is one more row, with another value in it."""
    cells, usual = (text.replace(",", " ").split() for text in (label, row))
    if len(usual) == 1:
        return len(label) == len(row) > 1 and label.isdecimal()
    return len(cells) == len(usual) and 2 * sum(cell in (*usual, "0", "1") for cell in cells) >= len(cells)
