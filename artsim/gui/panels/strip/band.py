"""One run's band in the timeline: a cell for each presentation, or for several, with its marks."""

from bisect import bisect_right
from functools import lru_cache, partial
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.loop import CREATED, LEARNED
from artsim.core.numbers import counted
from artsim.gui.painting.lettering import first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Hit, HitArea, Scene
from artsim.sim.run import Run

NARROWEST_CELL, _MERGED_CELL = 16, 40  # one presentation, and several


class Cell(NamedTuple):
    start: int
    stop: int
    created: int
    learned: int
    resets: int


@lru_cache(maxsize=2)
def _cells(run: Run, width: float) -> tuple[Cell, ...]:
    """Without room for a cell each, presentations share cells, within their epoch if possible."""
    size = 1 if width / len(run) >= NARROWEST_CELL else int(np.ceil(_MERGED_CELL * len(run) / width))
    epochs = list(pairwise(run.epoch_starts)) if size * run.epochs <= len(run) else [(0, len(run))]
    starts = np.concatenate(
        [np.linspace(a, b, max(1, (b - a) // size), False).round().astype(int) for a, b in epochs if a < b]
    )
    events = run.record.events
    resets = run.record.resets

    def cell(start: int, stop: int) -> Cell:
        created, learned = (int(np.count_nonzero(events[start:stop] == kind)) for kind in (CREATED, LEARNED))
        return Cell(start, stop, created, learned, int(resets[start:stop].sum()))

    return tuple(starmap(cell, pairwise([*starts.tolist(), len(run)])))


def _brief(count: int) -> str:
    limit, suffix = next(
        unit for unit in ((10**9, "G"), (10**6, "M"), (1000, "k"), (1, "")) if count >= unit[0]
    )
    return f"{count // limit}{suffix}"


def paint_key(pen: Pen, right: float, y: float) -> float:
    """The legend of the marks. Returns where it begins."""
    theme = pen.theme
    x = right - text_width("learned")
    pen.text(x, y, "learned", colour=theme.muted)
    pen.circle(x - 9, y, 2, theme.ink)
    x -= text_width("new category") + 32
    pen.text(x, y, "new category", colour=theme.muted)
    pen.plus(x - 9, y, 8, theme.ink)
    x -= text_width("reset") + 32
    pen.text(x, y, "reset", colour=theme.muted)
    pen.cross(x - 9, y, 6, theme.reset, 1.6)
    return x - 14


def paint_band(pen: Pen, scene: Scene, run: Run, band: QRectF) -> None:
    cells = _cells(run, band.width())
    epoch_starts = tuple(run.epoch_starts)
    pen.cached_image(band, ("band", cells, epoch_starts), partial(_paint_cells, cells, epoch_starts, band))

    def hit_at(point: QPointF) -> Hit:
        index = point.x() / band.width() * len(run)
        cell = cells[bisect_right(cells, index, key=lambda cell: cell.start) - 1]
        marks = f"{counted(cell.resets, 'reset')}, {counted(cell.created, 'new category')}"
        presentations = counted(cell.stop - cell.start, "presentation")
        return Hit(explanation=f"{presentations}: {marks}, {cell.learned:,} learned")

    scene.hit_areas.append(HitArea(band, hit_at))


def _paint_cells(cells: tuple[Cell, ...], epoch_starts: tuple[int, ...], band: QRectF, pen: Pen) -> None:
    pitch = band.width() / epoch_starts[-1]
    top = band.top()
    height = band.height()
    pen.box(band, pen.theme.off, radius=4)
    for cell in cells:
        _paint_cell(pen, cell, QRectF(cell.start * pitch, top, (cell.stop - cell.start) * pitch, height))
    if (room := band.width() / (len(epoch_starts) - 1)) >= 8:
        for start in epoch_starts[1:-1]:
            pen.box(QRectF(start * pitch - 1.5, top, 3 if room > 40 else 1, height), pen.theme.window)


def _paint_cell(pen: Pen, cell: Cell, rect: QRectF) -> None:
    theme = pen.theme
    x = rect.center().x()
    upper = rect.top() + 8
    lower = rect.top() + 20
    if cell.stop - cell.start == 1 and cell.start:
        pen.box(QRectF(rect.left(), rect.top(), 1, rect.height()), theme.window)
    if cell.created:
        count = _brief(cell.created) if cell.created > 1 else ""
        left = x - text_width(count, 11) / 2
        pen.plus(left, upper, 7, theme.ink)
        pen.text(left + 5, upper, count, 11)
    elif cell.learned:
        pen.circle(x, upper, 2, theme.ink)
    if 0 < cell.resets <= min(3, (rect.width() - 2) // 7):
        for k in range(cell.resets):
            pen.cross(x + 7 * (k - (cell.resets - 1) / 2), lower, 5, theme.reset, 1.5)
    elif cell.resets:
        count = first_fitting(rect.width() - 8, _brief(cell.resets), size=11)
        left = x - text_width(count, 11) / 2
        pen.cross(left, lower, 5, theme.reset, 1.5)
        pen.text(left + 4, lower, count, 11, theme.reset)
