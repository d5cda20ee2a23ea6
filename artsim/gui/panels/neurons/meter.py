"""The match on a scale, against vigilance."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from artsim.core.diagram.figures import Meter, Tone
from artsim.gui.painting.lettering import CENTRE, LEFT, RIGHT, first_fitting, text_width
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.theme import faded
from artsim.gui.panels import glossary
from artsim.gui.panels.neurons.drawing import SMALL, Drawing

METER_HEIGHT = 72
_VALUE_WIDTH = 74  # beside a long scale
_BAR = 13
_VERDICT = 28


def paint_meter(d: Drawing, rect: QRectF, meter: Meter) -> None:
    """The value stands beside a long scale, and over a short one. A verdict comes last if it fits."""
    if rect.width() > 230 and rect.height() < METER_HEIGHT + 10:
        y = rect.center().y()
        d.write(rect.left(), y - 12, meter.name, _VALUE_WIDTH)
        _write_value(d, meter, rect.left(), y + 8, _VALUE_WIDTH - 6, LEFT)
        bar = QRectF(rect.left() + _VALUE_WIDTH, y - _BAR / 2 + 2, rect.width() - _VALUE_WIDTH, _BAR)
    else:
        has_verdict = rect.height() >= METER_HEIGHT + _VERDICT
        height = min(rect.height() - _VERDICT * has_verdict, METER_HEIGHT + 16)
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
    size = next((size for size in (20, 16, 13) if text_width(value, size, True) <= room), SMALL)
    d.pen.text(x, y, value, size, colour, True, anchor, room)
    return min(room, text_width(value, size, True))


def _paint_scale(d: Drawing, bar: QRectF, meter: Meter) -> None:
    pen = d.pen
    theme = d.theme
    colour = d.colour(meter.tone)

    def place(value: float) -> float:
        return bar.left() + bar.width() * clamp((value - meter.lowest) / (1 - meter.lowest), 0, 1)

    pen.box(bar, faded(colour, 0.16), radius=3)
    pen.box(QRectF(bar.left(), bar.top(), place(meter.match) - bar.left(), bar.height()), colour, radius=3)
    x = place(meter.rho)
    above, below = bar.top() - 12, bar.bottom() + 11
    label = first_fitting(bar.width(), f"ρ = {meter.rho_text}", meter.rho_text, bold=True)
    width = text_width(label, 12, True)
    label_left = clamp(x - width / 2, bar.left(), bar.right() - width)
    if (start := place(meter.baseline)) < x - 1:
        _paint_mark(d, bar, start, theme.idle_bar)
        label_left = x + 5 if x + 5 + width < bar.right() else label_left
        if min(x, label_left) - start > 14:
            pen.wire([(start + 2, bar.top() - 5), (min(x, label_left) - 3, bar.top() - 5)], theme.ink)
            d.write(
                start + 4,
                above - 3,
                ("vigilance rises", "rises"),
                min(x, label_left) - start - 8,
                SMALL,
                theme.ink,
            )
    _paint_mark(d, bar, x, theme.ink)
    pen.text(label_left, above, label, bold=True)
    if meter.low is not None:
        low = place(meter.low)
        _paint_mark(d, bar, low, theme.ink)
        edge = min(low + 20, label_left - 8)
        d.write(edge, above, f"ρ low = {meter.low_text}", edge - bar.left(), 12, theme.ink, True, RIGHT)
        for left, right, words in zip(
            (bar.left() + 22, low, x), (low, x, bar.right() - 8), meter.zones, strict=True
        ):
            d.write(
                (left + right) / 2,
                below,
                words,
                right - left + 4,
                SMALL,
                theme.ink,
                anchor=CENTRE,
            )
    lowest = f"{meter.lowest:g}"
    free_from = d.write(
        bar.left(), below, (f"{lowest} {meter.lowest_means}", lowest), bar.width() - 14, SMALL
    )
    pen.text(bar.right(), below, "1", SMALL, theme.muted, anchor=RIGHT)
    if (mark := meter.upcoming) and mark.category is not None:
        x = clamp(place(mark.x), bar.left() + 9, bar.right() - 9)
        pen.badge(x, bar.center().y(), mark.category, size=18)
        room = 2 * min(x - free_from - 6, bar.right() - 12 - x)
        d.write(x, below + 1, mark.words, room, SMALL, theme.ink, anchor=CENTRE)


def _paint_mark(d: Drawing, bar: QRectF, x: float, colour: QColor) -> None:
    d.pen.box(QRectF(x - 2, bar.top() - 4, 4, bar.height() + 8), colour, d.theme.panel, 1)
