"""Fields and sublayers as cards with figures on them, the regions behind them, and lone neurons."""

import math
from dataclasses import replace

from PySide6.QtCore import QRectF

from artsim.core.diagram.figures import Meter, Tone
from artsim.core.diagram.parts import Card, Part, Region, Unit
from artsim.gui.painting.lettering import CENTRE, RIGHT, text_width
from artsim.gui.painting.theme import mix
from artsim.gui.panels.neurons.drawing import SMALL, Drawing, choices
from artsim.gui.panels.neurons.figures import paint_figure
from artsim.gui.panels.neurons.meter import METER_HEIGHT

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
    d.write(x, y + 9, unit.remark, rect.width(), size, theme.window if fires else None, anchor=CENTRE)
    d.scene.explain(rect, unit.explanation)


def is_in_region(d: Drawing, name: str) -> bool:
    return any(isinstance(region, Region) and name in region.covers for region in d.elements.values())


def paint_field(d: Drawing, name: str, tone: Tone) -> None:
    """Grey on its own, and white within a region."""
    theme = d.theme
    rect = d.rects[name]
    is_judged = tone in (Tone.RESET, Tone.RESONANCE)
    if tone is Tone.SILENT:
        d.pen.box(rect, None, theme.idle_wire, 8, dash=True)
    elif not is_in_region(d, name):
        d.pen.box(rect, d.tint(tone), radius=10)
    elif tone is Tone.IDLE:
        d.pen.box(rect, theme.window, theme.hairline, 8)
    else:
        d.pen.box(rect, d.tint(tone) if is_judged else theme.window, d.colour(tone), 8, 1.5)


def paint_card(d: Drawing, name: str, card: Card) -> None:
    rect = d.rects[name]
    paint_field(d, name, card.tone)
    d.scene.explain(rect, card.explanation)
    left, right = rect.left() + 9, rect.right() - 9
    if card.tone is Tone.SILENT:
        x, y = rect.center().x(), rect.center().y()
        d.pen.text(x, y - 6, card.title, 14, d.theme.idle_bar, True, CENTRE)
        d.write(x, y + 11, card.note, rect.width() - 2, SMALL, d.theme.idle_bar, anchor=CENTRE)
    elif not card.figures:
        y = rect.center().y()
        d.heading(card, left, y - 9, right + 4)
        note = choices(card.note)[0]
        size = 13 if text_width(note, 13, True) <= right - left else SMALL
        d.pen.text(left, y + 10, note, size, bold=True, room=right - left + 6)
    elif isinstance(card.figures[0], Meter) and rect.width() < 330 and 70 < rect.height() < 100:
        d.pen.text(left, rect.top() + 15, card.title, 14, bold=True)  # on the line of the meter's value
        meter = card.figures[0]
        needed = (
            text_width(card.title, 14, True) + text_width(meter.name) + text_width(meter.match_text, 20, True)
        )
        paint_figure(
            d, rect.adjusted(9, 4, -9, -2), replace(meter, name=meter.name * (needed + 14 < right - left))
        )
    elif _is_low(d, rect):
        _paint_side(d, card, rect)
        _paint_figures(d, card, QRectF(left + _SIDE, rect.top() + 5, right - left - _SIDE, rect.height() - 8))
    else:
        y = rect.top() + 13
        end = d.heading(card, left, y, right + 3)
        d.write(right, y, card.note, right - end - 8, SMALL, anchor=RIGHT)
        _paint_figures(d, card, QRectF(left, y + 11, right - left, rect.bottom() - y - 15))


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
        paint_figure(
            d, QRectF(body.left(), body.bottom() - METER_HEIGHT, body.width(), METER_HEIGHT), figures[-1]
        )
        figures = figures[:-1]
        body = body.adjusted(0, 0, 0, -METER_HEIGHT - 2)
    width = (body.width() + 8) / card.columns
    height = (body.height() + 4) / math.ceil(len(figures) / card.columns)
    for k, figure in enumerate(figures):
        row, column = divmod(k, card.columns)
        paint_figure(
            d, QRectF(body.left() + column * width, body.top() + row * height, width - 8, height - 4), figure
        )
