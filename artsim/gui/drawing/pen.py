"""A QPainter with the few strokes that all panels share."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
)

from artsim.gui.drawing.stamps import stamps
from artsim.gui.drawing.theme import FONT, Theme, legible_on

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
Point = tuple[float, float]

_LARGE, _MOST_DASHED_EDGES = 24, 16
_NO_BRUSH, _NO_LINE = QBrush(), QPen(Qt.PenStyle.NoPen)


@cache
def font(size: int, bold: bool = False) -> QFont:
    face = QFont(FONT)
    face.setPixelSize(size)
    face.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # widths then scale with the zoom
    face.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return face


@lru_cache(maxsize=8192)
def text_width(text: str, size: int = 12, bold: bool = False) -> float:
    return QFontMetricsF(font(size, bold)).horizontalAdvance(text)


@lru_cache(maxsize=1024)
def _line(rgba: int, width: float, dash: bool) -> QPen:
    line = QPen(QColor.fromRgba(rgba), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
    if dash:
        line.setDashPattern([4 / width, 3 / width])
    return line


def first_fitting(room: float, *texts: str, size: int = 12, bold: bool = False) -> str:
    return next((text for text in texts if text_width(text, size, bold) <= room), "")


def inset(rect: QRectF, dx: float, dy: float | None = None) -> QRectF:
    dy = dx if dy is None else dy
    return rect.adjusted(dx, dy, -dx, -dy)


def square(x: float, y: float, side: float) -> QRectF:
    return QRectF(x - side / 2, y - side / 2, side, side)


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))


def _nearest(pixels: float) -> float:
    """Not `round`: it takes both 1.5 and 2.5 to 2, and a line between them would vanish."""
    return (pixels + 0.5) // 1


class Pen:
    def __init__(self, painter: QPainter, theme: Theme, hue: Callable[[int], int] = lambda j: j) -> None:
        self.painter = painter
        self.hue = hue
        self.theme = theme
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.density = painter.deviceTransform().m11()  # device pixels to a unit
        self.is_vector = (engine := painter.paintEngine()).type() != engine.Type.Raster

    def category(self, j: int) -> QColor:
        return self.theme.category(self.hue(j))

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

    def stamp(self, rect: QRectF, key: Hashable, paint: Callable[["Pen"], object]) -> None:
        """What `paint` draws within `rect`, kept as an image for as long as `key` comes again."""
        if self.is_vector:
            paint(self)
            return
        rect = self.snapped(rect)
        width, height = (max(1, round(side * self.density)) for side in (rect.width(), rect.height()))

        def make() -> QImage:
            image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
            image.fill(0)
            with QPainter(image) as painter:
                painter.scale(self.density, self.density)
                painter.translate(-rect.topLeft())
                paint(Pen(painter, self.theme, self.hue))
            return image

        self.painter.drawImage(rect, stamps.get((key, width, height, self.density, self.theme), make))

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

    def heading(self, x: float, y: float, title: str, remark: str, right: float, size: int = 14) -> None:
        end = self.text(x, y, title, size, bold=True) + 8
        self.text(end, y, first_fitting(right - end, remark), colour=self.theme.muted)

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

    def point_out(self, cell: QRectF) -> None:
        self.box(inset(cell, -3), None, self.theme.window, 4, width=4)
        self.box(inset(cell, -2), None, self.theme.ink, 3, width=2)

    def hatch(self, rect: QRectF, colour: QColor) -> None:
        height, starts = rect.height(), range(-int(rect.height()), int(rect.width()), 6)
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

    def plus(self, x: float, y: float, size: float, colour: QColor) -> None:
        self.box(QRectF(x - size / 2, y - 0.75, size, 1.5), colour)
        self.box(QRectF(x - 0.75, y - size / 2, 1.5, size), colour)

    def sign(self, x: float, y: float, size: float, passed: bool, colour: QColor | None = None) -> None:
        """A tick or a cross: a verdict is never told by colour alone."""
        colour, r = colour or self.theme.verdict(passed), size / 2
        if passed:
            self.stroke(
                [(x - r * 1.2, y), (x - r * 0.4, y + r * 0.8), (x + r * 1.2, y - r * 0.9)], colour, size / 4.2
            )
        else:
            self.cross(x, y, size, colour, size / 4.2)

    def verdict(
        self,
        x: float,
        y: float,
        text: str,
        passed: bool,
        size: int,
        colour: QColor | None = None,
        anchor: float = LEFT,
    ) -> None:
        x -= anchor * (text_width(text, size, True) + size * 1.1)
        self.sign(x + size * 0.35, y, size * 0.62, passed, colour)
        self.text(x + size * 1.1, y, text, size, colour or self.theme.verdict(passed), bold=True)

    def badge(self, x: float, y: float, j: int, committed: bool = True, size: float = 20) -> QRectF:
        """A category's number, which is its identity: colours and shapes repeat."""
        label, text_size = str(j + 1), max(11, round(size * 0.6))
        width = max(size, text_width(label, text_size, True) + size * 0.3)
        rect, theme = self.snapped(QRectF(x - width / 2, y - size / 2, width, size)), self.theme

        def paint(pen: Pen) -> None:
            fill = self.category(j) if committed else theme.window
            pen.box(rect, fill, None if committed else theme.muted, size / 2, dash=True)
            colour = legible_on(fill) if committed else theme.muted
            pen.text(rect.center().x(), rect.center().y(), label, text_size, colour, True, CENTRE)

        self.stamp(rect, ("badge", j, self.hue(j), committed, text_size), paint)
        return rect

    def wire(
        self,
        points: Sequence[Point],
        colour: QColor,
        width: float = 1.5,
        inhibits: bool = False,
        silent: bool = False,
        pulse: float = 1,
    ) -> None:
        """An arrowhead excites, a dot inhibits, and a dashed wire is silent. A pulse runs from 0 to 1."""
        width = self._crisp(width)
        corners = [
            QPointF(self.snap(x - width / 2) + width / 2, self.snap(y - width / 2) + width / 2)
            for x, y in points
        ]
        tip, last = corners[-1], QLineF(corners[-2], corners[-1]).unitVector()
        ahead, across = QPointF(last.dx(), last.dy()), QPointF(-last.dy(), last.dx())
        path = QPainterPath(corners[0])
        for into, out in pairwise(QLineF(a, b) for a, b in pairwise(corners)):
            if radius := min(8, into.length() / 2, out.length() / 2):
                path.lineTo(into.pointAt(1 - radius / into.length()))
                path.quadTo(into.p2(), out.pointAt(radius / out.length()))
        path.lineTo(tip - ahead * 5)
        self._use(None, colour, width, silent)
        self.painter.drawPath(path)
        self._use(colour, None)
        if not inhibits:
            back, half = tip - ahead * (6 + width), across * (3 + width * 0.75)
            self.painter.drawPolygon(QPolygonF([tip, back + half, back - half]))
        else:
            self.painter.drawEllipse(tip - ahead * 3.5, 2.5 + width * 0.7, 2.5 + width * 0.7)
        if 0 < pulse < 1:
            self.painter.drawEllipse(path.pointAtPercent(pulse), 4.5, 4.5)
