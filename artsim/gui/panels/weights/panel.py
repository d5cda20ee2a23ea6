"""Both weight matrices, each with its colour scale."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from artsim.gui.painting.cell_layout import LONGEST_ROW, CellLayout
from artsim.gui.panels.weights.colour_scale import ColourScale
from artsim.gui.panels.weights.direction import BottomUp, TopDown
from artsim.gui.panels.weights.editing import is_at_start, offers_editing
from artsim.gui.panels.weights.starting import StartingWeights
from artsim.gui.panels.weights.story import TemplateHistory
from artsim.gui.panels.weights.view import WeightsView
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import STRETCH, Segments, button, column, label, row
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.shortcuts import with_modifier
from artsim.narration.weight_text import has_fractions

_MOST_TILES = 200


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
        self.starting = StartingWeights(session)
        self.starting.node_added.connect(self._edit_last_node)
        self._heading = QWidget()
        self._heading.setLayout(
            row(label("Weights", "title"), STRETCH, self.form, self.mode, spacing=2, margins=(4, 0, 12, 4))
        )
        self._pair = column(spacing=4)
        for direction, view in ((TopDown, self.top_down), (BottomUp, self.bottom_up)):
            self._pair.addLayout(column(ColourScale(session, direction), view, spacing=0, grow=view), 1)
        parts = self._heading, self._pair, self.story, self.starting
        self.setLayout(column(*parts, spacing=0, margins=(12, 8, 4, 8), grow=self._pair))
        self.mode.chosen.connect(lambda mode: session.change_view(weights_mode=mode))
        session.watch(self, ("weights_mode", "weights_form", "edits_weights", "data_mode"), self._refresh)
        session.moved.connect(self._refresh)
        session.edited.connect(self._refresh)
        self._refresh()

    @property
    def _other_form(self) -> str:
        return "Decimals" if self._session.view.weights_form == "Fractions" else "Fractions"

    def _swap_form(self) -> None:
        self._session.change_view(weights_form=self._other_form)

    def _edit_last_node(self) -> None:
        self.top_down.editor.open(self._session.experiment.model.given_count - 1, 0)

    def _refresh(self) -> None:
        frame = self._session.frame
        self.form.setText(f"Show {self._other_form.lower()}")
        cell_layout = CellLayout.of(frame.data).coded_by(frame.model)
        chosen = self._session.view.weights_mode
        as_matrix = (
            cell_layout.components <= LONGEST_ROW
            or cell_layout.is_row
            or frame.run.network.count > _MOST_TILES
        )
        self.mode.buttons[chosen or ("Matrix" if as_matrix else "Tiles")].setChecked(True)
        self.form.setVisible(has_fractions(frame.model) and self.mode.current == "Matrix")
        is_offered = self._with_heading and offers_editing(self._session)
        is_editable = is_offered and is_at_start(self._session) and self.mode.current == "Matrix"
        for view in (self.top_down, self.bottom_up):
            view.show_tiles(self.mode.current == "Tiles")
            view.is_editable = is_editable
        width, height = self.width() / self._session.zoom, self.height() / self._session.zoom
        self.starting.setVisible(is_offered and height >= 300)
        self.starting.show_state(is_editable, has_room=height >= 440)
        has_story = not cell_layout.is_row and not is_editable and height >= 470 + 40 * is_offered
        self.story.setVisible(self._with_heading and has_story)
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
