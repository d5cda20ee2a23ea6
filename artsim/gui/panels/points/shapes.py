"""The outlines of the categories on the plane."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.arrays import Floats
from artsim.core.geometry import rectangles
from artsim.core.network import Network
from artsim.core.supervision import supervised
from artsim.gui.painting.outlines import outlines_of
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import faded
from artsim.gui.panels.points.plane import Plane
from artsim.gui.panels.points.projection import plots_target
from artsim.sim.frame import Frame
from artsim.sim.steps import Phase

MOST_OUTLINES = 150
_MOST_FILLED = 30


class Shape(NamedTuple):
    category: int
    polygon: Floats  # on the canvas
    unsettled: bool


def bounds(polygon: Floats) -> QRectF:
    xs, ys = polygon.T.tolist()
    return QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys)))


def _shapes_in(network: Network, nodes: list[int], frame: Frame, plane: Plane) -> list[Shape]:
    nodes = [j for j in nodes if j < network.count]
    outlines = outlines_of(frame.model, network.weights[:, nodes], plane.axes)
    if outlines is None:
        return []
    polygons = outlines.polygons
    taught = supervised(network) if network.model.teacher and plots_target(frame.experiment) else None
    if taught is not None and taught.artb and nodes:
        heights = taught.artb.scale.apply(taught.node_intervals()[taught.links[nodes]])
        ends = polygons[..., 0].min(axis=1), polygons[..., 0].max(axis=1)
        polygons = rectangles(*(np.column_stack([ends[k], heights[:, k]]) for k in range(2)))
    return list(map(Shape, nodes, plane.from_unit(polygons), outlines.unsettled.tolist()))


def outlined(scene: Scene) -> list[int]:
    """Every category, or of very many only those in play."""
    frame = scene.frame
    count = frame.network.count
    few = {frame.active, frame.joined, scene.focus.category, *frame.inhibited[-2:].tolist()}
    return list(range(count)) if count <= MOST_OUTLINES else sorted(j for j in few if j is not None)


def shapes_on(plane: Plane, scene: Scene) -> list[Shape]:
    """The outlines to draw. A learning category's is interpolated."""
    frame = scene.frame
    nodes = outlined(scene)
    shapes = _shapes_in(frame.network, nodes, frame, plane)
    if frame.presentation and frame.learner is not None:
        for j, start, _ in _shapes_in(frame.presentation.before, [frame.learner], frame, plane):
            shape = shapes[nodes.index(j)]
            shape.polygon[:] = start + (shape.polygon - start) * scene.during(Phase.LEARN)
    return shapes


def paint_shapes(pen: Pen, scene: Scene, plane: Plane, shapes: list[Shape]) -> None:
    frame = scene.frame
    theme = pen.theme
    shown = frame.presentation
    for j, polygon, unsettled in shapes:
        is_lit = j in (frame.active, scene.focus.category)
        fill = faded(pen.category(j), 0.2 if j == scene.focus.category else 0.09)
        fill_if_few = fill if len(shapes) <= _MOST_FILLED or is_lit else None
        pen.polygon(polygon.tolist(), fill_if_few, pen.category(j), 2 if is_lit else 1, dash=unsettled)
        scene.explain(inset(bounds(polygon), -3), "", j)
    # Small shapes lie on top.
    scene.hit_areas.sort(key=lambda area: -area.rect.width() * area.rect.height())

    will_learn = frame.phase is Phase.RESONATE and not frame.probed and frame.joined is None
    if shown and will_learn and frame.active is not None and plane.shows_features:
        for grown in _shapes_in(shown.after, [frame.active], frame, plane):
            pen.polygon(grown.polygon.tolist(), None, theme.ink, 1, dash=True)
