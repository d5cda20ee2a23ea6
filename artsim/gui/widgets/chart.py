"""The chart widget. pyqtgraph draws the axes, and each panel paints its data between them."""

from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent

from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.theme import faded
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import Panel

AXIS_WIDTH = 48  # with a title
AXIS_HEIGHT = 29


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...] = ()  # values with their labels. Without any, pyqtgraph chooses.
    is_logarithmic: bool = False

    @classmethod
    def divided(cls, title: str, low: float, high: float, style: str = "g", parts: int = 2) -> "Axis":
        """With evenly spaced ticks from end to end. `style` is their format, such as ".0%"."""
        values = np.linspace(low, high, parts + 1).tolist()
        return cls(title, low, high, tuple((value, format(value, style)) for value in values))

    def scaled(self, value: Any) -> Any:
        return np.log1p(value - self.low) if self.is_logarithmic else value

    def share(self, value: Any) -> Any:
        """0 at the low end and 1 at the high end, for a number or an array."""
        start = self.scaled(self.low)
        return (self.scaled(value) - start) / ((self.scaled(self.high) - start) or 1)


class Chart(NamedTuple):
    plot: QRectF  # the axes lie outside it
    x: Axis
    y: Axis

    def x_of(self, value: Any) -> Any:
        return self.plot.left() + self.x.share(value) * self.plot.width()

    def y_of(self, value: Any) -> Any:
        return self.plot.bottom() - self.y.share(value) * self.plot.height()

    def at(self, x: float, y: float) -> tuple[float, float]:
        """Where a point is drawn. One that is out of range goes on the edge."""
        return self.x_of(clamp(x, self.x.low, self.x.high)), self.y_of(clamp(y, self.y.low, self.y.high))

    def value_at(self, x: float) -> float:
        share = clamp((x - self.plot.left()) / self.plot.width(), 0, 1)
        return self.x.low + share * (self.x.high - self.x.low)

    def paint_cursor(self, pen: Pen, x: float) -> None:
        """An upright line at a value of the horizontal axis."""
        pen.box(QRectF(self.x_of(x) - 0.5, self.plot.top() - 3, 1, self.plot.height() + 3), pen.theme.ink)

    def paint(self, pen: Pen, left: float = AXIS_WIDTH, below: float = AXIS_HEIGHT) -> None:
        """The grid and the axes, in the room given to each. An axis without room is left out."""
        from artsim.gui.widgets.chart_axis import paint_axis  # pyqtgraph is slow to import

        plot = self.plot
        if plot.isEmpty():
            return
        for value, _ in self.y.ticks:
            pen.box(
                QRectF(plot.left(), self.y_of(value) - 0.5, plot.width(), 1), faded(pen.theme.hairline, 0.7)
            )
        if left:
            paint_axis(pen, self.y, "left", QRectF(plot.left() - left, plot.top(), left, plot.height()))
        if below:
            paint_axis(pen, self.x, "bottom", QRectF(plot.left(), plot.bottom(), plot.width(), below))


class ChartPanel(Panel):
    """A panel that paints charts. A click or a drag on one of `charts` calls `drag_to`."""

    def __init__(self, session: Session, name: str, has_links: bool = False) -> None:
        super().__init__(session, name, has_links=has_links)
        self.charts: list[Chart] = []
        self._drag: object = None

    def drag_to(self, x: float, drag: object) -> None:
        """`x` is a value on the horizontal axis. `drag` is the same object until the button is released."""

    def is_on_chart(self, event: QMouseEvent) -> bool:
        return bool(self.charts)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.is_on_chart(event):
            self._drag = object()
            self.mouseMoveEvent(event)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self.drag_to(self.charts[0].value_at(self.place(event).x()), self._drag)
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None
