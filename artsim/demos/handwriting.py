"""From pen strokes to a digit like those that the network has learned, and its answer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.network import Network
from artsim.core.supervision import supervised
from artsim.demos.classifying import DIGIT_SIDE
from artsim.sim.frame import template

Stroke = Sequence[tuple[float, float]]  # x to the right and y down, in any unit

# The data's digits were scaled to the height of a 32 × 32 bitmap, and counted in blocks of 4 × 4.
_FINE = 32
_WIDEST = 20
_PEN_RADIUS = 3.0


class Reading(NamedTuple):
    digit: int
    category: int
    match: float
    template: Floats  # the centre of the category's box


def digitised(strokes: Sequence[Stroke]) -> Floats:
    """Draw the strokes as 8 × 8 grey levels. The digit's position and size make no difference."""
    points = np.concatenate(strokes)
    extent = np.ptp(points, axis=0)
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    room = np.array([_WIDEST, _FINE]) - 2 * _PEN_RADIUS
    zoom = room / np.maximum(extent, 1e-9)
    zoom[0] = zoom.min()  # a wide digit is squeezed, but a narrow 1 is not stretched
    y, x = np.mgrid[:_FINE, :_FINE].reshape(2, -1) + 0.5 - _FINE / 2
    paths = [(np.array([stroke[0], *stroke]) - centre) * zoom for stroke in strokes]
    a = np.concatenate([path[:-1] for path in paths])
    ab = np.concatenate([np.diff(path, axis=0) for path in paths])
    to_cell = np.column_stack([x, y])[:, None] - a  # cells × segments × 2
    along = np.clip((to_cell * ab).sum(axis=2) / np.maximum((ab**2).sum(axis=1), 1e-9), 0, 1)
    ink = np.linalg.norm(to_cell - along[..., None] * ab, axis=2).min(axis=1) <= _PEN_RADIUS
    block = _FINE // DIGIT_SIDE
    return np.asarray(ink.reshape(DIGIT_SIDE, block, DIGIT_SIDE, block).mean(axis=(1, 3)).ravel())


def read(network: Network, pixels: Floats) -> Reading:
    search = network.explain(pixels, may_commit=False)
    J = search.winner
    u, rest = np.split(template(network, J), 2)  # w = (u, 1 − v) is the box from u to v
    return Reading(int(supervised(network).answers()[J]), J, float(search.M[J]), (u + 1 - rest) / 2)
