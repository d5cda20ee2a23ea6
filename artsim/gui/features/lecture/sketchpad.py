"""A grid on which to draw a pattern during a lecture, and present or probe it."""

from PySide6.QtWidgets import QWidget

from artsim.gui.panels.patterns.editor import GridEditor
from artsim.gui.panels.patterns.selection import Selection
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import STRETCH, button, column, label, row
from artsim.gui.widgets.error_guard import ErrorGuarded


class Sketchpad(ErrorGuarded, QWidget):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__()
        self._selection = selection = Selection(session, "lecture_sketch")
        self.editor = GridEditor(session, selection)
        buttons = (
            button("Clear", "Turn every pixel off", lambda: selection.set_values("Clear", selection.blank)),
            button(
                "Probe", "Search, and learn nothing", lambda: player.probe(selection.values, selection.name)
            ),
            button(
                "Present",
                "Search and learn",
                lambda: player.present_now(selection.values, selection.name),
                "primary",
            ),
        )
        hint = label("Click or drag to paint", "remark")
        actions = row(*buttons, STRETCH, spacing=6)
        self.setLayout(column(hint, self.editor, actions, margins=(8, 8, 8, 4), grow=self.editor))
        session.replaced.connect(self._start)

    def _start(self) -> None:
        if self.isVisible() and self._selection.sketch is None:
            self._selection.start_sketch()

    def showEvent(self, event: object) -> None:
        self._start()
