"""Fields and sublayers as cards with figures on them, the regions behind them, and lone neurons."""

import math
from dataclasses import replace

from PySide6.QtCore import QRectF

from artsim.core.diagram.figures import Meter, Tone
from artsim.core.diagram.parts import Card, Part, Region, Unit
from artsim.gui.painting.lettering import CENTRE, RIGHT, fitting_size, text_width
from artsim.gui.painting.rects import inset
from artsim.gui.painting.theme import mix
from artsim.gui.panels.neurons.drawing import SMALL, Drawing, choices
from artsim.gui.panels.neurons.figures import paint_figure
from artsim.gui.panels.neurons.meter import meter_height

_SIDE = 82  # the room for the words of a low card, left of its figure


def paint_background(d: Drawing, name: str, part: Part) -> None:
    d.pen.box(d.rects[name], d.theme.panel, radius=10)
    d.scene.explain(d.rects[name], part.explanation)


def paint_region(d: Drawing, name: str, region: Region) -> None:
    paint_background(d, name, region)
    place = d.places[name]
    if place.height() > place.width():
        d.pen.text(place.center().x(), place.center().y(), region.title, 13, bold=True, anchor=CENTRE)
    else:
        d.heading(region, place.left() + 3, place.center().y() + 1, place.right())


def paint_unit(d: Drawing, name: str, unit: Unit) -> None:
    theme = d.theme
    rect = d.rects[name]
    x, y = rect.center().x(), rect.center().y()
    fires = unit.activity > 0.5
    fill = mix(theme.window, d.colour(unit.tone), unit.activity)
    d.pen.circle(x, y, rect.width() / 2, fill, None if fires else theme.idle_bar, 1.2)
    size = 12 if text_width(unit.title, 12, True) < rect.width() - 9 else SMALL
    d.pen.text(x, y - 6, unit.title, size, theme.window if fires else theme.ink, True, CENTRE)
    d.write(x, y + 9, unit.remark, rect.width() - 12, size, theme.window if fires else None, anchor=CENTRE)
    d.scene.explain(rect, unit.explanation)


def _is_in_region(d: Drawing, name: str) -> bool:
    return any(isinstance(region, Region) and name in region.covers for region in d.elements.values())


def paint_field(d: Drawing, name: str, tone: Tone) -> None:
    """Grey on its own, and white within a region."""
    theme = d.theme
    rect = d.rects[name]
    if tone is Tone.SILENT:
        d.pen.box(rect, None, theme.idle_wire, 8, dash=True)
    elif not _is_in_region(d, name):
        d.pen.box(rect, d.tint(tone), radius=10)
    elif tone is Tone.IDLE:
        d.pen.box(rect, theme.window, theme.hairline, 8)
    else:
        d.pen.box(rect, d.tint(tone) if tone.is_verdict else theme.window, d.colour(tone), 8, 1.5)


def paint_card(d: Drawing, name: str, card: Card) -> None:
    rect = d.rects[name]
    paint_field(d, name, card.tone)
    d.scene.explain(rect, card.explanation)
    inner = inset(rect, 9, 0)
    if card.tone is Tone.SILENT:
        _paint_unused(d, card, rect)
    elif not card.figures:
        _paint_words_alone(d, card, inner)
    elif isinstance(meter := card.figures[0], Meter) and rect.width() < 330 and 70 < rect.height() < 100:
        _paint_small_meter(d, card, meter, inner)
    elif _is_low(d, rect):
        _paint_side(d, card, rect)
        _paint_figures(d, card, inner.adjusted(_SIDE, 5, 0, -3))
    else:
        y = rect.top() + 13
        end = d.heading(card, inner.left(), y, inner.right() + 3)
        d.write(inner.right(), y, card.note, inner.right() - end - 8, SMALL, anchor=RIGHT)
        _paint_figures(d, card, inner.adjusted(0, 24, 0, -4))


def _paint_unused(d: Drawing, card: Card, rect: QRectF) -> None:
    x, y = rect.center().x(), rect.center().y()
    d.pen.text(x, y - 6, card.title, 14, d.theme.idle_bar, True, CENTRE)
    d.write(x, y + 11, card.note, rect.width() - 2, SMALL, anchor=CENTRE)


def _paint_words_alone(d: Drawing, card: Card, rect: QRectF) -> None:
    y = rect.center().y()
    d.heading(card, rect.left(), y - 9, rect.right() + 4)
    note = choices(card.note)[0]
    size = fitting_size(rect.width(), note, 13, SMALL)
    d.pen.text(rect.left(), y + 10, note, size, bold=True, room=rect.width() + 6)


def _paint_small_meter(d: Drawing, card: Card, meter: Meter, rect: QRectF) -> None:
    """The title shares a line with the meter's value, whose name gives way."""
    end = d.pen.text(rect.left(), rect.top() + 15, card.title, 14, bold=True)
    if end + 14 + text_width(meter.name) + text_width(meter.match_text, 20, True) > rect.right():
        meter = replace(meter, name="")
    paint_figure(d, rect.adjusted(0, 4, 0, -2), meter)


def _is_low(d: Drawing, rect: QRectF) -> bool:
    """Whether its figure is larger beside the words than under them. A grid needs less width than bars."""
    least_width, least_ratio = (170, 2.1) if d.scene.cell_layout.is_wide else (135, 1.6)
    return rect.width() > max(least_width, least_ratio * rect.height()) and rect.height() < 120


def _paint_side(d: Drawing, card: Card, rect: QRectF) -> None:
    left = rect.left() + 9
    lines = [words for words in (card.remark, card.note) if words]
    y = rect.center().y() - 8 * len(lines) - 1
    d.pen.text(left, y, card.title, 14 if len(card.title) > 2 else 16, bold=True)
    for k, words in enumerate(lines):
        d.write(left, y + 18 + 15 * k, words, _SIDE - 2, 12 - k, None if k else d.theme.ink)


def _paint_figures(d: Drawing, card: Card, body: QRectF) -> None:
    """They share the room equally, but for a meter, which is last and takes only what it needs."""
    figures = card.figures
    if isinstance(figures[-1], Meter) and len(figures) > 1:
        needed = meter_height(body.width())
        paint_figure(d, QRectF(body.left(), body.bottom() - needed, body.width(), needed), figures[-1])
        figures = figures[:-1]
        body = body.adjusted(0, 0, 0, -needed - 2)
    width = (body.width() + 8) / card.columns
    height = (body.height() + 7) / math.ceil(len(figures) / card.columns)
    for k, figure in enumerate(figures):
        row, column = divmod(k, card.columns)
        paint_figure(
            d, QRectF(body.left() + column * width, body.top() + row * height, width - 8, height - 7), figure
        )
