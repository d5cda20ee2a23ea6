"""Synapses as vessels of transmitter, under the neurons that they feed."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from artsim.core.arrays import Floats
from artsim.core.diagram.figures import Tone
from artsim.core.diagram.parts import Competition, Vessels
from artsim.gui.painting.rects import inset
from artsim.gui.painting.scene import Focus, Hit
from artsim.gui.painting.theme import mix
from artsim.gui.panels.neurons import placing
from artsim.gui.panels.neurons.drawing import SMALL, Drawing

_NARROWEST, _WIDEST = 5.5, 26
_CLEFT = 0.3  # the share of the height in which released transmitter floats
_MOST_DROPS = 12
_LIP = 5


def vessel_xs(d: Drawing, name: str) -> Floats:
    """A row for each node. Where its vessels would be too narrow, one stands for them all."""
    vessels = d.part(name, Vessels)
    row = placing.competition_row(d, vessels.field)
    n = vessels.capacity.shape[1]
    pitch = min((row.pitch - 10) / n, _WIDEST)
    return np.asarray(row.xs[:, None] + (pitch * (np.arange(n) - (n - 1) / 2) if pitch >= _NARROWEST else 0))


def paint_vessels(d: Drawing, name: str, vessels: Vessels) -> None:
    rect = d.rects[name]
    field = d.part(vessels.field, Competition)
    xs = vessel_xs(d, name)
    amounts = np.stack([vessels.capacity, vessels.stored, vessels.released], axis=-1)
    is_merged = xs.shape[1] != amounts.shape[1]
    if is_merged:
        amounts = amounts.sum(axis=1, keepdims=True)
    cleft = rect.height() * _CLEFT
    fullest = max(float(amounts[..., 0].max()), 1e-9)
    width = float(xs[0, 1] - xs[0, 0]) * 0.8 if xs.shape[1] > 1 else 34
    d.scene.explain(rect, vessels.explanation)
    d.write(rect.left(), rect.top() + cleft / 2, vessels.remark, placing.VESSEL_LABELS, SMALL)
    d.write(rect.left(), rect.bottom() - 28, vessels.title, placing.VESSEL_LABELS, SMALL, d.theme.ink)
    d.write(rect.left(), rect.bottom() - 14, vessels.note, placing.VESSEL_LABELS, SMALL, d.theme.ink)
    for node, places, rows in zip(field.nodes, xs.tolist(), amounts, strict=True):
        colour = d.theme.idle_wire if node.colour is None else d.theme.category(node.colour)
        # The neuron's dendrite, which receives what its vessels release.
        dendrite = QRectF(places[0] - width / 2, rect.top(), places[-1] - places[0] + width, 4)
        d.pen.box(dendrite, colour, radius=2)
        for i, (x, amount) in enumerate(zip(places, rows, strict=True)):
            column = QRectF(x - width / 2, rect.top(), width, rect.height())
            outline = d.theme.reset if node.tone is Tone.RESET else colour
            _paint_vessel(d, column, amount / fullest, colour, outline)
            focus = Focus(node.number, None if is_merged else i)
            if d.scene.focus == focus and not is_merged:
                d.pen.box(inset(column, -2), None, d.theme.ink, 4, 1.5)
            value = "weight {:.3f}, stored {:.3f}, released {:.3f}".format(*amount)
            d.scene.add_hit(inset(column, -1, 0), Hit(focus, value))


def _paint_vessel(d: Drawing, column: QRectF, amounts: Floats, colour: QColor, outline: QColor) -> None:
    """An open beaker, with drops over it. The amounts are shares of the largest capacity."""
    capacity, stored, released = amounts.tolist()
    scale = column.height() * (1 - _CLEFT) - _LIP
    left, right, floor = column.left(), column.right(), column.bottom()
    brim = floor - capacity * scale - _LIP
    d.pen.box(
        QRectF(left, floor - stored * scale, column.width(), stored * scale), mix(d.theme.window, colour, 0.6)
    )
    d.pen.stroke([(left, brim), (left, floor), (right, floor), (right, brim)], outline, 1.5)
    for drop in range(round(_MOST_DROPS * released)):
        x = column.center().x() + math.sin(drop * 2.4) * column.width() * 0.36
        y = column.top() + 10 + (column.height() * _CLEFT - 14) * (drop * 0.382 % 1)
        d.pen.circle(x, y, min(2.6, column.width() / 4), colour)
