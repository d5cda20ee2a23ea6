"""Inputs and weights on paper: as grids where the data has one, and otherwise as tables."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.display import display_of
from artsim.files.solution.blocks import SHADES, Block, Grids, Table
from artsim.files.solution.content import Weights, with_lowest_terms
from artsim.narration.wording import wording_of
from artsim.sim.frame import Frame

_LONGEST_SIDE = 128  # of a grid that fits a page


def decimal(value: float) -> str:
    return f"{value:z.4g}" if abs(value) < 100 else f"{value:.7g}"


def grid_of(frame: Frame) -> tuple[int, int] | None:
    grid = frame.data.grid
    return grid if grid and max(grid) <= _LONGEST_SIDE else None


def vectors(
    frame: Frame,
    caption: str,
    labels: Sequence[str],
    rows: Array,
    write: Callable[[float], str] = decimal,
) -> Block:
    if grid := grid_of(frame):
        return _grids(caption, labels, rows, grid, write)
    width = rows.shape[1]
    cells = [[write(value) for value in row] for row in rows.tolist()]
    longest = max(len(cell) for row in cells for cell in row)
    per_line = 20 if longest == 1 else 8 if longest <= 10 else 4
    if width <= per_line:
        lines = [[label, *row] for label, row in zip(labels, cells, strict=True)]
        return Table(caption, ["", *map(str, range(1, width + 1))], lines)
    lines = [
        ["" if i else label, f"{i + 1}–{min(i + per_line, width)}", *row[i : i + per_line], *[""] * per_line]
        for label, row in zip(labels, cells, strict=True)
        for i in range(0, width, per_line)
    ]
    return Table(caption, ["", "Places", *[""] * per_line], [line[: per_line + 2] for line in lines])


def _grids(
    caption: str, labels: Sequence[str], rows: Array, grid: tuple[int, int], write: Callable[[float], str]
) -> Grids:
    """The darkest shade is the largest value: 1, or else the one that stands in a picture's label."""
    pictures = []
    for label, row in zip(labels, rows, strict=True):
        top = float(row.max()) if row.max() > 0 else 1.0
        shades = np.rint(np.clip(row / top, 0, 1) * SHADES).astype(int).reshape(-1, *grid)
        halves = (label if top == 1 else f"{label}: {write(top)}", "complement")
        pictures += list(zip(halves, shades, strict=False))
    return Grids(caption, pictures)


def matrices(frame: Frame, weights: Weights, labels: Sequence[str] = ()) -> Iterator[Block]:
    if not len(weights.categories):
        return
    model = frame.model
    labels = labels or [str(j + 1) for j in weights.categories]
    yield vectors(frame, f"Top-down {display_of(model).top_down_legend.symbol}", labels, weights.top_down)
    caption = f"Bottom-up {display_of(model).bottom_up_legend.symbol}".rstrip()
    if fractions := _fractions(frame, weights.bottom_up):
        caption += f", where {', '.join(fractions)}"
    yield vectors(
        frame, caption, labels, weights.bottom_up, lambda b: wording_of(model).weight_text(b) or decimal(b)
    )


def _fractions(frame: Frame, weights: Floats) -> list[str]:
    """Each weight that the model writes as a fraction other than in lowest terms."""
    written = (
        with_lowest_terms(wording_of(frame.model).weight_text(b), b)
        for b in np.unique(weights)[::-1].tolist()
    )
    return [text for text in written if "=" in text]
