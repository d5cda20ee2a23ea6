"""The signs that all panels share: verdicts, category badges and wires."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import (
    QColor,
    QPainterPath,
    QPolygonF,
)

from artsim.gui.painting.lettering import CENTRE, LEFT, first_fitting, text_width
from artsim.gui.painting.rects import inset
from artsim.gui.painting.strokes import Strokes
from artsim.gui.painting.theme import legible_on

Point = tuple[float, float]


class Pen(Strokes):
    def category(self, j: int) -> QColor:
        return self.theme.category(self.colour_index(j))

    def heading(self, x: float, y: float, title: str, remark: str, right: float, size: int = 14) -> None:
        end = self.text(x, y, title, size, bold=True) + 8
        self.text(end, y, first_fitting(right - end, remark), colour=self.theme.muted)

    def highlight_cell(self, cell: QRectF) -> None:
        self.box(inset(cell, -3), None, self.theme.window, 4, width=4)
        self.box(inset(cell, -2), None, self.theme.ink, 3, width=2)

    def plus(self, x: float, y: float, size: float, colour: QColor) -> None:
        self.box(QRectF(x - size / 2, y - 0.75, size, 1.5), colour)
        self.box(QRectF(x - 0.75, y - size / 2, 1.5, size), colour)

    def sign(self, x: float, y: float, size: float, passed: bool, colour: QColor | None = None) -> None:
        """A tick or a cross, so that a verdict does not depend on colour alone."""
        colour = colour or self.theme.verdict(passed)
        r = size / 2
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
        """A category's number on its colour. Only the number is unique."""
        label = str(j + 1)
        text_size = max(11, round(size * 0.6))
        width = max(size, text_width(label, text_size, True) + size * 0.3)
        rect = self.snapped(QRectF(x - width / 2, y - size / 2, width, size))
        theme = self.theme

        def paint(pen: Pen) -> None:
            fill = self.category(j) if committed else theme.window
            pen.box(rect, fill, None if committed else theme.muted, size / 2, dash=True)
            colour = legible_on(fill) if committed else theme.muted
            pen.text(rect.center().x(), rect.center().y(), label, text_size, colour, True, CENTRE)

        self.cached_image(rect, ("badge", j, self.colour_index(j), committed, text_size), paint)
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
        tip = corners[-1]
        last = QLineF(corners[-2], corners[-1]).unitVector()
        ahead = QPointF(last.dx(), last.dy())
        across = QPointF(-last.dy(), last.dx())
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
            back = tip - ahead * (6 + width)
            half = across * (3 + width * 0.75)
            self.painter.drawPolygon(QPolygonF([tip, back + half, back - half]))
        else:
            self.painter.drawEllipse(tip - ahead * 3.5, 2.5 + width * 0.7, 2.5 + width * 0.7)
        if 0 < pulse < 1:
            self.painter.drawEllipse(path.pointAtPercent(pulse), 4.5, 4.5)
