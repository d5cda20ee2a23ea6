"""The synapses between a layer and F2, each as thick as its weight."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from artsim.core.arrays import Floats
from artsim.core.diagram.figures import Tone
from artsim.core.diagram.parts import Competition, Layer, Synapses, Vessels
from artsim.gui.painting.lettering import CENTRE, text_width
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.scene import Focus, Hit, HitArea
from artsim.gui.painting.theme import legible_on, mix
from artsim.gui.panels import glossary
from artsim.gui.panels.neurons import placing
from artsim.gui.panels.neurons.competition import winner_of
from artsim.gui.panels.neurons.curves import along, bezier, paint_curve
from artsim.gui.panels.neurons.drawing import SMALL, Drawing, choices
from artsim.gui.panels.neurons.vessels import vessel_xs
from artsim.gui.panels.weights.direction import BottomUp, TopDown

_THICKEST = 4.0
_WIDEST_RIBBON = 16
_ABSENT = 0.004  # a weight below this share of the largest is not drawn
_NEAR = 6  # how far from a synapse the pointer may be
_TAG_HEIGHT = 18


class Fan(NamedTuple):
    """The synapses, the neurons that they reach, and the course of each: nodes × components × points × 2."""

    synapses: Synapses
    field: Competition
    courses: Floats
    pulse: float

    @property
    def winner(self) -> int | None:
        return winner_of(self.field)


def paint_synapses(d: Drawing, name: str, synapses: Synapses) -> None:
    if synapses.opacity < 0.02:
        return
    layer = d.elements[synapses.start]
    target = d.elements[synapses.end]
    field = d.elements[target.field] if isinstance(target, Vessels) else target
    assert isinstance(layer, Layer)
    assert isinstance(field, Competition)
    lower, upper = d.rects[synapses.start], d.rects[synapses.end]
    band = QRectF(lower.left(), upper.bottom(), lower.width(), lower.top() - upper.bottom())
    with d.pen.layer(synapses.opacity):
        if layer.is_row:
            fan = Fan(synapses, field, _row_courses(d, synapses, len(field.nodes)), d.pulses[name])
            _paint_fan(d, fan, range(len(field.nodes)), _THICKEST)
            _paint_tags(d, fan, placing.layer_row(d, synapses.start), lower.top() - 4)
        else:
            fan = _paint_ribbons(d, name, synapses, field, band)
        _paint_title(d, fan, band, layer.is_row)
    if synapses.opacity > 0.5:
        _respond(d, fan, QRectF(d.room.left(), band.top() - 8, d.room.width(), band.height() + 8))


def _paint_title(d: Drawing, fan: Fan, band: QRectF, is_row: bool) -> None:
    """Left of the first synapse. Where that is tight, it starts left of the layer."""
    title = choices(fan.synapses.title)
    right = float(fan.courses[0, 0, 0, 0]) - 25 if is_row else band.left() + 100
    left = clamp(right - text_width(title[0]), max(0, band.left() - 28), band.left() + 10)
    d.write(left, band.bottom() - 13, title, right - left + 1, 12, d.text_colour(fan.synapses.tone))


def _ends(d: Drawing, synapses: Synapses, starts: Floats, nodes: int) -> tuple[Floats, Floats]:
    """Where each synapse meets its node, and the direction from which it comes."""
    if isinstance(d.elements[synapses.end], Vessels):
        xs = vessel_xs(d, synapses.end)
        xs = np.broadcast_to(xs, (nodes, len(starts))) if xs.shape[1] in (1, len(starts)) else xs[:, :1]
        ends = np.stack([xs, np.full(xs.shape, d.rects[synapses.end].bottom())], axis=-1)
        return ends, np.broadcast_to([0.0, 1.0], ends.shape)
    row = placing.competition_row(d, synapses.end)
    slant = np.arctan((starts[:, 0] - row.xs[:, None]) / 110) * 0.8
    directions = np.stack([np.sin(slant), np.cos(slant)], axis=-1)
    centres = np.column_stack([row.xs, np.full(nodes, row.y)])
    return centres[:, None] + directions * (row.radius + 5), directions


def _courses(d: Drawing, synapses: Synapses, starts: Floats, nodes: int) -> Floats:
    ends, directions = _ends(d, synapses, starts, nodes)
    rise = (starts[:, 1] - ends[..., 1])[..., None]
    return bezier(starts + 0 * ends, starts + rise * (0.0, -0.6), ends + directions * rise * 0.35, ends)


def _row_courses(d: Drawing, synapses: Synapses, nodes: int) -> Floats:
    row = placing.layer_row(d, synapses.start)
    starts = np.column_stack([row.xs, np.full(len(row.xs), row.y - row.radius - 1)])
    return _courses(d, synapses, starts, nodes)


def _lit(d: Drawing, field: Competition) -> int | None:
    """The place of the node that is pointed at."""
    return next((k for k, node in enumerate(field.nodes) if node.number == d.scene.focus.category), None)


def _strength(fan: Fan, k: int, i: int) -> int:
    """0 for a synapse that carries nothing, 1 for a rival's that does, and 2 for the winner's."""
    synapses = fan.synapses
    node = fan.field.nodes[k]
    if not synapses.is_upward:
        return 2
    if synapses.tone is Tone.IDLE or synapses.signal is None or synapses.signal[i] <= 0 or node.is_barred:
        return 0
    if k == fan.winner:
        return 2
    has_sum = bool(fan.field.sums[k].total) and synapses.tone is Tone.LIVE
    return int(has_sum)


def _colour(d: Drawing, fan: Fan, k: int, strength: int) -> QColor:
    theme = d.theme
    node = fan.field.nodes[k]
    if not fan.synapses.is_upward:
        own = theme.idle_bar if node.colour is None else theme.category(node.colour)
        return mix(theme.window, own, 0.3) if fan.synapses.tone is Tone.IDLE else own
    if strength == 2:
        return d.colour(fan.synapses.tone)
    if strength == 1:
        return mix(theme.window, theme.idle_bar, 1 if len(fan.field.nodes) < 5 else 0.7)
    if node.colour is None or fan.synapses.tone is not Tone.IDLE:
        return mix(theme.window, theme.idle_wire, 0.35)
    return mix(theme.window, theme.category(node.colour), 0.4)


def _paint_fan(d: Drawing, fan: Fan, nodes: range | list[int], thickest: float) -> None:
    synapses = fan.synapses
    weights = synapses.weights.clip(0, 1).tolist()
    drawn = [k for k in nodes if synapses.is_upward or k == fan.winner]
    lit = _lit(d, fan.field)
    order = sorted(
        (_strength(fan, k, i), fan.field.nodes[k].colour is not None, k, i)
        for k in drawn
        for i, weight in enumerate(weights[k])
        if weight > _ABSENT
    )
    for strength, _, k, i in order:
        colour = _colour(d, fan, k, strength)
        if k == lit and not strength and d.scene.focus.component is None:
            colour = d.theme.idle_bar
        course = fan.courses[k, i] if synapses.is_upward else fan.courses[k, i, ::-1]
        width = max(0.7, thickest * weights[k][i])
        has_head = strength > 0 and thickest == _THICKEST and (strength == 2 or len(order) < 24)
        paint_curve(d.pen, course, colour, width, has_head)
    for strength, _, k, i in order if 0 < fan.pulse < 1 else ():
        if strength:
            x, y = along(fan.courses[k, i], _pulse_place(fan))
            d.pen.circle(x, y, thickest + 0.8, _colour(d, fan, k, strength), d.theme.window)
    _paint_lit_synapse(d, fan)


def _paint_lit_synapse(d: Drawing, fan: Fan) -> None:
    """The one whose cell is pointed at. It is dashed if it has no weight."""
    k, i = _lit(d, fan.field), d.scene.focus.component
    if k is None or i is None or i >= fan.courses.shape[1]:
        return
    course = fan.courses[k, i]
    width = _THICKEST * min(1, float(fan.synapses.weights[k, i]))
    colour = d.theme.bottom_up.colour(0.7)
    paint_curve(d.pen, course, d.theme.window, width + 7)
    if width > _THICKEST * _ABSENT:
        paint_curve(d.pen, course, colour, width + 2)
    else:
        d.pen.stroke(course.tolist(), colour, 1.5, dash=True)


def _pulse_place(fan: Fan) -> float:
    """In resonance it goes up and comes back."""
    if fan.synapses.tone is Tone.RESONANCE:
        return 1 - abs(1 - 2 * math.cbrt(1 - fan.pulse))
    return fan.pulse if fan.synapses.is_upward else 1 - fan.pulse


def _paint_tags(d: Drawing, fan: Fan, row: placing.Row, bottom: float) -> None:
    """Over each neuron, the weight of the node that is pointed at, or else the winner's or a rival's."""
    synapses = fan.synapses
    lit = _lit(d, fan.field)
    first = fan.winner if lit is None else lit
    if not synapses.tags or first is None:
        return
    nodes = fan.field.nodes
    rivals = sorted(range(len(nodes)), key=lambda k: -nodes[k].activity) if synapses.tone is Tone.LIVE else []
    ranked = [
        first,
        *(k for k in rivals if nodes[k].colour is not None and not nodes[k].is_barred and lit is None),
    ]
    width = max(text_width(tag, SMALL, True) for tag in synapses.tags[first]) + 7
    levels = 1 if width <= row.pitch - 1 else 2
    if width > levels * row.pitch - 1:
        return
    for i, x in enumerate(row.xs.tolist()):
        k = next((k for k in ranked if synapses.weights[k, i] > _ABSENT), None)
        if k is None:
            continue
        text = synapses.tags[k][i]
        half = text_width(text, SMALL, True) / 2 + 3.5
        tag = QRectF(
            x - half, bottom - _TAG_HEIGHT * (1 + i % levels) - 2 * (i % levels), 2 * half, _TAG_HEIGHT
        )
        ramp = d.theme.bottom_up
        carries = synapses.signal is not None and synapses.signal[i] > 0
        fill = ramp.colour(1 if k == first else 0) if carries else d.theme.window
        d.pen.box(tag, fill, ramp.colour(0.33) if carries else d.theme.hairline, 4)
        colour = legible_on(fill) if carries else d.theme.muted
        d.pen.text(x, tag.center().y(), text, SMALL, colour, carries, CENTRE)


def _paint_ribbons(d: Drawing, name: str, synapses: Synapses, field: Competition, band: QRectF) -> Fan:
    """Each node has one ribbon, as wide as its sum. From a sheet, the winner has its synapses instead."""
    count = len(field.nodes)
    has_neurons = not placing.shows_images(d, synapses.start)
    sheet = placing.sheet(d, synapses.start)
    cells = [sheet.cell(i).center() for i in range(synapses.weights.shape[1] * has_neurons)]
    starts = np.array([(cell.x(), cell.y()) for cell in cells]).reshape(-1, 2)
    fan = Fan(synapses, field, _courses(d, synapses, starts, count), d.pulses[name])
    lit = _lit(d, field)
    single = fan.winner if lit is None or not synapses.is_upward else lit
    feet = np.column_stack(
        [sheet.bounds.center().x() + 9 * (np.arange(count) - count / 2 + 0.5), [band.bottom()] * count]
    )
    ribbons = _courses(d, synapses, feet, count)
    for k in sorted(range(count), key=lambda k: k == fan.winner):
        node = field.nodes[k]
        if (has_neurons and k == single) or not (synapses.is_upward or k == fan.winner):
            continue
        carries = synapses.tone is not Tone.IDLE and bool(field.sums[k].total) and not node.is_barred
        strength = 2 if k == fan.winner else int(carries and synapses.tone is Tone.LIVE)
        colour = mix(d.theme.window, _colour(d, fan, k, strength), 0.55 if strength == 1 else 1)
        width = 2 + (_WIDEST_RIBBON - 2) * node.activity * min(1, 5 / count)
        course = ribbons[k, k] if synapses.is_upward else ribbons[k, k, ::-1]
        paint_curve(d.pen, course, colour, width if synapses.is_upward else 8, has_head=strength == 2)
        if strength and 0 < fan.pulse < 1:
            d.pen.circle(*along(ribbons[k, k], _pulse_place(fan)), width / 2 + 2, colour, d.theme.window)
    if has_neurons and single is not None:
        _paint_fan(d, fan, [single], 2.0)
    return fan


def _respond(d: Drawing, fan: Fan, band: QRectF) -> None:
    """Pointing at a synapse lights its cell in the matrix."""
    synapses = fan.synapses
    explanation = glossary.BOTTOM_UP if synapses.is_upward else glossary.TOP_DOWN
    is_drawn = synapses.weights[:, : fan.courses.shape[1]] > _ABSENT
    layer = d.elements[synapses.start]
    if not (synapses.is_upward and isinstance(layer, Layer) and layer.is_row):
        is_drawn = is_drawn & (np.arange(len(is_drawn)) == fan.winner)[:, None]

    def hit_at(point: QPointF) -> Hit:
        starts, steps = fan.courses[..., :-1, :], np.diff(fan.courses, axis=-2)
        offsets = np.array([point.x(), point.y()]) - starts
        shares = ((offsets * steps).sum(axis=-1) / (steps**2).sum(axis=-1)).clip(0, 1)
        distances = np.linalg.norm(offsets - steps * shares[..., None], axis=-1).min(axis=-1, initial=np.inf)
        distances = np.where(is_drawn, distances - 2 * synapses.weights[:, : is_drawn.shape[1]], np.inf)
        if distances.min(initial=np.inf) > _NEAR:
            return Hit(explanation=explanation)
        k, i = map(int, np.unravel_index(np.argmin(distances), distances.shape))
        j = fan.field.nodes[k].number
        assert j is not None
        direction = (BottomUp if synapses.is_upward else TopDown)(d.scene, d.theme, as_fractions=True)
        return Hit(Focus(j, i), direction.value_text(j, i))

    d.scene.hit_areas.append(HitArea(band, hit_at))
