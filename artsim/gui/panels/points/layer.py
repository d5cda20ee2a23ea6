"""The points in one view: shaped markers while they are few, and dots when they are many."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from artsim.core.arrays import Array, Floats, Ints
from artsim.gui.painting.images import blank_image
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import square
from artsim.gui.painting.theme import Theme
from artsim.gui.panels.points.dots import PALE, Dots, reach_of
from artsim.gui.panels.points.markers import Colouring, paint_marker, sprite, sprite_side
from artsim.gui.panels.points.plane import Plane

_MOST_MARKERS = 2500
_MOST_ROUND_PIXELS = 400_000  # weighed for one view, which takes about half a frame


class PointLayer:
    """Ready to be drawn in any colours. Where `lit` is given, the other points are paler."""

    def __init__(self, points: Floats, plane: Plane, density: float) -> None:
        """`points` is two rows of coordinates in the unit square."""
        self.rect = plane.rect
        self.density = density
        self._points = points
        self._shape = max(1, round(self.rect.height() * density)), max(1, round(self.rect.width() * density))
        self._gain = np.array(plane.size)[:, None] * density
        self._offset = (np.array(plane.origin) - (self.rect.left(), self.rect.top()))[:, None] * density
        self._is_visible = self._between(np.zeros((2, 1)), np.array(self._shape[::-1])[:, None])
        self._count = int(np.count_nonzero(self._is_visible))
        self.has_markers = self._count <= _MOST_MARKERS

    @cached_property
    def _visible(self) -> Ints:
        return np.flatnonzero(self._is_visible)

    def _pixels(self, inputs: Ints) -> Floats:
        return np.asarray(self._points[:, inputs] * self._gain + self._offset)

    def _between(self, low: Array, high: Array) -> Array:
        """Which points lie between two corners, given in pixels."""
        (left, right), (bottom, top) = np.sort((np.hstack([low, high]) - self._offset) / self._gain).tolist()
        x, y = self._points
        return np.asarray((x >= left) & (x < right) & (y >= bottom) & (y < top))

    def _in_pixels(self, point: QPointF) -> Floats:
        offset = point - self.rect.topLeft()
        return np.asarray(np.array([[offset.x()], [offset.y()]]) * self.density)

    def inside(self, rect: QRectF) -> Array:
        """Which points lie in a rectangle of the canvas."""
        return self._between(self._in_pixels(rect.topLeft()), self._in_pixels(rect.bottomRight()))

    def nearest(self, point: QPointF, reach: float) -> int | None:
        near = self.within(point, reach)
        return int(near[0]) if len(near) else None

    def within(self, point: QPointF, reach: float) -> Ints:
        """The points in reach, nearest first."""
        near = np.flatnonzero(self.inside(square(point.x(), point.y(), 2 * reach)))
        distances = np.hypot(*(self._pixels(near) - self._in_pixels(point)))
        return near[np.argsort(distances)[: np.count_nonzero(distances <= reach * self.density)]]

    def image(self, theme: Theme, colouring: Colouring, lit: Array | None) -> QImage:
        if not self.has_markers:
            return self._dots.image(theme, colouring, lit)
        image = blank_image(self._shape[1], self._shape[0])
        with QPainter(image) as painter:
            for opacity, style, members in self._batches(colouring, lit):
                painter.setOpacity(opacity)
                marker = sprite(theme, style, self._radius, self.density)
                for corner in self._sprite_corners[members]:
                    painter.drawImage(corner, marker)
        return image

    def paint_markers(self, pen: Pen, colouring: Colouring, lit: Array | None) -> None:
        """What `image` shows, as shapes."""
        places = self._pixels(self._visible).T / self.density + (self.rect.left(), self.rect.top())
        for opacity, style, members in self._batches(colouring, lit):
            with pen.layer(opacity):
                for x, y in places[members].tolist():
                    paint_marker(pen, x, y, style, self._radius)

    @property
    def _radius(self) -> float:
        return 2.2 if self._count > 1200 or self.rect.width() < 260 else 2.8 if self._count > 250 else 3.4

    @cached_property
    def _sprite_corners(self) -> Array:
        """A QPoint for each visible point."""
        corners = self._pixels(self._visible).round() - sprite_side(self._radius, self.density) // 2
        return np.fromiter(map(QPoint, *corners.astype(int).tolist()), object)

    @cached_property
    def _dots(self) -> Dots:
        radius = self.density * (1.25 if self._count < 8_000 else 1.1)
        if self._count * reach_of(radius) ** 2 <= _MOST_ROUND_PIXELS:
            return Dots.round(self._pixels(self._visible), self._visible, self._shape, radius)
        cell = max(1, round(self.density * (1.4 if self._count < 80_000 else 1)))
        return Dots.square(self._points, self._gain, self._offset, self._shape, cell)

    def _batches(self, colouring: Colouring, lit: Array | None) -> Iterator[tuple[float, int, Ints]]:
        """The opacity, style and indices of visible markers that look alike, from back to front."""
        styles = colouring.styles(self._visible)
        is_lit = np.ones(len(styles), bool) if lit is None else lit[self._visible]
        for opacity, chosen in ((PALE, ~is_lit), (1, is_lit)):
            for style in np.unique(styles[chosen])[::-1].tolist():
                yield opacity, style, np.flatnonzero(chosen & (styles == style))
