"""A QPainter that draws text, boxes and lines crisply and quickly."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Self

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QPen,
    QPolygonF,
)

from artsim.gui.painting.image_cache import image_cache
from artsim.gui.painting.images import blank_image
from artsim.gui.painting.lettering import LEFT, font, text_width
from artsim.gui.painting.rects import inset, square
from artsim.gui.painting.theme import Theme

_LARGE = 24
_MOST_DASHED_EDGES = 16
_NO_BRUSH = QBrush()
_NO_LINE = QPen(Qt.PenStyle.NoPen)


@lru_cache(maxsize=1024)
def _line(rgba: int, width: float, dash: bool) -> QPen:
    line = QPen(QColor.fromRgba(rgba), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
    if dash:
        line.setDashPattern([4 / width, 3 / width])
    return line


def _nearest(pixels: float) -> float:
    """Not `round`: it takes both 1.5 and 2.5 to 2, and a line between them would vanish."""
    return (pixels + 0.5) // 1


class Strokes:
    def __init__(
        self, painter: QPainter, theme: Theme, colour_index: Callable[[int], int] = lambda j: j
    ) -> None:
        self.painter = painter
        self.colour_index = colour_index
        self.theme = theme
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.density = painter.deviceTransform().m11()  # device pixels to a unit
        self.is_vector = (engine := painter.paintEngine()).type() != engine.Type.Raster

    def snap(self, length: float) -> float:
        return _nearest(length * self.density) / self.density

    def snapped(self, rect: QRectF, margin: float = 0) -> QRectF:
        """On whole pixels, and then smaller by a margin all round."""
        k = self.density
        left, top = _nearest(rect.left() * k), _nearest(rect.top() * k)
        right, bottom = _nearest(rect.right() * k), _nearest(rect.bottom() * k)
        width, height = (right - left) / k - 2 * margin, (bottom - top) / k - 2 * margin
        return QRectF(left / k + margin, top / k + margin, width, height)

    def _crisp(self, width: float) -> float:
        return max(1, int(width * self.density + 0.3)) / self.density

    @contextmanager
    def layer(self, opacity: float = 1, clip: QRectF | None = None) -> Iterator[None]:
        self.painter.save()
        self.painter.setOpacity(self.painter.opacity() * opacity)
        if clip is not None:
            self.painter.setClipRect(clip, Qt.ClipOperation.IntersectClip)
        try:
            yield
        finally:
            self.painter.restore()

    def cached_image(self, rect: QRectF, key: Hashable, paint: Callable[[Self], object]) -> None:
        """Draw what `paint` draws within `rect`, from an image that is cached under `key`."""
        if self.is_vector:
            paint(self)
            return
        rect = self.snapped(rect)
        self.painter.drawImage(rect, self._image(rect, key, paint))

    def stamp(
        self, places: Sequence[Sequence[float]], side: float, key: Hashable, paint: Callable[[Self], object]
    ) -> None:
        """Draw at each place what `paint` draws in a square around the origin."""
        if self.is_vector:
            for x, y in places:
                with self.layer():
                    self.painter.translate(x, y)
                    paint(self)
            return
        rect = self.snapped(square(0, 0, side))
        image = self._image(rect, key, paint)
        for x, y in places:
            self.painter.drawImage(rect.translated(self.snap(x), self.snap(y)), image)

    def _image(self, rect: QRectF, key: Hashable, paint: Callable[[Self], object]) -> QImage:
        width, height = (max(1, round(side * self.density)) for side in (rect.width(), rect.height()))

        def make() -> QImage:
            image = blank_image(width, height)
            with QPainter(image) as painter:
                painter.scale(self.density, self.density)
                painter.translate(-rect.topLeft())
                paint(type(self)(painter, self.theme, self.colour_index))
            return image

        return image_cache.get((key, width, height, self.density, self.theme), make)

    def _use(
        self, fill: QColor | QBrush | None, line: QColor | None, width: float = 1, dash: bool = False
    ) -> None:
        self.painter.setBrush(_NO_BRUSH if fill is None else fill)
        self.painter.setPen(_NO_LINE if line is None else _line(line.rgba(), width, dash))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int = 12,
        colour: QColor | None = None,
        bold: bool = False,
        anchor: float = LEFT,
        room: float | None = None,
    ) -> float:
        """Plain text, centred on y and cut to `room`. Returns where it ends."""
        if not text:
            return x
        if room is not None and text_width(text, size, bold) > room:
            text = QFontMetricsF(font(size, bold)).elidedText(text, Qt.TextElideMode.ElideRight, room)
        width = text_width(text, size, bold)
        self.painter.setFont(font(size, bold))
        self.painter.setPen(colour or self.theme.ink)
        self.painter.drawText(QPointF(x - anchor * width, self.snap(y + size * 0.36)), text)
        return x + (1 - anchor) * width

    def paragraph(
        self, rect: QRectF, text: str, size: int, colour: QColor | None = None, bold: bool = False
    ) -> None:
        """Plain text, wrapped, and made smaller if that is what it takes to fit."""
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
        while (
            size > 11
            and QFontMetricsF(font(size, bold)).boundingRect(rect, flags, text).height() > rect.height() + 2
        ):
            size -= 1
        self.painter.setFont(font(size, bold))
        self.painter.setPen(colour or self.theme.ink)
        self.painter.drawText(inset(rect, 0, -2), flags, text)

    def box(
        self,
        rect: QRectF,
        fill: QColor | QBrush | None = None,
        line: QColor | None = None,
        radius: float = 0,
        width: float = 1,
        dash: bool = False,
    ) -> None:
        """The line lies inside the rectangle, on whole pixels."""
        width = 0 if line is None else self._crisp(width)
        self._use(fill, line, width, dash)
        self.painter.drawRoundedRect(self.snapped(rect, width / 2), radius, radius)

    def smooth_image(self, rect: QRectF, image: QImage) -> None:
        with self.layer():
            self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self.painter.drawImage(rect, image)

    def hatch(self, rect: QRectF, colour: QColor) -> None:
        height = rect.height()
        starts = range(-int(rect.height()), int(rect.width()), 6)
        left, top = rect.left(), rect.top()
        with self.layer(clip=rect):
            self._use(None, colour, 1 / self.density)
            self.painter.drawLines([QLineF(left + x, top + height, left + x + height, top) for x in starts])

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: QColor | None = None,
        line: QColor | None = None,
        width: float = 1,
        dash: bool = False,
    ) -> None:
        self._use(fill, line, width, dash)
        self.painter.drawEllipse(QPointF(x, y), radius, radius)

    def polygon(
        self,
        points: Sequence[Sequence[float]],
        fill: QColor | None = None,
        line: QColor | None = None,
        width: float = 1,
        dash: bool = False,
    ) -> None:
        corners = [QPointF(x, y) for x, y in points]
        shape = QPolygonF(corners)
        if not line or self.is_vector or shape.boundingRect().width() < _LARGE:
            self._use(fill, line, width, dash)
            self.painter.drawPolygon(shape)
            return
        if fill:  # under its outline a fill needs no smooth edge, which is slow
            self._use(fill, None)
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            self.painter.drawPolygon(shape)
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._trace([*corners, corners[0]], line, width, dash)

    def stroke(
        self, points: Sequence[Sequence[float]], colour: QColor, width: float = 1.5, dash: bool = False
    ) -> None:
        self._trace([QPointF(x, y) for x, y in points], colour, width, dash)

    def _trace(self, points: list[QPointF], colour: QColor, width: float, dash: bool) -> None:
        """Qt rasterises separate lines up to forty times as fast as a path. Dashes would restart on each."""
        self._use(None, colour, width, dash)
        if self.is_vector or len(points) < 2 or (dash and len(points) > _MOST_DASHED_EDGES):
            self.painter.drawPolyline(points)
            return
        if not dash:
            self.painter.setPen(QPen(colour, width))  # its square caps close the corners
        self.painter.drawLines(list(map(QLineF, points, points[1:])))

    def cross(self, x: float, y: float, size: float, colour: QColor, width: float = 1.8) -> None:
        r = size / 2
        self._use(None, colour, width)
        self.painter.drawLines([QLineF(x - r, y - r, x + r, y + r), QLineF(x - r, y + r, x + r, y - r)])
