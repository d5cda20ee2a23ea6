"""Under the matrices: whether the run starts from given weights, and the ways to give them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from artsim.core.given import WeightRows
from artsim.files.typed.matrices import read_weights
from artsim.files.typed.weights import with_matrix
from artsim.gui.panels.weights.direction import BottomUp, TopDown
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.asking import ask_to_open
from artsim.gui.widgets.controls import STRETCH, button, column, label, row, rule
from artsim.gui.widgets.menus import add
from artsim.sim import navigation
from artsim.sim.given_weights import continued, why_fixed, with_category, without_category, without_given

_FILES = "*.csv", "*.tsv", "*.txt", "*.dat", "*.npy"
_HOW = "Click a cell and type 0.67, 2/3 or a whole row, then Enter."
_UNUSED = "One number on the dashed row sets every unused node."
_NEW = "What you type on the dashed row makes a new category."


def edit_starting_weights(session: Session) -> None:
    """Go to the start, and show the weights as matrices that can be typed in."""
    session.go(navigation.start(session.frame))
    session.change_view(edits_weights=True, weights_mode="Matrix", shows_map=False)


class StartingWeights(QWidget):
    node_added = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._reader = Worker(self)
        self._reader.failed.connect(session.show_error)
        session.replaced.connect(self._reader.cancel)
        self.defaults = button(
            "Use the book’s defaults",
            "Drop the given weights",
            partial(session.edit, "Use the Default Weights", without_given),
            "link",
        )
        self.edit = button(
            "Edit",
            "Go to the start of the run, to give its weights",
            partial(edit_starting_weights, session),
            "link",
        )
        self.keep = button(
            "Start from these", "Make the weights on show the starting weights", self._continue, "link"
        )
        self.add = button("+ Node", "Add a category that exists from the start", self._add_node)
        self.remove = button("− Node", "Remove the selected category, or else the last", self._remove_node)
        paste = self._button_for_both(
            "Paste…", "Take a matrix from the clipboard: a row for each category", self._paste
        )
        load = self._button_for_both("Load…", "Take a matrix from a file, such as artlib's W", self._load)
        self._origin = label("given", "remark")
        self._tools = QWidget()
        self._how = label(style="remark", wrap=True)
        self._tools.setLayout(
            column(self._how, row(self.add, self.remove, paste, load, spacing=6), spacing=6)
        )
        heading = row(
            label("Starting weights", "strong"),
            8,
            self._origin,
            STRETCH,
            self.defaults,
            self.keep,
            self.edit,
            spacing=0,
        )
        self.setLayout(column(rule(), heading, self._tools, spacing=6, margins=(4, 4, 12, 2)))

    def show_state(self, is_editable: bool, has_room: bool) -> None:
        session = self._session
        model = session.experiment.model
        self._tools.setVisible(is_editable)
        self._how.setText(f"{_HOW} {_UNUSED if any(model.takes_unused) else _NEW}")
        self._how.setVisible(has_room)
        self._origin.setVisible(not is_editable and model.given is not None)
        self.edit.setVisible(not is_editable)
        self.keep.setVisible(not is_editable and session.frame.done > 0)
        self.defaults.setVisible(is_editable and model.given is not None)
        self.remove.setEnabled(model.given_count > 0)

    def _button_for_both(self, text: str, explanation: str, take: Callable[[bool], object]) -> QPushButton:
        menu = QMenu(self)
        add(menu, f"{TopDown.title} Weights", partial(take, False))
        bottom_up = add(menu, f"{BottomUp.title} Weights", partial(take, True))
        menu.aboutToShow.connect(
            lambda: bottom_up.setEnabled(not why_fixed(self._session.experiment.model, True, unused=False))
        )
        widget = button(text, explanation, style="menu")
        widget.setMenu(menu)
        return widget

    def _add_node(self) -> None:
        before = self._session.experiment
        self._session.edit("Add a Node", with_category)
        if self._session.experiment is not before:
            self.node_added.emit()

    def _remove_node(self) -> None:
        last = self._session.experiment.model.given_count - 1
        pinned = self._session.view.pinned
        self._session.edit(
            "Remove a Node", partial(without_category, j=last if pinned is None else min(pinned, last))
        )

    def _continue(self) -> None:
        frame = self._session.frame
        self._session.go(navigation.start(frame))
        self._session.edit("Start from These Weights", lambda _: continued(frame))

    def _paste(self, bottom_up: bool) -> None:
        self._read(bottom_up, QApplication.clipboard().text())

    def _load(self, bottom_up: bool) -> None:
        ask_to_open(self.window(), "Open Weights", _FILES, partial(self._read, bottom_up))

    def _read(self, bottom_up: bool, source: Path | str) -> None:
        def give(matrix: WeightRows) -> None:
            self._session.edit("Give Weights", partial(with_matrix, bottom_up=bottom_up, matrix=matrix))

        self._reader.submit(lambda _: read_weights(source), give, wait_seconds=0.05)
