"""Categories on the plane: their outlines, and the regions in which they pass vigilance."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.arrays import Floats
from artsim.core.display import display_of
from artsim.core.geometry import Axes, rectangles
from artsim.core.network import Network
from artsim.core.supervision import supervised
from artsim.gui.painting.outlines import outlines_of
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import faded
from artsim.gui.panels.points.plane import Plane, plots_target
from artsim.narration.wording import wording_of
from artsim.sim.frame import Frame
from artsim.sim.presentation import Presentation
from artsim.sim.steps import Phase

_MOST_OUTLINES = 150
_MOST_FILLED = 30


class Shape(NamedTuple):
    category: int
    polygon: Floats  # on the canvas
    unsettled: bool


class Region(NamedTuple):
    polygon: Floats  # in the unit square; it has no vertices if the region is empty
    accepts: str
    refusal: str


def bounds(polygon: Floats) -> QRectF:
    xs, ys = polygon.T.tolist()
    return QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys)))


def region_of(frame: Frame, j: int | None, axes: Axes) -> Region | None:
    """Where a category would have accepted the presented point, as it was tested."""
    shown = frame.presentation
    if not shown or j is None or j >= shown.before.count or not len(shown.search.T):
        return None
    return _region(shown, j, axes)


@lru_cache(maxsize=4)
def _region(shown: Presentation, j: int, axes: Axes) -> Region | None:
    model = shown.before.model
    rho = shown.search.vigilance_after(int(np.argmax(np.append(shown.search.resets, j) == j)))
    if model.teacher and not rho:
        return Region(np.zeros((0, 2)), "any point, as vigilance is 0", "")
    polygon = display_of(model).acceptance(shown.column(j), shown.a, axes, rho)
    if polygon is None:
        return None
    return Region(polygon, *wording_of(model).region_words(shown.a, shown.column(j), rho))


def region_on(plane: Plane, frame: Frame, j: int | None) -> Floats | None:
    region = region_of(frame, j, plane.axes)
    if not region or not len(region.polygon):
        return None
    if len(plane.axes) == 2:
        return plane.from_unit(region.polygon)
    across = region.polygon[:, 0]
    return plane.from_unit(rectangles(np.array([across.min(), 0]), np.array([across.max(), 1])))


def last_reset(frame: Frame) -> int | None:
    if frame.phase is Phase.RESET:
        return frame.active
    return int(frame.inhibited[-1]) if len(frame.inhibited) else None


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


def shapes_on(plane: Plane, scene: Scene) -> list[Shape]:
    """The outlines to draw. A learning category's is interpolated."""
    frame = scene.frame
    count = frame.network.count
    few = {frame.active, scene.focus.category, *frame.inhibited[-2:].tolist()}
    nodes = list(range(count)) if count <= _MOST_OUTLINES else sorted(j for j in few if j is not None)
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
    for guide in frame.display.guides(shown.a if shown else None, plane.axes):
        pen.stroke(plane.from_unit(guide).tolist(), theme.idle_wire, 1)
    if frame.expects and (polygon := region_on(plane, frame, frame.active)) is not None:
        box = next(
            (bounds(shape.polygon) for shape in shapes if shape.category == frame.active), bounds(polygon)
        )
        start = np.clip(polygon, box.topLeft().toTuple(), box.bottomRight().toTuple())
        colour = theme.verdict(frame.passed)
        polygon = start + (polygon - start) * scene.during(Phase.EXPECT)
        pen.polygon(polygon.tolist(), faded(colour, 0.09), colour, 1.6, dash=frame.passed is False)
    if (reset := last_reset(frame)) != frame.active and (
        polygon := region_on(plane, frame, reset)
    ) is not None:
        pen.polygon(polygon.tolist(), None, theme.reset, 1.3, dash=True)

    for j, polygon, unsettled in shapes:
        is_lit = j in (frame.active, scene.focus.category)
        fill = faded(pen.category(j), 0.2 if j == scene.focus.category else 0.09)
        fill_if_few = fill if len(shapes) <= _MOST_FILLED or is_lit else None
        pen.polygon(polygon.tolist(), fill_if_few, pen.category(j), 2 if is_lit else 1, dash=unsettled)
        scene.explain(inset(bounds(polygon), -3), "", j)
    # Small shapes lie on top.
    scene.hit_areas.sort(key=lambda area: -area.rect.width() * area.rect.height())

    if shown and frame.phase is Phase.RESONATE and frame.active is not None and not shown.is_probe:
        for grown in _shapes_in(shown.after, [frame.active], frame, plane):
            pen.polygon(grown.polygon.tolist(), None, theme.ink, 1, dash=True)
