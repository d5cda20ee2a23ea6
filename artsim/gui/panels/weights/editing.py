"""Typing over the starting weights, in the matrix itself."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRectF

from artsim.core.given import WeightRows
from artsim.core.numbers import exact
from artsim.files.typed.weights import read_typed, with_matrix, with_typed
from artsim.gui.state.session import Session
from artsim.gui.widgets.cell_field import CellField
from artsim.sim.given_weights import starting_weights, why_fixed
from artsim.sim.typed_edits import has_width

if TYPE_CHECKING:
    from artsim.gui.panels.weights.view import WeightsView


def offers_editing(session: Session) -> bool:
    """The first screen does not: only a typed problem, a run with given weights, or the menu's entry."""
    view = session.view
    is_wanted = view.edits_weights or view.data_mode == "Table" or session.experiment.given is not None
    return is_wanted and not view.is_figure and not view.lecture


def is_at_start(session: Session) -> bool:
    """Whether the weights on show are still those that the run starts from."""
    return session.frame.done == 0 and not session.bookmark.at_end


class WeightEditor(QObject):
    def __init__(self, view: "WeightsView", bottom_up: bool) -> None:
        super().__init__(view)
        self._view = view
        self._session = view.session
        self._bottom_up = bottom_up
        self._cell = 0, 0
        self._typed = 1  # how many weights the field last took
        self.field = CellField(view)
        self.field.kept.connect(self._move_on)
        self.field.refused.connect(self._session.show_error)
        self._session.edited.connect(self.field.shut)
        self._session.moved.connect(self._follow_run)
        view.bar.actionTriggered.connect(self.field.clearFocus)

    def _follow_run(self) -> None:
        if not is_at_start(self._session):
            self.field.shut()

    def open(self, j: int, i: int) -> None:
        session = self._session
        experiment = session.experiment
        rows = starting_weights(experiment)[self._bottom_up]
        if not has_width(experiment):
            session.tell("Type a row first: it sets how many weights a node has.")
        elif reason := why_fixed(experiment.model, self._bottom_up, unused=False):
            session.tell(reason)
        elif cell := self._view.reveal(j, i):
            self._cell = j, i
            self._typed = 1
            pixels = QRectF(cell.topLeft() * session.zoom, cell.size() * session.zoom).toRect()
            text = exact(float(f"{rows[j, i]:.6g}")) if j < len(rows) else ""
            self.field.open_at(pixels, text, partial(self._take, j, i))

    def _take(self, j: int, i: int, text: str) -> None:
        experiment = self._session.experiment
        typed = read_typed(text, experiment)
        if isinstance(typed, WeightRows):
            self._typed = 0
            edited = with_matrix(experiment, self._bottom_up, typed)
        else:
            self._typed = len(typed)
            edited = with_typed(experiment, self._bottom_up, j, i, typed)
        self._session.edit("Give Weights", lambda _: edited)

    def _move_on(self, step: int) -> None:
        """Tab goes to the next cell. After a whole row, so does Enter, to the next row."""
        model = self._session.experiment.model
        n = model.components
        j, i = self._cell
        if self._typed == n > 1:
            i, step = 0, n
        j, i = divmod(j * n + i + step, n)
        if step and 0 <= j < min(model.given_count + 1, model.rules().capacity):
            self.open(j, i)
