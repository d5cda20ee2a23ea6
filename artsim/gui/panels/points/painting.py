"""A scene on a plane, for the canvas and for the small pictures of a comparison."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QRegion

from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import faded
from artsim.gui.panels.points.markers import BLOCK, PointLayer
from artsim.gui.panels.points.plane import Plane, in_unit_square, plots_target
from artsim.gui.panels.points.shapes import paint_shapes, shapes_on
from artsim.gui.panels.points.tags import Tags
from artsim.gui.state.identity_key import IdentityKey
from artsim.gui.state.session import Marks
from artsim.sim.experiment import Experiment

_FEW_MARKS = 40
_MOST_MARKS = 600


def _paint_background(pen: Pen, plane: Plane, backdrop: QImage | None) -> None:
    """White inside the bounds, which the network sees as 0 to 1. Territories are paler beyond them."""
    bounds = QRectF(*plane.origin, *plane.size).normalized() & inset(plane.rect, -2)
    pen.box(plane.rect, pen.theme.panel)
    pen.box(bounds, pen.theme.window, pen.theme.hairline)
    if backdrop:
        pen.painter.drawImage(plane.rect, backdrop)
        with pen.layer():
            pen.painter.setClipRegion(QRegion(plane.rect.toRect()) - QRegion(bounds.toRect()))
            pen.box(plane.rect, faded(pen.theme.panel, 0.65))


def _paint_marks(pen: Pen, scene: Scene, plane: Plane, marks: Marks) -> None:
    """Ring the marked rows, more lightly if the rings are dense."""
    rows = marks.rows[:: 1 + len(marks.rows) // _MOST_MARKS]
    is_dense = len(rows) > _FEW_MARKS or plane.rect.width() <= 260
    radius, ring = (5, faded(pen.theme.ink, 0.45)) if is_dense else (6, pen.theme.ink)
    places = plane.from_data(scene.frame.experiment, marks.data.values[rows], marks.data.labels[rows])
    for x, y in places.tolist():
        pen.circle(x, y, radius, None, ring, 1.2)
        if marks.data is not scene.frame.data:  # a test row, which has no marker of its own
            pen.cross(x, y, 4, pen.theme.ink, 1.2)


class PlanePainter:
    """Paints a scene on a plane, and caches the points' positions and their image."""

    def __init__(self) -> None:
        self._layer: PointLayer | None = None
        self._placed: tuple[object, ...] = ()
        self._points = np.zeros((2, 0))
        self._image = QImage()
        self._drawn = tuple[object, ...]()

    def layer(self, experiment: Experiment, plane: Plane, density: float) -> PointLayer:
        subject = (
            experiment.data,
            experiment.scale,
            IdentityKey(experiment.inserted_inputs),
            plots_target(experiment),
            plane.axes,
        )
        if subject != self._placed[:-2]:
            inputs = experiment.inputs
            labels = experiment.labels
            self._points = np.empty((2, len(inputs)))
            for start in range(0, len(inputs), BLOCK):
                rows = slice(start, start + BLOCK)
                self._points[:, rows] = in_unit_square(experiment, plane.axes, inputs[rows], labels[rows]).T
        if self._layer is None or (*subject, plane, density) != self._placed:
            self._layer = PointLayer(self._points, plane, density)
            self._placed = (*subject, plane, density)
        return self._layer

    def paint(
        self, pen: Pen, scene: Scene, plane: Plane, marks: Marks | None, backdrop: QImage | None = None
    ) -> None:
        with pen.layer(clip=plane.rect):
            _paint_background(pen, plane, backdrop)
            shapes = shapes_on(plane, scene)
            paint_shapes(pen, scene, plane, shapes)
            self._paint_points(pen, scene, plane)
            if marks and marks.data.features == scene.frame.data.features:
                _paint_marks(pen, scene, plane, marks)
            Tags(pen, scene, plane).paint(shapes)
        pen.box(plane.rect, None, pen.theme.hairline)

    def _paint_points(self, pen: Pen, scene: Scene, plane: Plane) -> None:
        frame = scene.frame
        lit = scene.focus.category
        layer = self.layer(frame.experiment, plane, pen.density)
        if pen.is_vector and layer.has_markers:
            layer.paint_markers(pen, frame.point_colour_indices, None if lit is None else frame.labels == lit)
            return
        key = layer, frame.run, frame.done, lit, pen.theme
        if key != self._drawn:
            members = None if lit is None else np.asarray(frame.labels == lit)
            self._image = layer.image(pen.theme, frame.point_colour_indices, members)
            self._drawn = key
        size = self._image.size().toSizeF() / layer.density
        pen.painter.drawImage(QRectF(pen.snapped(layer.rect).topLeft(), size), self._image)
