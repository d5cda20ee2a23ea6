"""F2 as neurons: the winner inhibits the rest."""

import math
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from artsim.core.diagram.figures import Tone
from artsim.core.diagram.parts import Competition, Node
from artsim.gui.painting.lettering import CENTRE, text_width
from artsim.gui.painting.rects import square
from artsim.gui.painting.theme import legible_on, mix
from artsim.gui.panels.neurons import placing
from artsim.gui.panels.neurons.crowd import paint_crowd
from artsim.gui.panels.neurons.drawing import SMALL, Drawing, choices
from artsim.gui.panels.neurons.sums import paint_sums

_LATERAL = "Lateral inhibition: the most active neuron silences all the others."


def paint_competition(d: Drawing, name: str, field: Competition) -> None:
    rect = d.rects[name]
    row = placing.competition_row(d, name)
    right = rect.right() - 10
    if field.crowd:
        strip = QRectF(rect.left() + rect.width() * 0.45, rect.top() + 5, rect.width() * 0.55 - 10, 18)
        right = paint_crowd(d, strip, field.crowd) - 8
    _paint_inhibition(d, field, row)
    working = paint_sums(d, field, rect, row)
    d.heading(
        replace(field, remark=(*working, *choices(field.remark))), rect.left() + 10, rect.top() + 14, right
    )
    for node, x in zip(field.nodes, row.xs.tolist(), strict=True):
        _paint_neuron(d, field, node, x, row.y, row.radius)
        d.scene.explain(square(x, row.y, 2 * row.radius + 8), node.explanation, node.number)


def _fill(d: Drawing, field: Competition, node: Node, own: QColor) -> QColor:
    """The more active a neuron is, the more it has of its own colour."""
    theme = d.theme
    if node.tone is Tone.RESONANCE and not field.keeps_colours:
        return theme.resonance
    if node.is_barred:
        return theme.reset_tint if node.is_active else theme.window
    if node.colour is None:
        return mix(theme.window, own, 0.35 if node.is_active else 0.08)
    return own if node.is_active else mix(theme.window, own, 0.08 + 0.3 * node.activity)


def _paint_neuron(d: Drawing, field: Competition, node: Node, x: float, y: float, radius: float) -> None:
    pen = d.pen
    theme = d.theme
    assert node.number is not None
    own = d.node_colour(node)
    fill = _fill(d, field, node, own)
    if node.is_active:
        pen.circle(x, y, radius + 3.5, theme.window, d.colour(node.tone), 2)
    pen.circle(x, y, radius, fill, own, 1.5, dash=node.colour is None and node.tone is not Tone.RESONANCE)
    if node.is_barred:
        _hatch(d, x, y, radius - 1)
    label = str(node.number + 1)
    size = next(
        (size for size in (16, 12) if max(size * 1.5, text_width(label, size, True)) < 1.7 * radius), SMALL
    )
    colour = theme.muted if node.colour is None and not node.is_active else legible_on(fill)
    pen.text(x, y, label, size, colour, True, CENTRE)
    if node.number == d.scene.focus.category:
        pen.circle(x, y, radius + (7 if node.is_active else 3.5), None, theme.idle_bar, 1.5)


def _hatch(d: Drawing, x: float, y: float, radius: float) -> None:
    """With chords, since Qt's clipping to a circle is ragged."""
    colour = mix(d.theme.window, d.theme.reset, 0.5)
    slant = math.sqrt(0.5)
    for offset in range(-int(radius // 5) * 5, int(radius), 5):
        half = math.sqrt(max(0, radius**2 - offset**2))
        ends = [(x + (offset + along) * slant, y + (offset - along) * slant) for along in (-half, half)]
        d.pen.stroke(ends, colour, 1)


def _paint_inhibition(d: Drawing, field: Competition, row: placing.Row) -> None:
    """Each neuron inhibits the others. Only the winner's inhibition lasts."""
    theme = d.theme
    winner = field.winner if field.inhibition else None
    gap = row.pitch - 2 * row.radius - 9
    if gap < 9:
        return
    colour = mix(theme.idle_wire, theme.ink, field.inhibition)
    pulse = field.inhibition if winner is not None and field.nodes[winner].tone is Tone.LIVE else 1
    for k, x in enumerate((row.xs[:-1] + row.pitch / 2).tolist()):
        for direction in (1, -1):
            y = row.y - 5 * direction
            route = [(x - direction * gap / 2, y), (x + direction * gap / 2, y)]
            if winner is not None and (k >= winner) == (direction > 0):
                d.pen.wire(route, colour, 2, inhibits=True, pulse=pulse)
            elif gap > 30:
                d.pen.wire(route, theme.idle_wire, 1, inhibits=True, silent=True)
        d.scene.explain(QRectF(x - gap / 2, row.y - 10, gap, 20), _LATERAL)
        if k == 0:
            d.write(x, row.y - 15, ("lateral inhibition", "inhibition"), gap - 6, SMALL, anchor=CENTRE)
