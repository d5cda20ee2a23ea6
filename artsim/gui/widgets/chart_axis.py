"""One axis of a chart, laid out and drawn by pyqtgraph."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QCoreApplication, QPointF, QRectF
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QGraphicsScene

# After PySide6, or pyqtgraph might take another Qt binding.
import pyqtgraph as pg  # isort: skip

from artsim.gui.painting.lettering import font
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.theme import Theme

if TYPE_CHECKING:
    from artsim.gui.widgets.chart import Axis

_OVERHANG = 15  # how far a label may reach past an axis, except at its right end
_GAP = 5  # between two labels


class WholeLabelsAxis(pg.AxisItem):  # type: ignore[misc]
    """Moves a horizontal axis's outer labels inwards, where pyqtgraph would clip them or leave them out."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self.setStyle(maxTickLevel=0, hideOverlappingLabels=200)

    def generateDrawSpecs(self, painter: QPainter) -> Any:
        specs = super().generateDrawSpecs(painter)
        if specs is None or self.orientation != "bottom":
            return specs
        line, ticks, labels = specs
        kept = []
        free = -math.inf
        for rect, flags, text in sorted(labels, key=lambda label: label[0].left()):
            rect.moveLeft(clamp(rect.left(), -_OVERHANG, self.size().width() - rect.width()))
            if rect.left() >= free:
                kept.append((rect, flags, text))
                free = rect.right() + _GAP
        return line, ticks, kept


class _AxisItem(WholeLabelsAxis):
    def mapToDevice(self, point: QPointF) -> QPointF:
        """pyqtgraph would ask a view, and draws no ticks without one. Here the painter does the zooming."""
        return point

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [f"{value:,.10g}" for value in values]


@lru_cache(maxsize=32)
def _item(side: str, title: str, theme: Theme, _application: object) -> tuple[QGraphicsScene, pg.AxisItem]:
    """Charts share these, because making and styling one is slow. They end with their application."""
    item = _AxisItem(side)
    item.enableAutoSIPrefix(False)
    item.setStyle(
        tickFont=font(11),
        tickLength=3,
        tickTextOffset=2 if side == "left" else 0,
        tickAlpha=255,
    )
    item.label.setFont(font(11))
    item.setPen(QPen(theme.idle_wire, 1))  # pyqtgraph's own pens do not grow with the zoom
    item.setTextPen(theme.muted)
    item.setLabel(title)
    scene = QGraphicsScene()
    scene.addItem(item)
    return scene, item


def paint_axis(pen: Pen, axis: "Axis", side: str, rect: QRectF) -> None:
    """`rect` holds the ticks, their labels and the title. The image is kept until the axis changes."""
    is_left = side == "left"
    across = 1 if is_left else _OVERHANG
    along = _OVERHANG if is_left else 1
    bounds = rect.adjusted(-across, -along, across, along)

    def paint(pen: Pen) -> None:
        scene, item = _item(side, axis.title, pen.theme, QCoreApplication.instance())
        item.setRange(axis.scaled(axis.low), axis.scaled(axis.high))
        item.setTicks([[(axis.scaled(value), text) for value, text in axis.ticks]] if axis.ticks else None)
        (item.setWidth if is_left else item.setHeight)(rect.width() if is_left else rect.height())
        item.setGeometry(rect)
        item.resizeEvent()  # centres the title
        scene.render(pen.painter, bounds, bounds)

    pen.cached_image(bounds, (axis, side), paint)
