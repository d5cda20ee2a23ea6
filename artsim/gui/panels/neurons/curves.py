"""Curves as rows of points, which can be drawn, followed by a pulse and pointed at."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPen

from artsim.core.arrays import Floats
from artsim.gui.painting.pen import Pen

_WIDEST_IN_PIECES = 4.1  # which are faster. On a wider or a fading curve, their joints would show.
_SHARES = np.linspace(0, 1, 17)[:, None]


def bezier(start: Floats, first: Floats, second: Floats, end: Floats) -> Floats:
    """Cubic curves. Each argument has x and y on its last axis, before which the points' axis is put."""
    t = _SHARES
    weights = (1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2, t**3
    return np.asarray(
        sum(w * p[..., None, :] for w, p in zip(weights, (start, first, second, end), strict=True))
    )


def along(points: Floats, share: float) -> tuple[float, float]:
    place = share * (len(points) - 1)
    k = min(int(place), len(points) - 2)
    (x0, y0), (x1, y1) = points[k : k + 2].tolist()
    return x0 + (x1 - x0) * (place - k), y0 + (y1 - y0) * (place - k)


def distances_to(curves: Floats, point: Floats) -> Floats:
    """From a point to each curve."""
    offsets = point - curves[:, :-1]
    steps = np.diff(curves, axis=1)
    shares = ((offsets * steps).sum(axis=-1) / (steps**2).sum(axis=-1)).clip(0, 1)
    return np.asarray(np.linalg.norm(offsets - steps * shares[..., None], axis=-1).min(axis=1))


def paint_curve(pen: Pen, points: Floats, colour: QColor, width: float, has_head: bool = False) -> None:
    if has_head:
        length = 6 + width * 1.1
        is_clear = np.linalg.norm(points - points[-1], axis=1) > length
        tail = points[is_clear] if is_clear.any() else points[:1]
        points = np.vstack([tail, _arrowhead(pen, tail[-1], points[-1], colour, length, 2.5 + width * 0.7)])
    if width <= _WIDEST_IN_PIECES and pen.painter.opacity() == 1:
        pen.stroke(points.tolist(), colour, width)
    else:
        pen.painter.setPen(QPen(colour, width, c=Qt.PenCapStyle.FlatCap))
        pen.painter.drawPolyline([QPointF(x, y) for x, y in points.tolist()])


def _arrowhead(pen: Pen, start: Floats, tip: Floats, colour: QColor, length: float, half: float) -> Floats:
    """Returns the middle of its base."""
    ahead = (tip - start) / max(float(np.linalg.norm(tip - start)), 1e-9)
    base = tip - ahead * length
    across = np.array([-ahead[1], ahead[0]]) * half
    pen.polygon([tip.tolist(), (base + across).tolist(), (base - across).tolist()], colour)
    return np.asarray(base)
