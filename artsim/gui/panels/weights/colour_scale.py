"""The line over a weight matrix."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QLinearGradient

from artsim.gui.painting.lettering import CENTRE, RIGHT, first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.weights.direction import Direction
from artsim.gui.panels.weights.view import WeightsView
from artsim.gui.state.session import Session
from artsim.gui.widgets.panel import Panel


class ColourScale(Panel):
    """A matrix's name and its colour scale."""

    def __init__(self, session: Session, direction: type[Direction]) -> None:
        super().__init__(session, f"{direction.title} scale", height=24)
        self._direction = direction

    def paint(self, pen: Pen, scene: Scene) -> None:
        direction = self._direction.of(scene, pen.theme, self.session.view)
        pen.cached_image(
            self.area,
            (direction.title, direction.legend, direction.top, direction.is_given),
            partial(self._write, direction),
        )
        scene.explain(self.area, direction.explanation)

    def _write(self, direction: Direction, pen: Pen) -> None:
        area = self.area
        y = area.center().y()
        right = area.right() - WeightsView.GUTTER
        top = f"{direction.top:,.6g}"
        pen.text(right, y, top, 11, pen.theme.muted, anchor=RIGHT)
        length = 56 if area.width() > 230 else 20
        bar = QRectF(right - text_width(top, 11) - length - 4, y - 3, length, 7)
        gradient = QLinearGradient(QPointF(bar.left(), y), QPointF(bar.right(), y))
        for k, stop in enumerate(direction.ramp.stops):
            gradient.setColorAt(k / (len(direction.ramp.stops) - 1), stop)
        pen.box(bar, QBrush(gradient), radius=2)
        pen.text(bar.left() - 4, y, "0", 11, pen.theme.muted, anchor=RIGHT)
        end = pen.text(4, y, f"{direction.title} {direction.legend.symbol}".strip(), 13, bold=True) + 8
        if direction.is_given:
            chip = QRectF(end, y - 9, text_width("given", 11, True) + 14, 18)
            pen.box(chip, pen.theme.panel, pen.theme.idle_wire, 9)
            pen.text(chip.center().x(), y, "given", 11, pen.theme.muted, True, CENTRE)
            return
        remark = first_fitting(bar.left() - 18 - end, direction.legend.remark)
        pen.text(end, y, remark, colour=pen.theme.muted)
