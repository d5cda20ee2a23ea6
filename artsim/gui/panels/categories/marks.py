"""The small pictures of a category: its range along a feature, and the mix of its classes."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from artsim.analysis.categories.class_mix import ClassCount
from artsim.analysis.categories.overview import Overview
from artsim.analysis.categories.summary import Categories
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp, inset
from artsim.gui.painting.theme import mix


def paint_range(pen: Pen, track: QRectF, categories: Categories, j: int, i: int) -> None:
    """The track is the range of all the rows. A mean is a dot, and a median a tick."""
    units = categories.units
    ranges = categories.ranges
    radius = min(2.5, track.height() / 2)
    pen.box(track, pen.theme.off, radius=radius)
    low, high = (float(end[j, i]) for end in ranges.bars)
    if np.isnan(low):
        return

    def x_of(value: float) -> float:
        share = (value - units.low[i]) / units.span[i] if units.high[i] > units.low[i] else 0.5
        return track.left() + clamp(float(share), 0, 1) * track.width()

    width = max(x_of(high) - x_of(low), track.width() / 2 if units.is_flag[i] and ranges.mean is None else 4)
    left = clamp((x_of(low) + x_of(high) - width) / 2, track.left(), track.right() - width)
    colour = pen.category(j)
    middles = ranges.median if ranges.mean is None else ranges.mean
    bar = QRectF(left, track.top(), width, track.height())
    pen.box(bar, colour if middles is None else mix(pen.theme.window, colour, 0.5), radius=radius)
    if middles is None:
        return
    x = x_of(middles[j, i])
    if ranges.mean is None:
        pen.box(QRectF(x - 1.5, track.top() - 2, 3, track.height() + 4), colour, radius=1)
    else:
        pen.circle(x, track.center().y(), track.height() / 2 + 1.5, colour, pen.theme.window)


def paint_class_mix(pen: Pen, track: QRectF, overview: Overview, counts: Sequence[ClassCount]) -> None:
    """A stacked bar. The classes that have colours keep one order, and the others come last."""
    coloured = len(pen.theme.classes)
    by_rank = {int(overview.class_ranks[label]): (label, rows) for label, rows in counts}
    parts = sorted((*by_rank[rank], rank) for rank in range(coloured) if rank in by_rank)
    total = sum(rows for _, rows in counts)
    radius = min(2.5, track.height() / 2)
    others = total - sum(rows for _, rows, _ in parts)
    pen.box(track, pen.theme.off, radius=radius)
    x = track.left()
    for _, rows, rank in [*parts, (0, others, coloured)]:
        if rows:
            part = QRectF(x, track.top(), track.width() * rows / total, track.height())
            colour = pen.theme.class_colour(rank)
            pen.box(part, colour, radius=radius)
            # Square where it meets a neighbour. Not by a clip, which some readers of SVG ignore.
            pen.box(part.intersected(inset(track, radius, 0)), colour)
            x = part.right()
