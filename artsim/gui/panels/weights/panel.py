"""Both weight matrices, each with its colour scale."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QLinearGradient
from PySide6.QtWidgets import QBoxLayout, QWidget

from artsim.gui.painting.cell_layout import LONGEST_ROW, CellLayout
from artsim.gui.painting.lettering import RIGHT, first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.weights.direction import BottomUp, Direction, TopDown
from artsim.gui.panels.weights.story import TemplateHistory
from artsim.gui.panels.weights.view import WeightsView
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import STRETCH, Segments, button, column, label, row
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.panel import Panel
from artsim.gui.widgets.shortcuts import with_modifier
from artsim.narration.weight_text import has_fractions

_MOST_TILES = 200


class ColourScale(Panel):
    """A matrix's name and its colour scale."""

    def __init__(self, session: Session, direction: type[Direction]) -> None:
        super().__init__(session, f"{direction.title} scale", height=24)
        self._direction = direction

    def paint(self, pen: Pen, scene: Scene) -> None:
        direction = self._direction.of(scene, pen.theme, self.session.view)
        pen.cached_image(
            self.area, (direction.title, direction.legend, direction.top), partial(self._write, direction)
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
        pen.text(
            end, y, first_fitting(bar.left() - 18 - end, direction.legend.remark), colour=pen.theme.muted
        )


class WeightsPanel(ErrorGuarded, QWidget):
    def __init__(self, session: Session, with_heading: bool = True) -> None:
        super().__init__()
        self._session = session
        self._with_heading = with_heading
        self.mode = Segments(
            {
                "Tiles": "Each category's weights in the shape of the input",
                "Matrix": f"A row per category. {with_modifier('Ctrl', 'wheel')} zooms.",
            }
        )
        self.form = button(
            "", "How the bottom-up weights are written, here and in the report", self._swap_form, "link"
        )
        self.top_down = WeightsView(session, TopDown)
        self.bottom_up = WeightsView(session, BottomUp)
        self.story = TemplateHistory(session)
        self._heading = QWidget()
        self._heading.setLayout(
            row(label("Weights", "title"), STRETCH, self.form, self.mode, spacing=2, margins=(4, 0, 12, 4))
        )
        self._pair = column(spacing=4)
        for direction, view in ((TopDown, self.top_down), (BottomUp, self.bottom_up)):
            self._pair.addLayout(column(ColourScale(session, direction), view, spacing=0, grow=view), 1)
        self.setLayout(
            column(self._heading, self._pair, self.story, spacing=0, margins=(12, 8, 4, 8), grow=self._pair)
        )
        self.mode.chosen.connect(lambda mode: session.change_view(weights_mode=mode))
        session.watch(self, ("weights_mode", "weights_form"), self._refresh)
        session.moved.connect(self._refresh)
        self._refresh()

    @property
    def _other_form(self) -> str:
        return "Decimals" if self._session.view.weights_form == "Fractions" else "Fractions"

    def _swap_form(self) -> None:
        self._session.change_view(weights_form=self._other_form)

    def _refresh(self) -> None:
        frame = self._session.frame
        self.form.setText(f"Show {self._other_form.lower()}")
        self.form.setVisible(has_fractions(frame.model))
        cell_layout = CellLayout.of(frame.data).coded_by(frame.model)
        chosen = self._session.view.weights_mode
        as_matrix = (
            cell_layout.components <= LONGEST_ROW
            or cell_layout.is_row
            or frame.run.network.count > _MOST_TILES
        )
        self.mode.buttons[chosen or ("Matrix" if as_matrix else "Tiles")].setChecked(True)
        for view in (self.top_down, self.bottom_up):
            view.show_tiles(self.mode.current == "Tiles")
        width, height = self.width() / self._session.zoom, self.height() / self._session.zoom
        self.story.setVisible(self._with_heading and not cell_layout.is_row and height >= 470)
        # Side by side, each matrix has twice the rows in view.
        is_side_by_side = height < 340 and width >= (
            340 if self.mode.current == "Matrix" and cell_layout.components <= 4 else 640
        )
        # A low panel needs the room, but the switch must not vanish under the click that used it.
        self._heading.setVisible(self._with_heading and (is_side_by_side or bool(chosen) or height >= 260))
        self._pair.setDirection(
            QBoxLayout.Direction.LeftToRight if is_side_by_side else QBoxLayout.Direction.TopToBottom
        )

    def resizeEvent(self, event: object) -> None:
        self._refresh()
