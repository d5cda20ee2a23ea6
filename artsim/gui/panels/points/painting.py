"""A scene on a plane, for the canvas and for the small pictures of a comparison."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QRegion

from artsim.core.arrays import Array, Floats
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import faded
from artsim.gui.panels.points.hulls import hulls
from artsim.gui.panels.points.joins import paint_joins
from artsim.gui.panels.points.layer import PointLayer
from artsim.gui.panels.points.markers import Colouring
from artsim.gui.panels.points.plane import Plane
from artsim.gui.panels.points.projection import Projection, plots_target
from artsim.gui.panels.points.regions import paint_regions
from artsim.gui.panels.points.shapes import Shape, outlined, paint_shapes, shapes_on
from artsim.gui.panels.points.tags import Tags
from artsim.gui.state.identity_key import IdentityKey
from artsim.gui.state.last_value import LastValue
from artsim.gui.state.session import Marks
from artsim.sim.experiment import Experiment

_FEW_MARKS = 40
_MOST_MARKS = 600


class Extras(NamedTuple):
    """What only the canvas shows."""

    backdrop: QImage | None = None
    colours_by_class: bool = False
    selected: Array | None = None  # for each input
    joins: Mapping[int, int] = MappingProxyType({})  # a category, and the one that it joined through


_NO_EXTRAS = Extras()


def _paint_background(pen: Pen, plane: Plane, backdrop: QImage | None) -> None:
    """White inside the bounds, which the network sees as 0 to 1. Territories are paler beyond them."""
    bounds = inset(plane.rect, -2)
    if plane.shows_bounds:
        bounds &= QRectF(*plane.origin, *plane.size).normalized()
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
    are_test_rows = marks.data is not scene.frame.data  # which have no markers of their own

    def paint(pen: Pen) -> None:
        pen.circle(0, 0, radius, None, ring, 1.2)
        if are_test_rows:
            pen.cross(0, 0, 4, pen.theme.ink, 1.2)

    pen.stamp(places.tolist(), 2 * radius + 4, ("ring", is_dense, are_test_rows), paint)


class PlanePainter:
    """Paints a scene on a plane, and caches the points' positions, their image and their hulls."""

    def __init__(self) -> None:
        self._points = LastValue[Floats]()
        self._layer = LastValue[PointLayer]()
        self._image = LastValue[QImage]()
        self._hulls = LastValue[dict[int, Floats]]()

    def points(self, experiment: Experiment, projection: Projection) -> Floats:
        inputs = experiment.data, IdentityKey(experiment.inserted_inputs)
        key = inputs, experiment.scale, plots_target(experiment), projection
        return self._points.get(key, lambda: projection.points(experiment))

    def layer(self, experiment: Experiment, plane: Plane, density: float) -> PointLayer:
        points = self.points(experiment, plane.projection)
        return self._layer.get(
            (IdentityKey(points), plane, density), lambda: PointLayer(points, plane, density)
        )

    def paint(
        self, pen: Pen, scene: Scene, plane: Plane, marks: Marks | None, extras: Extras = _NO_EXTRAS
    ) -> None:
        with pen.layer(clip=plane.rect):
            _paint_background(pen, plane, extras.backdrop)
            shapes = shapes_on(plane, scene) if plane.shows_features else self._hulls_on(plane, scene)
            paint_regions(pen, scene, plane, shapes)
            paint_shapes(pen, scene, plane, shapes)
            paint_joins(pen, scene, plane, shapes, extras.joins)
            self._paint_points(pen, scene, plane, extras)
            if marks and marks.data.features == scene.frame.data.features:
                _paint_marks(pen, scene, plane, marks)
            Tags(pen, scene, plane).paint(shapes)
        pen.box(plane.rect, None, pen.theme.hairline)

    def _hulls_on(self, plane: Plane, scene: Scene) -> list[Shape]:
        frame = scene.frame
        points = self.points(frame.experiment, plane.projection)
        categories = outlined(scene)
        key = IdentityKey(points), frame.run, frame.done, categories
        polygons = self._hulls.get(key, lambda: hulls(points, frame.labels, categories))
        return [Shape(j, plane.from_unit(polygon), False) for j, polygon in polygons.items()]

    def _paint_points(self, pen: Pen, scene: Scene, plane: Plane, extras: Extras) -> None:
        """The selected rows are lit, or else the members of the category in focus."""
        frame = scene.frame
        j = scene.focus.category if extras.selected is None else None
        layer = self.layer(frame.experiment, plane, pen.density)

        def colours() -> tuple[Colouring, Array | None]:
            lit = extras.selected if j is None else frame.labels == j
            if extras.colours_by_class:
                return Colouring.by_class(frame.experiment), lit
            return Colouring.by_category(frame.point_colour_indices), lit

        if pen.is_vector and layer.has_markers:
            layer.paint_markers(pen, *colours())
            return
        key = (
            layer,
            frame.run,
            frame.done,
            j,
            pen.theme,
            extras.colours_by_class,
            IdentityKey(extras.selected),
        )
        image = self._image.get(key, lambda: layer.image(pen.theme, *colours()))
        size = image.size().toSizeF() / layer.density
        pen.painter.drawImage(QRectF(pen.snapped(layer.rect).topLeft(), size), image)
