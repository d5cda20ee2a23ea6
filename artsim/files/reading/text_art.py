"""Patterns drawn in text: blocks of # and . between blank lines, each under an optional name."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.core.limits import check_size
from artsim.files.reading.problems import LineError, counted, quoted
from artsim.files.reading.progress import Progress, batches, stage
from artsim.files.reading.source import Patterns
from artsim.sim.dataset import Dataset

INK = frozenset("#*Xx@+█■●")
PAPER = frozenset(".-_oO·░□○")
DIGITS = frozenset("01")
MARKS = INK | PAPER | DIGITS

_TO_BITS = str.maketrans(dict.fromkeys(INK, "1") | dict.fromkeys(PAPER, "0"))
_BIPOLAR = re.compile(r"\s*[+-]?1(?:\s+[+-]?1)++\s*")

Block = list[int]  # the indices of its lines


def read_text_art(lines: Sequence[str], progress: Progress) -> Patterns | None:
    """None where the lines are not drawings, and for 0s and 1s that are not several equal blocks."""
    first = [_marks(line) for line in islice(filter(str.strip, lines), 200)]
    drawn = [row for row in first if MARKS.issuperset(row)]
    if not drawn or 2 * len(drawn) < len(first) - 4 or not MARKS.issuperset(_last_row(lines)):
        return None
    in_digits = 2 * sum(map(DIGITS.issuperset, drawn)) > len(drawn)
    rows: list[str] = []
    for batch in batches(len(lines), stage(progress, 0, 0.5), 2000):
        rows += map(_marks, lines[batch])
    blocks = _blocks(rows)
    if not in_digits:
        return _grids(lines, rows, blocks, stage(progress, 0.5, 1))
    if len(blocks) < 2 or all(len(block) == 1 for block in blocks[1:]):
        return None
    are_named = sum(not DIGITS.issuperset(rows[block[0]]) for block in blocks) > 1
    heights = {sum(DIGITS.issuperset(rows[index]) for index in block) for block in blocks}
    return _grids(lines, rows, blocks, stage(progress, 0.5, 1)) if are_named or len(heights) == 1 else None


def format_text_art(dataset: Dataset) -> str:
    """Text that reads back with the same pixels, grid and names."""
    if not dataset.is_binary:
        raise InputError("Only patterns of 0 and 1 can be written as text art.")
    names = map(dataset.row_name, range(dataset.rows))
    if dataset.grid is None:
        rows = ("".join(map(str, row)) for row in dataset.values.tolist())
        return "".join(
            f"{row} {_quote(name)}\n" if name else f"{row}\n" for row, name in zip(rows, names, strict=True)
        )
    blocks = []
    for name, pixels in zip(names, dataset.values.reshape(-1, *dataset.grid).tolist(), strict=True):
        is_plain = re.fullmatch(r"\w([\w .-]*\w)?", name, re.ASCII) and not MARKS.issuperset(_marks(name))
        heading = [name if is_plain else _quote(name)] if name else []
        blocks.append("\n".join([*heading, *("".join(".#"[pixel] for pixel in row) for row in pixels), ""]))
    return "\n".join(blocks)


def to_bits(rows: Sequence[str]) -> Array:
    return np.frombuffer("".join(rows).translate(_TO_BITS).encode(), np.uint8) - ord("0")


def unquote(name: str) -> str:
    if name.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(name)).encode(errors="replace").decode()
    return name


def _quote(name: str) -> str:
    return json.dumps(name, ensure_ascii=not name.isprintable())


def _marks(line: str) -> str:
    """One character per pixel, if the line is a row of pixels."""
    if line.startswith("```"):
        return ""
    cells = line.split()
    if "-1" in line and _BIPOLAR.fullmatch(line):
        return "".join("0" if cell == "-1" else "1" for cell in cells)
    marks = "".join(cells).replace("+1", "1")
    return marks if len(cells) in (1, len(marks)) else line.strip()


def _last_row(lines: Sequence[str]) -> str:
    """One of the last lines is pixels in any drawing, even one that ends in a note or a mistake."""
    last = map(_marks, islice(filter(str.strip, reversed(lines)), 3))
    return next((row for row in last if row and MARKS.issuperset(row)), "?")


def _blocks(rows: list[str]) -> list[Block]:
    """Runs of lines between blank ones. A run with no pixels is a title."""
    edges = np.flatnonzero(np.diff([False, *map(bool, rows), False])).reshape(-1, 2).tolist()
    runs = (list(range(start, stop)) for start, stop in edges)
    return [run for run in runs if any(MARKS.issuperset(rows[index]) for index in run)]


def _grids(lines: Sequence[str], rows: list[str], blocks: list[Block], progress: Progress) -> Patterns:
    # A block's first line may be a name made of marks, so the other lines say what a row is like.
    sure = [rows[index] for block in blocks[:1000] for index in block[1:] or block]
    sure = [row for row in sure if MARKS.issuperset(row)] or [rows[blocks[0][0]]]
    width = Counter(map(len, sure)).most_common(1)[0][0]
    marks = _marks_in_use(set().union(*sure))

    def is_row(index: int) -> bool:
        return len(rows[index]) == width and marks.issuperset(rows[index])

    height = Counter(sum(map(is_row, block)) for block in blocks[:1000]).most_common(1)[0][0]
    if width == 1:  # a name of one mark looks like one row more
        height = min(sum(map(is_row, block)) for block in blocks)
    check_size(len(blocks), height * width)

    names, pixels = [], []
    for batch in batches(len(blocks), progress, 1000):
        for block in blocks[batch]:
            top = next((at for at, index in enumerate(block) if is_row(index)), len(block) - 1)
            top += top == 0 and len(block) == height + 1 and width == 1
            heading, body = block[:top], block[top:]
            if len(blocks) == 1:  # with no other block to compare, a mistyped top row must not become a name
                body = [index for index in heading if _resembles_row(rows[index], width, marks)] + body
            for index in body:
                if not is_row(index):
                    cause = f"{quoted(lines[index].strip())} is not a row of {counted(width, 'pixel')}."
                    raise LineError(index + 1, cause)
            if len(body) != height:
                raise LineError(
                    block[0] + 1, f"this pattern has {counted(len(body), 'row')}, but others have {height}."
                )
            names.append(unquote(lines[heading[-1]].strip()) if heading else "")
            pixels += [rows[index] for index in body]
    return Patterns(to_bits(pixels).reshape(len(blocks), -1), (height, width), names if any(names) else None)


def _marks_in_use(seen: set[str]) -> frozenset[str]:
    if seen <= DIGITS:
        return DIGITS
    return MARKS & seen | (frozenset() if seen & INK else INK) | (frozenset() if seen & PAPER else PAPER)


def _resembles_row(row: str, width: int, marks: frozenset[str]) -> bool:
    return not row.startswith('"') and sum(mark in marks for mark in row) > max(1, width / 2, len(row) / 2)
