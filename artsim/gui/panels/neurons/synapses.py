"""The synapses between a layer and F2, each as thick as its weight, with their pulses and tags."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from artsim.core.diagram.figures import Tone
from artsim.core.diagram.parts import Synapses
from artsim.gui.painting.lettering import CENTRE, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.scene import Focus, Hit, HitArea
from artsim.gui.painting.theme import legible_on, mix
from artsim.gui.panels import glossary
from artsim.gui.panels.neurons import placing
from artsim.gui.panels.neurons.curves import along, distances_to, paint_curve
from artsim.gui.panels.neurons.drawing import SMALL, Drawing, choices
from artsim.gui.panels.neurons.fan import ABSENT, THICKEST, Fan, Role, Strand
from artsim.gui.panels.weights.direction import BottomUp, TopDown

_MANY = 24  # of more strands than this, the rivals' have no arrowheads, and are painted from an image
_NEAR = 6  # how far from a synapse the pointer may be
_TAG_HEIGHT = 18
TAG_PITCH = _TAG_HEIGHT + 2


def paint_synapses(d: Drawing, name: str, synapses: Synapses) -> None:
    fan = Fan(d, synapses)
    reach = QRectF(0, fan.band.top() - 40, d.room.width(), fan.band.height() + 80)
    behind = [strand for strand in fan.strands if strand.role is not Role.WINNER]
    with d.pen.layer(synapses.opacity):
        if fan.is_row and len(behind) > _MANY:
            key = tuple((strand, _colour(d, fan, strand).rgb()) for strand in behind), fan.courses.tobytes()
            d.pen.cached_image(reach, key, partial(_paint_strands, d, fan, behind))
        else:
            _paint_strands(d, fan, behind, d.pen)
        _paint_strands(d, fan, fan.strands[len(behind) :], d.pen)
        _paint_lit_synapse(d, fan)
        if 0 < d.pulses[name] < 1:
            _paint_pulses(d, fan, d.pulses[name])
        _paint_tags(d, fan)
        _paint_title(d, fan)
    d.scene.hit_areas.append(HitArea(reach.adjusted(0, 32, 0, -40), partial(_hit, d, fan)))


def _colour(d: Drawing, fan: Fan, strand: Strand) -> QColor:
    theme = d.theme
    synapses = fan.synapses
    node = fan.field.nodes[strand.node]
    own = d.node_colour(node)
    if not synapses.is_upward:
        return own if strand.role is Role.WINNER else mix(theme.window, own, 0.3)
    if strand.role is Role.WINNER:
        return d.colour(synapses.tone)
    if strand.node == fan.lit:
        return own
    if strand.role is Role.RIVAL:
        is_sparse = fan.is_row and len(fan.strands) <= _MANY
        return mix(theme.window, theme.idle_bar, 1 if is_sparse else 0.5)
    if node.colour is None or synapses.tone is not Tone.IDLE:
        return mix(theme.window, theme.idle_wire, 0.35)
    return mix(theme.window, own, 0.4)


def _paint_strands(d: Drawing, fan: Fan, strands: list[Strand], pen: Pen) -> None:
    least_role = Role.RIVAL if fan.is_row and len(fan.strands) <= _MANY else Role.WINNER
    for strand in strands:
        has_head = strand.role >= least_role and (fan.is_row or strand.component is None)
        course = fan.course(strand)[:: 1 if fan.synapses.is_upward else -1]
        paint_curve(pen, course, _colour(d, fan, strand), strand.width, has_head)


def _paint_pulses(d: Drawing, fan: Fan, pulse: float) -> None:
    """In resonance they go up and come back."""
    place = pulse if fan.synapses.is_upward else 1 - pulse
    if fan.synapses.tone is Tone.RESONANCE:
        place = 1 - abs(1 - 2 * pulse)
    for strand in fan.strands:
        if strand.role is not Role.IDLE:
            x, y = along(fan.course(strand), place)
            d.pen.circle(x, y, strand.width / 2 + 2.5, _colour(d, fan, strand))


def _paint_lit_synapse(d: Drawing, fan: Fan) -> None:
    """The one whose cell is pointed at. It is dashed if it has no weight."""
    k, i = fan.lit, d.scene.focus.component
    if k is None or i is None or i >= fan.courses.shape[1]:
        return
    course = fan.courses[k, i]
    weight = min(1, float(fan.synapses.weights[k, i]))
    colour = d.theme.bottom_up.colour(0.7)
    paint_curve(d.pen, course, d.theme.window, THICKEST * weight + 7)
    if weight > ABSENT:
        paint_curve(d.pen, course, colour, THICKEST * weight + 2)
    else:
        d.pen.stroke(course.tolist(), colour, 1.5, dash=True)


def _paint_title(d: Drawing, fan: Fan) -> None:
    """Left of the first synapse. Where that is tight, it starts left of the layer."""
    band = fan.band
    title = choices(fan.synapses.title)
    right = float(fan.courses[0, 0, 0, 0]) - 25 if fan.is_row else band.left() + 100
    left = clamp(right - text_width(title[0]), max(0, band.left() - 28), band.left() + 10)
    d.write(left, band.bottom() - 13, title, right - left + 1, 12, d.text_colour(fan.synapses.tone))


def _tagged_nodes(fan: Fan) -> list[int]:
    """The node that is pointed at, or else the winner and then its rivals, the most active first."""
    if fan.lit is not None:
        return [fan.lit]
    if fan.field.winner is None:
        return []
    rivals = {strand.node for strand in fan.strands if strand.role is Role.RIVAL}
    return [fan.field.winner, *sorted(rivals, key=lambda k: -fan.field.nodes[k].activity)]


def _paint_tags(d: Drawing, fan: Fan) -> None:
    """Over each neuron, the weight of the first tagged node that has one there."""
    synapses = fan.synapses
    if not synapses.tags or synapses.signal is None or not (ranked := _tagged_nodes(fan)):
        return
    row = placing.layer_row(d, synapses.start)
    widest = max(text_width(tag, SMALL, True) for k in ranked for tag in synapses.tags[k]) + 8
    if (levels := math.ceil(widest / row.pitch)) > 2:
        return
    ramp = d.theme.bottom_up
    for i, x in enumerate(row.xs.tolist()):
        k = next((k for k in ranked if synapses.weights[k, i] > ABSENT), None)
        if k is None:
            continue
        width = text_width(synapses.tags[k][i], SMALL, True) + 7
        top = fan.band.bottom() - 2 - TAG_PITCH * (1 + i % levels)
        is_fed = bool(synapses.signal[i] > 0)
        fill = ramp.colour(k == ranked[0]) if is_fed else d.theme.window
        outline = ramp.colour(0.33) if is_fed else d.theme.hairline
        d.pen.box(QRectF(x - width / 2, top, width, _TAG_HEIGHT), fill, outline, 4)
        colour = legible_on(fill) if is_fed else d.theme.muted
        d.pen.text(x, top + _TAG_HEIGHT / 2, synapses.tags[k][i], SMALL, colour, is_fed, CENTRE)


def _hit(d: Drawing, fan: Fan, point: QPointF) -> Hit:
    """Pointing at a synapse lights its cell in the matrix."""
    is_upward = fan.synapses.is_upward
    explanation = glossary.BOTTOM_UP if is_upward else glossary.TOP_DOWN
    if not fan.strands:
        return Hit(explanation=explanation)
    courses = np.array([fan.course(strand) for strand in fan.strands])
    gaps = distances_to(courses, np.array([point.x(), point.y()])) - [
        strand.width / 2 for strand in fan.strands
    ]
    if gaps.min() > _NEAR:
        return Hit(explanation=explanation)
    _, k, i, _ = fan.strands[int(np.argmin(gaps))]
    j = fan.field.nodes[k].number
    if i is None or j is None:
        return Hit(explanation=f"All the synapses of {fan.field.nodes[k].explanation}")
    direction = (BottomUp if is_upward else TopDown)(d.scene, d.theme, as_fractions=True)
    return Hit(Focus(j, i), direction.value_text(j, i))
