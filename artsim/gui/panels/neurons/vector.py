"""A vector as bars with their numbers, or as a pattern's grid."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.diagram.figures import Tone, Vector
from artsim.core.numbers import exact
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.lettering import CENTRE, RIGHT, text_width
from artsim.gui.painting.scene import Focus, Hit, HitArea
from artsim.gui.panels.neurons.drawing import SMALL, Drawing

_MOST_NUMBERS = 8
_MOST_BARS = 24
_WIDEST_BAR = 40


def paint_vector(d: Drawing, rect: QRectF, vector: Vector) -> None:
    layout = d.scene.cell_layout if vector.labels is None else CellLayout(len(vector.values), None)
    if layout.is_row and layout.components <= _MOST_BARS:
        _paint_bars(d, rect, vector)
        return
    theme = d.theme
    levels = vector.values / vector.top
    colour = theme.ink if vector.tone is Tone.LIVE else theme.idle_bar
    if (
        vector.category is not None
        and vector.share is not None
        and vector.share.sum() > vector.values.sum() / 2
    ):
        colour = d.pen.category(vector.category)
    picture = layout.fit(d.pen, rect, 20)
    picture.paint(d.pen, levels, theme.shades(colour))
    if vector.labels is None:
        d.scene.add_cell_values(d.pen, picture, "Value", vector.values, vector.category)


def _number(value: float, top: float, room: float) -> str:
    if abs(value - round(value)) < 1e-9:
        return str(round(value))
    if top >= 3:
        return f"{value:.1f}"
    return f"{value:.2f}" if text_width("0.00", SMALL) < room else f"{value:.2f}".removeprefix("0")


def _paint_bars(d: Drawing, rect: QRectF, vector: Vector) -> None:
    pen = d.pen
    theme = d.theme
    values = vector.values.tolist()
    n = len(values)
    if vector.threshold:
        rect = rect.adjusted(4, 0, 2, 0)
    pitch = min(rect.width() / n, _WIDEST_BAR)
    left = rect.center().x() - pitch * n / 2
    has_numbers = n <= _MOST_NUMBERS and pitch >= 19.5 and rect.height() >= 25
    floor = rect.bottom() - 13 * has_numbers - 13 * bool(vector.labels)
    scale = (floor - rect.top()) / vector.top

    def bar(i: int, low: float, high: float) -> QRectF:
        low, high = (min(max(value, 0), vector.top) * scale for value in (low, high))
        return QRectF(
            left + (i + 0.14) * pitch, floor - high, pitch * 0.72, max(high - low, 1 if high > low else 0)
        )

    ink = theme.ink if vector.tone is Tone.LIVE else theme.idle_bar
    for i, value in enumerate(values):
        share = 0.0 if vector.share is None or vector.category is None else float(vector.share[i])
        if vector.outline is not None:
            pen.box(bar(i, 0, vector.outline[i]), theme.off)
        if 0 < value < vector.threshold - 1e-9:  # noise
            pen.box(bar(i, 0, value), None, ink)
        else:
            pen.box(bar(i, 0, value - share), ink)
        if share and vector.category is not None:
            pen.box(bar(i, value - share, value), pen.category(vector.category))
        x = left + (i + 0.5) * pitch
        if has_numbers and any(values):
            pen.text(x, floor + 8, _number(value, vector.top, pitch - 2), SMALL, theme.muted, anchor=CENTRE)
        if vector.labels:
            d.write(x, rect.bottom() - 5, vector.labels[i], pitch, SMALL, theme.ink, anchor=CENTRE)
    pen.box(QRectF(left, floor, pitch * n, 1), theme.idle_wire)
    if vector.threshold:
        y = floor - vector.threshold * scale
        pen.stroke([(left, y), (left + pitch * n, y)], theme.idle_bar, 1, dash=True)
        pen.text(left - 1, y - 1, "θ", SMALL, theme.muted, anchor=RIGHT)
    if vector.labels is None:
        _add_tooltips(d, QRectF(left, rect.top(), pitch * n, rect.height()), vector)


def _add_tooltips(d: Drawing, bars: QRectF, vector: Vector) -> None:
    n = len(vector.values)
    pitch = bars.width() / n

    def hit_at(point: QPointF) -> Hit:
        i = int(np.clip((point.x() - bars.left()) / pitch, 0, n - 1))
        return Hit(Focus(vector.category, i), f"{d.scene.component_title(i)}: {exact(vector.values[i])}")

    d.scene.hit_areas.append(HitArea(bars, hit_at))
    j, i = d.scene.focus
    if i is not None and i < n and (None in (j, vector.category) or j == vector.category):
        d.pen.box(
            QRectF(bars.left() + i * pitch, bars.top() - 2, pitch, bars.height() + 5), None, d.theme.ink, 3
        )
