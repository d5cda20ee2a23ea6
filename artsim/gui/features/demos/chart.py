"""A small chart's axes."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QRectF

from artsim.gui.painting.lettering import CENTRE, RIGHT
from artsim.gui.painting.pen import Pen, Point
from artsim.gui.painting.rects import clamp

Ticks = Mapping[float, str]  # the lowest and the highest are the ends of the axis

VIGILANCE_TICKS: Ticks = {0: "0", 0.5: "vigilance ρ", 1: "1"}
PERCENT_TICKS: Ticks = {0: "0%", 0.5: "50%", 1: "100%"}


class Chart(NamedTuple):
    area: QRectF  # with the title and the labels
    x: Ticks
    y: Ticks

    @property
    def plot(self) -> QRectF:
        return self.area.adjusted(36, 28, -6, -18)

    def at(self, x: float, y: float) -> Point:
        across, up = (
            clamp((value - min(ticks)) / (max(ticks) - min(ticks)), 0, 1)
            for value, ticks in ((x, self.x), (y, self.y))
        )
        return self.plot.left() + across * self.plot.width(), self.plot.bottom() - up * self.plot.height()

    def paint(self, pen: Pen, title: str, remark: str = "") -> None:
        plot, theme = self.plot, pen.theme
        pen.heading(self.area.left(), self.area.top() + 8, title, remark, self.area.right())
        for value, text in self.y.items():
            _, y = self.at(0, value)
            pen.box(QRectF(plot.left(), y, plot.width(), 1), theme.hairline)
            pen.text(plot.left() - 6, y, text, 11, theme.muted, anchor=RIGHT)
        for value, text in self.x.items():
            pen.text(self.at(value, 0)[0], plot.bottom() + 12, text, 11, theme.muted, anchor=CENTRE)
