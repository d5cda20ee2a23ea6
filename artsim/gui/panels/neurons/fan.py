"""The synapses between a layer and F2: which are drawn, how strongly, and along what course."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.arrays import Floats
from artsim.core.diagram.figures import Tone
from artsim.core.diagram.parts import Competition, Layer, Synapses, Vessels
from artsim.gui.panels.neurons import placing
from artsim.gui.panels.neurons.curves import bezier
from artsim.gui.panels.neurons.drawing import Drawing
from artsim.gui.panels.neurons.vessels import vessel_xs

THICKEST = 4.0
ABSENT = 0.004  # a weight below this share of the largest is not drawn
_THICKEST_IN_A_SHEET = 2.0
_WIDEST_RIBBON = 14
_RIBBON_PITCH = 9


class Role(IntEnum):
    """From the back to the front."""

    IDLE = 0  # it carries nothing
    RIVAL = 1
    WINNER = 2


class Strand(NamedTuple):
    """A synapse, or a ribbon that stands for all of a node's."""

    role: Role
    node: int  # its place among the nodes
    component: int | None  # None for a ribbon
    width: float


class Fan:
    def __init__(self, d: Drawing, synapses: Synapses) -> None:
        layer = d.part(synapses.start, Layer)
        target = d.elements[synapses.end]
        field = d.part(target.field if isinstance(target, Vessels) else synapses.end, Competition)
        self._d = d
        self.synapses = synapses
        self.field = field
        self.is_row = layer.is_row
        numbers = [node.number for node in field.nodes]
        self.lit = numbers.index(j) if (j := d.scene.focus.category) in numbers else None
        lower, upper = d.rects[synapses.start], d.rects[synapses.end]
        self.band = QRectF(lower.left(), upper.bottom(), lower.width(), lower.top() - upper.bottom())
        self.courses = self._courses(self._neurons())  # nodes × components × points × 2, upwards
        self.strands = sorted(self._strands(), key=lambda strand: strand.role)

    def course(self, strand: Strand) -> Floats:
        if strand.component is not None:
            return np.asarray(self.courses[strand.node, strand.component])
        middle = placing.sheet(self._d, self.synapses.start).bounds.center().x()
        x = middle + _RIBBON_PITCH * (strand.node - (len(self.field.nodes) - 1) / 2)
        return np.asarray(self._courses(np.array([(x, self.band.bottom())]))[strand.node, 0])

    def _neurons(self) -> Floats:
        """Where the synapses leave the layer. Images have no neurons of their own."""
        d = self._d
        name = self.synapses.start
        if self.is_row:
            row = placing.layer_row(d, name)
            return np.column_stack([row.xs, np.full(len(row.xs), row.y - row.radius - 1)])
        if placing.shows_images(d, name):
            return np.zeros((0, 2))
        sheet = placing.sheet(d, name)
        return np.array([sheet.cell(i).center().toTuple() for i in range(self.synapses.weights.shape[1])])

    def _courses(self, starts: Floats) -> Floats:
        """They leave upwards, and meet a vessel from below or a neuron at a slant."""
        d = self._d
        name = self.synapses.end
        shape = len(self.field.nodes), len(starts)
        if isinstance(d.elements[name], Vessels):
            xs = vessel_xs(d, name)
            xs = xs if xs.shape == shape else np.broadcast_to(xs.mean(axis=1, keepdims=True), shape)
            ends = np.stack([xs, np.full(shape, d.rects[name].bottom() + 1)], axis=-1)
            directions = np.array([0.0, 1.0])
        else:
            row = placing.competition_row(d, name)
            slant = np.arctan((starts[:, 0] - row.xs[:, None]) / 110) * 0.8
            directions = np.stack([np.sin(slant), np.cos(slant)], axis=-1)
            centres = np.column_stack([row.xs, np.full(len(row.xs), row.y)])
            ends = centres[:, None] + directions * (row.radius + 5)
        rise = (starts[:, 1] - ends[..., 1])[..., None]
        return bezier(starts, starts - rise * (0.0, 0.6), ends + directions * rise * 0.35, ends)

    def _strands(self) -> list[Strand]:
        """Only the winner sends down. From a sheet, one node has its synapses and the others ribbons."""
        synapses = self.synapses
        winner = self.field.winner
        detailed = self.lit if synapses.is_upward and self.lit is not None else winner
        thickest = THICKEST if self.is_row else _THICKEST_IN_A_SHEET
        strands = []
        for k, node in enumerate(self.field.nodes):
            if not synapses.is_upward and k != winner:
                continue
            role = self._role(k)
            if not self.is_row and not (k == detailed and self.courses.size):
                share = node.activity * min(1, 5 / len(self.field.nodes)) if synapses.is_upward else 0.5
                strands.append(Strand(role, k, None, 2 + _WIDEST_RIBBON * share))
                continue
            for i, weight in enumerate(synapses.weights[k].tolist()):
                if weight > ABSENT:
                    is_fed = synapses.signal is None or synapses.signal[i] > 0
                    strands.append(
                        Strand(role if is_fed else Role.IDLE, k, i, max(0.7, thickest * min(weight, 1)))
                    )
        return strands

    def _role(self, k: int) -> Role:
        tone = self.synapses.tone
        if tone is Tone.IDLE or self.field.nodes[k].is_barred:
            return Role.IDLE
        if k == self.field.winner:
            return Role.WINNER
        return Role.RIVAL if tone is Tone.LIVE and self.field.sums[k].total else Role.IDLE
