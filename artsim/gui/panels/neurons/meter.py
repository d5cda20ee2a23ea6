"""The match on a scale, against vigilance."""

from itertools import pairwise

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from artsim.core.diagram.figures import Meter, Tone
from artsim.gui.painting.lettering import CENTRE, LEFT, RIGHT, first_fitting, fitting_size, text_width
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.theme import faded
from artsim.gui.panels import glossary
from artsim.gui.panels.neurons.drawing import SMALL, Drawing

_HEIGHT, _LONG_HEIGHT = 72, 50
_LONG = 190  # from this width, the value stands beside the scale
_VALUE_WIDTH = 74  # beside a long scale
_BAR = 13
_VERDICT = 28


def meter_height(width: float) -> float:
    return _LONG_HEIGHT if width >= _LONG else _HEIGHT


def paint_meter(d: Drawing, rect: QRectF, meter: Meter) -> None:
    """The value stands beside a long scale, and over a short one. A verdict comes last if it fits."""
    if rect.width() >= _LONG and rect.height() < _HEIGHT + 10:
        y = rect.center().y()
        d.write(rect.left(), y - 12, meter.name, _VALUE_WIDTH)
        _write_value(d, meter, rect.left(), y + 8, _VALUE_WIDTH - 6, LEFT)
        bar = QRectF(rect.left() + _VALUE_WIDTH, y - _BAR / 2 + 2, rect.width() - _VALUE_WIDTH, _BAR)
    else:
        has_verdict = rect.height() >= _HEIGHT + _VERDICT
        height = min(rect.height() - _VERDICT * has_verdict, _HEIGHT + 16)
        top = rect.center().y() - (height + _VERDICT * has_verdict) / 2
        width = _write_value(
            d, meter, rect.right(), top + 10, rect.width() - text_width(meter.name) - 6, RIGHT
        )
        d.write(rect.right() - width - 6, top + 12, meter.name, rect.width(), anchor=RIGHT)
        bar = QRectF(rect.left(), top + height - _BAR - 17, rect.width(), _BAR)
        if has_verdict and meter.verdict:
            d.pen.verdict(rect.left(), bar.bottom() + 34, meter.verdict, meter.tone is Tone.RESONANCE, 14)
    _paint_scale(d, bar, meter)
    d.scene.explain(bar.adjusted(0, -20, 0, 16), glossary.VIGILANCE)


def _write_value(d: Drawing, meter: Meter, x: float, y: float, room: float, anchor: float) -> float:
    """Returns its width."""
    value = meter.match_text or "–"
    colour = d.colour(meter.tone) if meter.match_text else d.theme.idle_wire
    size = fitting_size(room, value, 20, 16, 13, SMALL)
    d.pen.text(x, y, value, size, colour, True, anchor, room)
    return min(room, text_width(value, size, True))


def _place(bar: QRectF, meter: Meter, value: float) -> float:
    return bar.left() + bar.width() * clamp((value - meter.lowest) / (1 - meter.lowest), 0, 1)


def _paint_scale(d: Drawing, bar: QRectF, meter: Meter) -> None:
    colour = d.colour(meter.tone)
    below = bar.bottom() + 11
    d.pen.box(bar, faded(colour, 0.16), radius=3)
    if (filled := _place(bar, meter, meter.match) - bar.left()) >= 1:
        d.pen.box(QRectF(bar.left(), bar.top(), filled, bar.height()), colour, radius=3)
    label_left = _paint_vigilance(d, bar, meter)
    if meter.low is not None:
        _paint_lower_vigilance(d, bar, meter, _place(bar, meter, meter.low), label_left)
    lowest = f"{meter.lowest:g}"
    free = d.write(bar.left(), below, (f"{lowest} {meter.lowest_means}", lowest), bar.width() - 14, SMALL)
    d.pen.text(bar.right(), below, "1", SMALL, d.theme.muted, anchor=RIGHT)
    if (mark := meter.upcoming) and mark.category is not None:
        x = clamp(_place(bar, meter, mark.x), bar.left() + 9, bar.right() - 9)
        d.pen.badge(x, bar.center().y(), mark.category, size=18)
        room = 2 * min(x - free - 6, bar.right() - 12 - x)
        d.write(x, below + 1, mark.words, room, SMALL, d.theme.ink, anchor=CENTRE)


def _paint_vigilance(d: Drawing, bar: QRectF, meter: Meter) -> float:
    """Its mark, and an arrow from the baseline if it has risen. Returns where its label begins."""
    ink = d.theme.ink
    x, start = _place(bar, meter, meter.rho), _place(bar, meter, meter.baseline)
    label = first_fitting(bar.width(), f"ρ = {meter.rho_text}", meter.rho_text, bold=True)
    width = text_width(label, 12, True)
    left = clamp(x - width / 2, bar.left(), bar.right() - width)
    if start < x - 1:
        _paint_mark(d, bar, start, d.theme.idle_bar)
        left = x + 5 if x + 5 + width < bar.right() else left
        if (rise := min(x, left) - start) > 14:
            d.pen.wire([(start + 2, bar.top() - 5), (start + rise - 3, bar.top() - 5)], ink)
            d.write(start + 4, bar.top() - 15, ("vigilance rises", "rises"), rise - 8, SMALL, ink)
    _paint_mark(d, bar, x, ink)
    d.pen.text(left, bar.top() - 12, label, bold=True)
    return left


def _paint_lower_vigilance(d: Drawing, bar: QRectF, meter: Meter, x: float, taken_from: float) -> None:
    """Its mark and label, and the names of the three stretches that the two vigilances make."""
    ink = d.theme.ink
    _paint_mark(d, bar, x, ink)
    edge = min(x + 20, taken_from - 8)
    d.write(edge, bar.top() - 12, f"ρ low = {meter.low_text}", edge - bar.left(), 12, ink, True, RIGHT)
    edges = bar.left() + 22, x, _place(bar, meter, meter.rho), bar.right() - 8
    for (left, right), words in zip(pairwise(edges), meter.zones, strict=True):
        d.write((left + right) / 2, bar.bottom() + 11, words, right - left + 4, SMALL, ink, anchor=CENTRE)


def _paint_mark(d: Drawing, bar: QRectF, x: float, colour: QColor) -> None:
    d.pen.box(QRectF(x - 2, bar.top() - 4, 4, bar.height() + 8), colour, d.theme.panel, 1)
