"""Nodes as small cards, in a row or in a column."""

from PySide6.QtCore import QRectF

from artsim.core.diagram.figures import Tone
from artsim.core.diagram.parts import Node, Nodes
from artsim.gui.painting.lettering import CENTRE, first_fitting, text_width
from artsim.gui.painting.rects import inset
from artsim.gui.painting.theme import legible_on
from artsim.gui.panels.neurons.cards import paint_field
from artsim.gui.panels.neurons.crowd import paint_crowd
from artsim.gui.panels.neurons.drawing import SMALL, Drawing, choices
from artsim.gui.panels.neurons.figures import paint_figure

_HEADING = 25
_GAP = 5
_STRIP = 18
_VERDICT, _BARE_VERDICT = 56, 22  # with its note, and without
_LEAST_PITCH = 21
_TALLEST, _WIDEST = 44, 220


def node_rects(d: Drawing, name: str) -> list[QRectF]:
    field = d.part(name, Nodes)
    body = d.rects[name].adjusted(_GAP, _HEADING, -_GAP, -_GAP)
    count = max(1, len(field.nodes))
    if _is_row(d.rects[name]):
        pitch = min((body.width() + _GAP) / count, _WIDEST)
        left = body.center().x() - (pitch * count - _GAP) / 2
        return [QRectF(left + k * pitch, body.top(), pitch - _GAP, body.height()) for k in range(count)]
    spare = _STRIP if field.crowd else _verdict_height(d.rects[name], field) * field.keeps_room_for_verdict
    pitch = min((body.height() - spare + _GAP) / count, _TALLEST + _GAP)
    return [QRectF(body.left(), body.top() + k * pitch, body.width(), pitch - _GAP + 1) for k in range(count)]


def _verdict_height(rect: QRectF, field: Nodes) -> float:
    is_tight = rect.height() - _HEADING - _VERDICT < _LEAST_PITCH * len(field.nodes)
    return _BARE_VERDICT if is_tight else _VERDICT


def _is_row(rect: QRectF) -> bool:
    return rect.width() > 1.8 * rect.height()


def paint_nodes(d: Drawing, name: str, field: Nodes) -> None:
    rect = d.rects[name]
    paint_field(d, name, Tone.IDLE)
    d.scene.explain(rect, field.explanation)
    right = rect.right() - 6
    if field.crowd and _is_row(rect):
        strip = QRectF(rect.center().x(), rect.top() + 4, rect.width() / 2 - 8, _STRIP)
        right = paint_crowd(d, strip, field.crowd) - 8
    elif field.crowd:
        paint_crowd(
            d, QRectF(rect.left() + 5, rect.bottom() - _STRIP - 3, rect.width() - 10, _STRIP), field.crowd
        )
    d.heading(field, rect.left() + 9, rect.top() + 13, right)
    for node, place in zip(field.nodes, node_rects(d, name), strict=False):
        _paint_node(d, node, place)
        d.scene.explain(place, node.explanation, node.number if field.holds_categories else None)
        if field.holds_categories and node.number == d.scene.focus.category:
            d.pen.box(inset(place, -2.5), None, d.theme.idle_bar, 10, 1.5)
    if field.verdict:
        height = _verdict_height(rect, field)
        x, y = rect.center().x(), rect.bottom() - height + 10
        verdict = first_fitting(rect.width() - 22, *choices(field.verdict), size=13, bold=True)
        d.pen.verdict(x, y, verdict, field.tone is Tone.RESONANCE, 13, anchor=CENTRE)
        for k, line in enumerate(field.note if height == _VERDICT else ()):
            d.write(x, y + 18 + 14 * k, line, rect.width() - 4, SMALL, anchor=CENTRE)


def _paint_node(d: Drawing, node: Node, rect: QRectF) -> None:
    theme = d.theme
    radius = 8 if node.number is not None else min(rect.height() / 2, 16)
    d.pen.box(rect, d.tint(node.tone) if node.tone.is_verdict else theme.window, radius=radius)
    if node.is_barred and not node.is_active:
        d.pen.hatch(inset(rect, 2), theme.hairline)
    if node.is_active:
        line = d.colour(node.tone)
    else:
        line = theme.idle_bar if node.colour is None else theme.hairline
    is_dashed = node.colour is None and not node.tone.is_verdict
    d.pen.box(rect, None, line, radius, 2 if node.is_active else 1, is_dashed)
    if node.figure is None:
        _paint_words(d, node, rect)
    elif rect.width() > 2.3 * rect.height():
        _paint_words(d, node, QRectF(rect.left(), rect.top(), 104, rect.height()))
        paint_figure(d, rect.adjusted(104, 5, -7, -3), node.figure)
    else:
        _paint_words(d, node, QRectF(rect.left(), rect.top() + 2, rect.width(), 22))
        paint_figure(d, rect.adjusted(7, 25, -7, -3), node.figure)


def _paint_words(d: Drawing, node: Node, rect: QRectF) -> None:
    """The badge, and then the value with the note under it or, on one line, after it."""
    y = rect.center().y()
    values = choices(node.value)
    has_badge = node.number is not None or text_width(values[0], 12, True) < rect.width() - 26
    left = _paint_badge(d, node, rect.left() + 5, y) + 5 if has_badge else rect.left() + 7
    room = rect.right() - left - 3
    note_colour = d.theme.reset if node.is_barred else d.text_colour(node.tone)
    colour = d.theme.muted if node.is_barred and not node.is_active else d.theme.ink
    size = 12 if first_fitting(room, *values, bold=True) else SMALL
    value = first_fitting(room, *values, size=size, bold=True)
    if node.number is None:  # a name may be cut short, but not a number
        value = values[0]
    if value and first_fitting(room, *choices(node.note), size=SMALL) and rect.height() >= 31:
        d.pen.text(left, y - 7, value, size, colour, node.is_active, room=room)
        d.write(left, y + 8, node.note, room, SMALL, note_colour)
    else:
        end = d.pen.text(left, y, value, size, colour, node.is_active, room=room) + 6 * bool(value)
        d.write(end, y, node.note, left + room - end, SMALL, note_colour)


def _paint_badge(d: Drawing, node: Node, left: float, y: float) -> float:
    """Returns where it ends. A node without a number has a dot."""
    theme = d.theme
    fill = theme.window if node.colour is None else theme.category(node.colour)
    if node.number is None:
        d.pen.circle(left + 6, y, 4, fill)
        return left + 9
    label = str(node.number + 1)
    badge = QRectF(left, y - 9, max(18, text_width(label, SMALL, True) + 6), 18)
    d.pen.box(badge, fill, theme.muted if node.colour is None else None, 9, dash=True)
    d.pen.text(badge.center().x(), y, label, SMALL, legible_on(fill), True, CENTRE)
    return badge.right()
