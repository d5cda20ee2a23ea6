"""Vectors on paper: as numbers, or as grids where the data is a picture."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from artsim.core.arrays import Array
from artsim.files.solution.blocks import SHADES, Grids, Table, Tone
from artsim.sim.dataset import Dataset

MOST_AS_NUMBERS = 20  # up to so many values, even a drawn vector is written as numbers
_MOST_GREYS_AS_NUMBERS = 64  # and up to so many, if five shades would not do its values justice
_LONGEST_SIDE = 128  # of a grid that fits a page
_LINE = 120  # characters

Write = Callable[[float], str]


def decimal(value: float) -> str:
    return f"{value:z.4g}" if abs(value) < 100 else f"{value:.7g}"


def in_brackets(vector: Array) -> str:
    return f"({', '.join(map(decimal, vector.tolist()))})"


def grid_of(data: Dataset) -> tuple[int, int] | None:
    """The shape in which the rows are drawn, unless they are written as numbers."""
    grid = data.grid
    is_picture = grid and data.features > MOST_AS_NUMBERS and min(grid) > 1 and max(grid) <= _LONGEST_SIDE
    return grid if is_picture else None


def vectors(
    data: Dataset,
    caption: str,
    labels: Sequence[str],
    rows: Array,
    write: Write = decimal,
    tones: Sequence[Tone] = (),
) -> Table | Grids:
    grid = grid_of(data)
    has_greys = ((rows != 0) & (rows != rows.max(axis=1, keepdims=True))).any()
    if grid and not (has_greys and data.features <= _MOST_GREYS_AS_NUMBERS):
        return _grids(caption, labels, rows, grid, write)
    return _numbers(caption, labels, [[write(value) for value in row] for row in rows.tolist()], tones, grid)


def _numbers(
    caption: str,
    labels: Sequence[str],
    cells: list[list[str]],
    tones: Sequence[Tone],
    grid: tuple[int, int] | None,
) -> Table:
    """A vector that is too long for a line takes several: of equal length, or the rows of its grid."""
    width = len(cells[0])
    room = max(1, min(MOST_AS_NUMBERS, _LINE // (1 + max(len(cell) for row in cells for cell in row))))
    if width <= room:
        lines = [[label, *row] for label, row in zip(labels, cells, strict=True)]
        return Table(caption, ["", *map(str, range(1, width + 1))], lines, tones, 1)
    per_line = grid[1] if grid and grid[1] <= room else math.ceil(width / math.ceil(width / room))
    starts = range(0, width, per_line)
    lines = [
        ["" if i else label, f"{i + 1}–{min(i + per_line, width)}", *row[i : i + per_line], *[""] * per_line]
        for label, row in zip(labels, cells, strict=True)
        for i in starts
    ]
    header = ["", "Places", *[""] * per_line]
    return Table(
        caption, header, [line[: len(header)] for line in lines], [tone for tone in tones for _ in starts], 2
    )


def _grids(caption: str, labels: Sequence[str], rows: Array, grid: tuple[int, int], write: Write) -> Grids:
    """The darkest shade is the largest value: 1, or else the one that stands in a picture's label."""
    pictures = []
    for label, row in zip(labels, rows, strict=True):
        top = float(row.max()) if row.max() > 0 else 1.0
        shades = np.rint(np.clip(row / top, 0, 1) * SHADES).astype(int).reshape(-1, *grid)
        halves = (label if top == 1 else f"{label}: {write(top)}", "complement")
        pictures += list(zip(halves, shades, strict=False))
    return Grids(caption, pictures)
