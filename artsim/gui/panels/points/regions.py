"""The regions of the plane in which a category passes vigilance."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.display import display_of
from artsim.core.geometry import Axes, rectangles
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import faded
from artsim.gui.panels.points.plane import Plane
from artsim.gui.panels.points.shapes import Shape, bounds
from artsim.narration.wording import wording_of
from artsim.sim.frame import Frame
from artsim.sim.presentation import Presentation
from artsim.sim.steps import Phase


class Region(NamedTuple):
    polygon: Floats  # in the unit square; it has no vertices if the region is empty
    accepts: str
    refusal: str


def region_of(frame: Frame, j: int | None, axes: Axes) -> Region | None:
    """Where a category would have escaped a reset by the presented point, as it was tested."""
    shown = frame.presentation
    if not shown or j is None or j >= shown.before.count or not len(shown.search.T):
        return None
    resets = shown.search.resets
    return _region(shown, j, axes, shown.search.vigilance_after(int(np.argmax(np.append(resets, j) == j))))


def learning_region_of(frame: Frame, j: int | None, axes: Axes) -> Region | None:
    """Under two vigilances, the part of that region in which it would learn the point itself."""
    shown = frame.presentation
    has_two = frame.model.lower_vigilance < frame.rho
    if not (has_two and shown and not shown.is_probe and j is not None and region_of(frame, j, axes)):
        return None
    return _region(shown, j, axes, frame.rho)


@lru_cache(maxsize=4)
def _region(shown: Presentation, j: int, axes: Axes, rho: float) -> Region | None:
    model = shown.before.model
    if model.teacher and not rho:
        return Region(np.zeros((0, 2)), "any point, as vigilance is 0", "")
    polygon = display_of(model).acceptance(shown.column(j), shown.a, axes, rho)
    if polygon is None:
        return None
    return Region(polygon, *wording_of(model).region_words(shown.a, shown.column(j), rho))


def placed(plane: Plane, region: Region | None) -> Floats | None:
    if not region or not len(region.polygon) or not plane.shows_features:
        return None
    if len(plane.axes) == 2:
        return plane.from_unit(region.polygon)
    across = region.polygon[:, 0]
    return plane.from_unit(rectangles(np.array([across.min(), 0]), np.array([across.max(), 1])))


def last_reset(frame: Frame) -> int | None:
    if frame.phase is Phase.RESET:
        return frame.active
    return int(frame.inhibited[-1]) if len(frame.inhibited) else None


def in_play(frame: Frame) -> int | None:
    """The category whose regions are drawn. After a join it is the one that was joined."""
    if frame.joined is not None:
        return frame.joined
    return frame.active if frame.expects else None


def paint_regions(pen: Pen, scene: Scene, plane: Plane, shapes: list[Shape]) -> None:
    frame = scene.frame
    theme = pen.theme
    shown = frame.presentation
    if not plane.shows_features:
        return
    for guide in frame.display.guides(shown.a if shown else None, plane.axes):
        pen.stroke(plane.from_unit(guide).tolist(), theme.idle_wire, 1)
    j = in_play(frame)
    inner = learning_region_of(frame, j, plane.axes)
    regions = (region_of(frame, j, plane.axes), 1.1 if inner else 1.6), (inner, 1.6)
    for region, width in regions:
        if (polygon := placed(plane, region)) is not None:
            box = next((bounds(shape.polygon) for shape in shapes if shape.category == j), bounds(polygon))
            start = np.clip(polygon, box.topLeft().toTuple(), box.bottomRight().toTuple())
            polygon = start + (polygon - start) * scene.during(Phase.EXPECT)
            is_missed = region is inner and frame.joined is not None
            colour = theme.muted if is_missed else theme.verdict(frame.passed)
            pen.polygon(
                polygon.tolist(), faded(colour, 0.09), colour, width, is_missed or frame.passed is False
            )
    reset = last_reset(frame)
    if reset != frame.active and (polygon := placed(plane, region_of(frame, reset, plane.axes))) is not None:
        pen.polygon(polygon.tolist(), None, theme.reset, 1.3, dash=True)
