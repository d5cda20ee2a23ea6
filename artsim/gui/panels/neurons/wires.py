"""Wires between parts, with their labels and pulses."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.diagram.figures import Tone
from artsim.core.diagram.parts import Layer, Links, Region, Relay, Wire
from artsim.gui.painting.lettering import CENTRE, LEFT, RIGHT, first_fitting, text_width
from artsim.gui.painting.rects import inset
from artsim.gui.painting.theme import faded
from artsim.gui.panels.neurons import placing
from artsim.gui.panels.neurons.curves import along, bezier, paint_curve
from artsim.gui.panels.neurons.drawing import SMALL, Drawing, choices
from artsim.gui.panels.neurons.nodes import node_rects
from artsim.gui.panels.neurons.synapses import TAG_PITCH

_ROOMY = 80  # enough for any label, so that it keeps its place from step to step
_CLEAR = 7  # between a wire and its label


def paint_wire(d: Drawing, name: str, wire: Wire) -> None:
    points = d.routes[wire]
    colour = d.colour(wire.tone, wire.category)
    is_silent = wire.tone is Tone.SILENT
    pulse = 1 if wire.tone.is_at_rest else d.pulses[name]
    d.pen.wire(points, colour, wire.width, wire.inhibits, is_silent, pulse)
    (x0, y0), (x1, y1) = points[-2:]
    x, y = (x0 + x1) / 2, (y0 + y1) / 2
    if wire.sign:
        x, y = x - 3 * np.sign(x1 - x0), y - 3 * np.sign(y1 - y0)
        d.pen.circle(x, y, 8, d.theme.window, colour, 1.2)
        d.pen.text(x, y, wire.sign, SMALL, d.text_colour(wire.tone), True, CENTRE)
    if x0 == x1:
        _label_upright(d, wire, x, min(y0, y1), max(y0, y1))
    else:
        _label_level(d, wire, min(x0, x1), max(x0, x1), y, is_below=len(points) > 2)
    if wire.explanation:
        d.scene.explain(inset(QRectF(QPointF(x0, y0), QPointF(x1, y1)).normalized(), -8), wire.explanation)


def _label_level(d: Drawing, wire: Wire, left: float, right: float, y: float, is_below: bool) -> None:
    is_strong = not wire.tone.is_at_rest
    room = right - left + (30 if is_below else 4)
    x = left + room / 2 + 2 if is_below else (left + right) / 2
    size = 12 if first_fitting(room, *choices(wire.label)[:1], bold=is_strong) else SMALL
    d.write(
        x, y + (13 if is_below else -12), wire.label, room, size, d.text_colour(wire.tone), is_strong, CENTRE
    )


def _free_width(d: Drawing, x: float, y: float, side: int) -> float:
    """From a wire to the next thing on that side: a part, another wire or the diagram's edge."""
    limits = [d.room.width() - x if side > 0 else x]
    for name, rect in d.rects.items():
        part = d.elements[name]
        tags = 2 * TAG_PITCH if isinstance(part, Layer) and part.lamps and part.is_row else 0
        if not isinstance(part, Region) and rect.top() - tags < y < rect.bottom():
            limits.append(rect.left() - x if side > 0 else x - rect.right())
    for other, (*_, (x0, y0), (x1, y1)) in d.routes.items():
        if x0 == x1 and min(y0, y1) < y < max(y0, y1):
            faces = other.label and other.is_labelled_left == (side > 0) and abs(y1 - y0) < 70
            limits.append((x0 - x) * side / (2 if faces else 1))
    return min(limit for limit in limits if limit > 1) - _CLEAR - 3


def _label_upright(d: Drawing, wire: Wire, x: float, top: float, bottom: float) -> None:
    """The note goes under the label if the wire is long enough, and otherwise further out."""
    if not wire.label:
        return
    side = -1 if wire.is_labelled_left else 1
    anchor = RIGHT if wire.is_labelled_left else LEFT
    has_two_lines = bool(wire.note) and bottom - top >= 38
    middle = (top + bottom) / 2 - 7 * has_two_lines
    # A reset's label stands by its source, or where it has more room.
    heights = (max(middle, bottom - 41), middle, min(middle, top + 12)) if wire.inhibits else (middle,)
    needed = max(text_width(choices(wire.label)[0], 12, True), text_width(choices(wire.note)[0], SMALL))
    rooms = {y: _free_width(d, x, y + 20 * has_two_lines, side) for y in heights}
    y, room = max(rooms.items(), key=lambda each: min(each[1], _ROOMY))
    x += side * _CLEAR
    is_strong = not wire.tone.is_at_rest
    label = first_fitting(room, *choices(wire.label), bold=is_strong)
    if has_two_lines and wire.inhibits:  # synapses may pass behind it
        backing = QRectF(x - anchor * min(needed, room), y - 7, min(needed, room), 29)
        d.pen.box(backing, faded(d.theme.window, 0.85), radius=4)
    d.pen.text(x, y, label, 12, d.text_colour(wire.tone), is_strong, anchor)
    colour = d.theme.reset if wire.tone is Tone.RESET else None
    if has_two_lines:
        d.write(x, y + 15, wire.note, room, SMALL, colour, anchor=anchor)
    else:
        used = text_width(label, 12, is_strong) + 8
        d.write(x + side * used, y, wire.note, room - used, SMALL, colour, anchor=anchor)


def paint_relay(d: Drawing, name: str, relay: Relay) -> None:
    """A wire for each neuron of a row, and one for a whole sheet."""
    layer = d.part(relay.end, Layer)
    pulse = d.pulses[name]
    lower, upper = d.rects[relay.start], d.rects[relay.end]
    if not layer.is_row:
        x = placing.sheet(d, relay.start).bounds.center().x()
        tone = Tone.live_if(relay.signal.any())
        route = [(x, lower.top()), (x, upper.bottom())]
        d.pen.wire(route, d.colour(tone), 3, silent=tone is Tone.SILENT, pulse=pulse)
        return
    row = placing.layer_row(d, relay.start)
    tip = placing.lamp_line(upper) + placing.lamp_pitch(upper) + 11
    for x, signal in zip(row.xs.tolist(), relay.signal.tolist(), strict=True):
        is_live = signal > 1e-6
        colour = d.colour(Tone.live_if(is_live))
        route = [(x, row.y - row.radius), (x, tip)]
        d.pen.wire(route, colour, 1.2, silent=not is_live, pulse=pulse if is_live else 1)


def paint_links(d: Drawing, name: str, links: Links) -> None:
    starts, ends = node_rects(d, links.start), node_rects(d, links.end)
    for link in sorted(links.links, key=lambda link: link.tone is not Tone.IDLE):
        a, b = starts[link.start], ends[link.end]
        leaves, enters = (a.right(), b.left()) if a.left() < b.left() else (a.left(), b.right())
        middle = (leaves + enters) / 2
        y0, y1 = a.center().y(), b.center().y()
        curve = bezier(
            *np.array([(leaves, y0), (middle, y0), (middle - (enters - leaves) / 4, y1), (enters, y1)])
        )
        is_live = link.tone is not Tone.IDLE
        paint_curve(d.pen, curve, d.colour(link.tone), 2.5 if is_live else 1.2, has_head=is_live)
        if is_live and 0 < d.pulses[name] < 1:
            d.pen.circle(*along(curve, d.pulses[name]), 4.5, d.colour(link.tone))
