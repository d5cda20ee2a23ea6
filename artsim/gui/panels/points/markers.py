"""The points: shaped markers while they are few, and one pixel image when they are many."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter

from artsim.core.arrays import Array, Floats, Ints
from artsim.gui.painting.images import blank_image
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.theme import Theme, mix
from artsim.gui.panels.points.plane import Plane
from artsim.sim.run import UNSEEN

MOST_MARKERS = 2500
BLOCK = 1 << 14  # points whose intermediate values stay in the processor's cache
_STYLES = 64  # 8 colours by 8 shapes. After them come "not presented" and "no category".
_NOT_PRESENTED = _STYLES
_NO_CATEGORY = _STYLES + 1


def _regular(corners: int, radius: float, turn: float = 0, inner: float = 1) -> Floats:
    angles = (np.arange(corners) / corners + turn) * 2 * math.pi
    radii = np.where(np.arange(corners) % 2, inner, 1) * radius
    return np.column_stack([np.sin(angles) * radii, -np.cos(angles) * radii])


# Circle, square, triangle, diamond, triangle down, star, pentagon, hexagon: of about equal area.
_SHAPES = (
    *(_regular(20, 1), _regular(4, 1.25, 1 / 8), _regular(3, 1.4), _regular(4, 1.3)),
    *(_regular(3, 1.4, 1 / 2), _regular(10, 1.5, inner=0.5), _regular(5, 1.15), _regular(6, 1.1)),
)


def _styles(labels: Ints) -> Ints:
    """A table is quicker than np.where. Negative labels count from its end."""
    table = np.append(np.arange(labels.max(initial=0) + 1) % _STYLES, np.full(-UNSEEN, _NO_CATEGORY))
    table[UNSEEN] = _NOT_PRESENTED
    return table.take(labels)


def _label(style: int) -> int:
    return {_NOT_PRESENTED: UNSEEN, _NO_CATEGORY: -1}.get(style, style)


def paint_marker(pen: Pen, x: float, y: float, label: int, radius: float) -> None:
    theme = pen.theme
    if label >= 0:
        shape = _SHAPES[(label + label // 8) % 8]  # when the colours repeat, the shapes shift by one
        pen.polygon((shape * (radius + 0.4) + (x, y)).tolist(), theme.category(label), theme.window, 0.7)
    elif label == UNSEEN:
        pen.circle(x, y, radius * 0.75, theme.window, theme.idle_bar)
    else:
        pen.cross(x, y, radius * 1.7, theme.muted, 1.4)


@lru_cache(maxsize=512)
def _sprite(theme: Theme, style: int, radius: float, density: float) -> QImage:
    side = math.ceil(radius * 2.2 * density) * 2
    image = blank_image(side, side)
    with QPainter(image) as painter:
        painter.scale(density, density)
        paint_marker(Pen(painter, theme), side / density / 2, side / density / 2, _label(style), radius)
    return image


class PointLayer:
    """The points in one view, ready to be drawn with any labels."""

    def __init__(self, points: Floats, plane: Plane, density: float) -> None:
        """`points` is two rows of coordinates in the unit square."""
        self.rect = plane.rect
        self.density = density
        self._points = points
        self._shape = max(1, round(self.rect.height() * density)), max(1, round(self.rect.width() * density))
        self._gain = np.array(plane.size)[:, None] * density
        self._offset = (np.array(plane.origin) - (self.rect.left(), self.rect.top()))[:, None] * density
        is_visible = self._between(np.zeros((2, 1)), np.array(self._shape[::-1])[:, None])
        count = int(np.count_nonzero(is_visible))
        self._dot = max(1, round(density * (3 if count < 8_000 else 2 if count < 80_000 else 1)))
        self.has_markers = count <= MOST_MARKERS
        if self.has_markers:
            self.visible = np.flatnonzero(is_visible)
            self._x, self._y = points[:, self.visible] * self._gain + self._offset
        else:
            self._choose_point_per_dot()

    def _between(self, low: Array, high: Array) -> Array:
        """Which points lie between two corners, given in pixels."""
        (left, right), (bottom, top) = np.sort((np.hstack([low, high]) - self._offset) / self._gain).tolist()
        x, y = self._points
        return np.asarray((x >= left) & (x < right) & (y >= bottom) & (y < top))

    def _choose_point_per_dot(self) -> None:
        """Keep one point for each dot. Points out of view go to a border, which is then cut off."""
        rows, columns = self._dots = tuple(-(-side // self._dot) for side in self._shape)
        owner = np.full((rows + 2) * (columns + 2), -1, np.int32)
        limits = np.array([[columns + 1], [rows + 1]])
        for start in range(0, self._points.shape[1], BLOCK):
            places = self._points[:, start : start + BLOCK] * (self._gain / self._dot)
            places += self._offset / self._dot + 1
            x, y = np.clip(places, 0, limits, out=places).astype(np.int32)
            owner[y * (columns + 2) + x] = np.arange(start, start + len(x), dtype=np.int32)
        owner = owner.reshape(rows + 2, -1)[1:-1, 1:-1].ravel()
        self._filled = np.flatnonzero(owner >= 0)
        self._owners = owner.take(self._filled)

    def nearest(self, point: QPointF, reach: float) -> int | None:
        near = self.within(point, reach)
        return int(near[0]) if len(near) else None

    def within(self, point: QPointF, reach: float) -> Ints:
        """The points in reach, nearest first."""
        offset = point - self.rect.topLeft()
        reach = reach * self.density
        at = np.array([[offset.x()], [offset.y()]]) * self.density
        near = np.flatnonzero(self._between(at - reach, at + reach))
        distances = np.hypot(*(self._points[:, near] * self._gain + self._offset - at))
        return near[np.argsort(distances)[: np.count_nonzero(distances <= reach)]]

    def image(self, theme: Theme, labels: Ints, members: Array | None) -> QImage:
        """The points as an image. If `members` is given, the other points are paler."""
        return (self._as_markers if self.has_markers else self._as_pixels)(theme, labels, members)

    def paint_markers(self, pen: Pen, labels: Ints, members: Array | None) -> None:
        """What `image` shows, as shapes."""
        for opacity, style, places in self._batches(labels, members):
            with pen.layer(opacity):
                for x, y in (places / self.density + (self.rect.left(), self.rect.top())).tolist():
                    paint_marker(pen, x, y, _label(style), self._radius)

    @property
    def _radius(self) -> float:
        count = len(self.visible)
        return 2.2 if count > 1200 or self.rect.width() < 260 else 2.8 if count > 400 else 3.4

    def _batches(self, labels: Ints, members: Array | None) -> Iterator[tuple[float, int, Floats]]:
        """The opacity, style and pixels of markers that look alike, from the back to the front."""
        styles = _styles(labels[self.visible])
        is_lit = np.ones(len(styles), bool) if members is None else members[self.visible]
        for opacity, chosen in ((0.25, ~is_lit), (1, is_lit)):
            for style in np.unique(styles[chosen])[::-1].tolist():
                alike = chosen & (styles == style)
                yield opacity, style, np.column_stack([self._x[alike], self._y[alike]])

    def _as_markers(self, theme: Theme, labels: Ints, members: Array | None) -> QImage:
        image = blank_image(self._shape[1], self._shape[0])
        with QPainter(image) as painter:
            for opacity, style, places in self._batches(labels, members):
                painter.setOpacity(opacity)
                sprite = _sprite(theme, style, self._radius, self.density)
                for x, y in (places.round() - sprite.width() // 2).astype(int).tolist():
                    painter.drawImage(x, y, sprite)
        return image

    def _as_pixels(self, theme: Theme, labels: Ints, members: Array | None) -> QImage:
        def table(colours: list[QColor]) -> Array:
            return np.array([colour.rgba() for colour in colours], np.uint32)

        colours = [*map(theme.category, range(_STYLES)), theme.idle_wire, theme.muted]
        styles = _styles(labels.take(self._owners))
        argb = table(colours)
        if members is not None:
            argb = np.append(argb, table([mix(theme.window, colour, 0.25) for colour in colours]))
            styles = styles + len(colours) * ~members.take(self._owners)
        image = blank_image(self._dots[1], self._dots[0])
        np.frombuffer(image.bits(), np.uint32)[self._filled] = argb.take(styles)
        return image.scaled(image.size() * self._dot)
