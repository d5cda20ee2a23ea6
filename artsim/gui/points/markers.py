"""The points: shaped markers while they are few, and one pixel image when they are many."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from artsim.core.arrays import Array, Floats, Ints
from artsim.gui.drawing.pen import Pen
from artsim.gui.drawing.pictures import image_of
from artsim.gui.drawing.theme import Theme, mix
from artsim.sim.run import UNSEEN

MOST_MARKERS = 2500
_STYLES = 64  # 8 colours by 8 shapes. After them come "not presented" and "no category".
_NOT_PRESENTED, _NO_CATEGORY = _STYLES, _STYLES + 1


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
    return np.where(
        labels >= 0, labels & (_STYLES - 1), np.where(labels == UNSEEN, _NOT_PRESENTED, _NO_CATEGORY)
    )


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
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(density, density)
        label = {_NOT_PRESENTED: UNSEEN, _NO_CATEGORY: -1}.get(style, style)
        paint_marker(Pen(painter, theme), side / density / 2, side / density / 2, label, radius)
    return image


class PointLayer:
    """The points in one view, ready to be drawn with any labels."""

    def __init__(self, places: Floats, rect: QRectF, density: float) -> None:
        self.rect, self.density = rect, density
        self._shape = max(1, round(rect.height() * density)), max(1, round(rect.width() * density))
        x, y = (places[:, 0] - rect.left()) * density, (places[:, 1] - rect.top()) * density
        self.visible = np.flatnonzero((x >= 0) & (x < self._shape[1]) & (y >= 0) & (y < self._shape[0]))
        self._x, self._y = x[self.visible], y[self.visible]
        self._dot = max(
            1, round(density * (3 if len(self.visible) < 8_000 else 2 if len(self.visible) < 80_000 else 1))
        )
        if len(self.visible) > MOST_MARKERS:  # one point stands for all that share its dot
            self._dots = tuple(-(-side // self._dot) for side in self._shape)
            owner = np.full(self._dots[0] * self._dots[1], -1)
            owner[(self._y / self._dot).astype(int) * self._dots[1] + (self._x / self._dot).astype(int)] = (
                self.visible
            )
            self._filled = np.flatnonzero(owner >= 0)
            self._owners = owner[self._filled]

    def nearest(self, point: QPointF, reach: float) -> int | None:
        near = self.within(point, reach)
        return int(near[0]) if len(near) else None

    def within(self, point: QPointF, reach: float) -> Ints:
        """The points in reach, nearest first."""
        at, reach = (point - self.rect.topLeft()) * self.density, reach * self.density
        column = np.flatnonzero(np.abs(self._x - at.x()) <= reach)
        distances = np.hypot(self._x[column] - at.x(), self._y[column] - at.y())
        near = np.flatnonzero(distances <= reach)
        return self.visible[column[near[np.argsort(distances[near])]]]

    def image(self, theme: Theme, labels: Ints, members: Array | None) -> QImage:
        """Given the members of one category, it pales the rest."""
        return (self._as_pixels if len(self.visible) > MOST_MARKERS else self._as_markers)(
            theme, labels, members
        )

    def _as_markers(self, theme: Theme, labels: Ints, members: Array | None) -> QImage:
        image = QImage(self._shape[1], self._shape[0], QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        shown = labels[self.visible]
        radius = 2.2 if len(shown) > 1200 or self.rect.width() < 260 else 2.8 if len(shown) > 400 else 3.4
        styles, is_lit = (
            _styles(shown),
            np.ones(len(shown), bool) if members is None else members[self.visible],
        )
        with QPainter(image) as painter:
            for opacity, chosen in ((0.25, ~is_lit), (1, is_lit)):
                painter.setOpacity(opacity)
                for style in np.unique(styles[chosen])[::-1].tolist():
                    sprite, alike = _sprite(theme, style, radius, self.density), chosen & (styles == style)
                    corners = np.column_stack([self._x[alike], self._y[alike]]).round() - sprite.width() // 2
                    for x, y in corners.astype(int).tolist():
                        painter.drawImage(x, y, sprite)
        return image

    def _as_pixels(self, theme: Theme, labels: Ints, members: Array | None) -> QImage:
        def table(colours: list[QColor]) -> Array:
            return np.array([colour.rgba() for colour in colours], np.uint32)

        colours = [*map(theme.category, range(_STYLES)), theme.idle_wire, theme.muted]
        shown = labels[self._owners]
        argb = table(colours)[_styles(shown)]
        if members is not None:
            argb = np.where(
                members[self._owners],
                argb,
                table([mix(theme.window, c, 0.25) for c in colours])[_styles(shown)],
            )
        pixels = np.zeros(self._dots[0] * self._dots[1], np.uint32)
        pixels[self._filled] = argb
        image = image_of(pixels.reshape(self._dots))
        return image.scaled(image.size() * self._dot)
