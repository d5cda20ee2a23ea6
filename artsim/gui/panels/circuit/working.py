"""Check my working: a form over one field of the circuit, which asks for the next step's numbers."""

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from artsim.analysis.working import Blank, Mark, Task, mark, task_at
from artsim.core.errors import InputError
from artsim.files.typed.numbers import typed_vector
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.circuit.working_cards import Answer, paint_form, places
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.bindings import bind
from artsim.gui.widgets.controls import STRETCH, label, row
from artsim.gui.widgets.panel import Panel, tooltip
from artsim.narration import narrate, plain

_EXPLANATION = "Type each activation, match and new weight before it is shown. A slip is named."


def _marked(blank: Blank, text: str) -> Answer:
    if not text.strip():
        return Answer(blank, None)
    try:
        found = mark(blank, typed_vector(text, len(blank.values)))
    except InputError as error:
        return Answer(blank, Mark(False, str(error)))
    return Answer(blank, found._replace(remark=f"{text.strip()} {found.remark}"))


class WorkingSwitch(QWidget):
    """It is offered while a problem is typed in. The Teach menu always has it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.box = QCheckBox("Check my working")
        self.box.setToolTip(tooltip(_EXPLANATION))
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._hint = label("type each value, then Enter", "remark")
        self.setLayout(row(self.box, self._hint, STRETCH))
        bind(session, "checks_working", self.box, self.box.toggled, self.box.setChecked)
        session.watch(self, ("checks_working", "data_mode", "zoom"), self._show)
        self._show()

    def _show(self) -> None:
        view = self._session.view
        room = self.width() - self.box.sizeHint().width() - self._hint.sizeHint().width()
        self.box.setVisible(view.checks_working or view.data_mode == "Table")
        self._hint.setVisible(view.checks_working and room > 8)

    def resizeEvent(self, event: object) -> None:
        self._show()


class WorkingForm(Panel):
    task_changed = Signal()

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, "Check my working")
        self._player = player
        self.task: Task | None = None
        self.fields: list[QLineEdit] = []
        self._position = self._position_now()
        session.moved.connect(self.follow_frame)
        session.watch(self, ("checks_working",), self._switch)

    def _position_now(self) -> tuple[int, int]:
        return self.session.frame.index, self.session.frame.step_number

    def _switch(self) -> None:
        session = self.session
        session.tell("")
        if session.view.checks_working:
            session.change_view(centre="circuit", answers=())
            if not session.frame.presentation:
                self._player.go_to(0, 0)
        self.follow_frame()

    def follow_frame(self) -> None:
        """After an edit the position is the same, so the answers stay and are checked again."""
        session = self.session
        if not (session.view.checks_working or self.task):
            return
        has_moved = self._position != self._position_now()
        self._position = self._position_now()
        old = self.task
        self.task = task_at(session.frame) if session.view.checks_working else None
        symbols = [[blank.symbol for blank in task.blanks] if task else [] for task in (old, self.task)]
        if has_moved or symbols[0] != symbols[1]:
            if has_moved or old:
                session.change_view(answers=())
            self._make_fields()
        self.task_changed.emit()
        if self.task:
            self._player.pause()
            if self.isVisible():  # an export would take a wrong answer for a failure of its own
                self._tell(next((each for each in self._answers() if each.is_wrong), None))
            if self.isVisible() and (has_moved or not old):
                self.fields[0].setFocus()

    def _make_fields(self) -> None:
        for field in self.fields:
            field.clearFocus()  # or hiding would pass it to the next control
            field.hide()
            field.deleteLater()
        self.fields = []
        for k, blank in enumerate(self.task.blanks if self.task else ()):
            field = QLineEdit(self._checked_text(k), self)
            field.setObjectName("working")
            field.setAccessibleName(blank.symbol)
            if (size := len(blank.values)) > 1:
                field.setPlaceholderText(f"{size} numbers, with spaces between them")
            field.returnPressed.connect(self._check)
            field.textEdited.connect(lambda: self.update())
            field.show()
            self.fields.append(field)
        self._place_fields()

    def _checked_text(self, k: int) -> str:
        answers = self.session.view.answers
        return answers[k] if k < len(answers) else ""

    def _answers(self) -> list[Answer]:
        """A field that has been changed since Enter has no mark."""
        blanks = self.task.blanks if self.task else ()
        return [
            _marked(blank, field.text() if field.text() == self._checked_text(k) else "")
            for k, (blank, field) in enumerate(zip(blanks, self.fields, strict=True))
        ]

    def _check(self) -> None:
        self.session.change_view(answers=tuple(field.text() for field in self.fields))
        answers = self._answers()
        start = next((k for k, field in enumerate(self.fields) if field.hasFocus()), 0)
        in_turn = np.roll(np.arange(len(answers)), -start).tolist()
        if answers[start].mark is None and len(answers) > 1:
            in_turn = in_turn[1:] + in_turn[:1]
        k = next((k for k in in_turn if not answers[k].is_right), None)
        if k is None:
            self._player.step()
            self.session.tell(f"✓ Right. {plain(narrate(self.session.frame))}")
            return
        self.fields[k].setFocus()
        self.fields[k].selectAll()
        self._tell(answers[k] if answers[k].is_wrong else None)

    def _tell(self, wrong: Answer | None) -> None:
        offers = {"Show the answer": self._player.step}
        if wrong and wrong.mark:
            self.session.tell(wrong.mark.remark, offers, is_error=True)
        elif self.task:
            self.session.tell(f"Your turn. {self.task.instruction}", offers)

    def _place_fields(self) -> None:
        zoom = self.session.zoom
        for field, place in zip(self.fields, places(self.area, self.task) if self.task else (), strict=True):
            inside = place.field.adjusted(7, 2, -3, -2)
            field.setGeometry(QRectF(inside.topLeft() * zoom, inside.size() * zoom).toRect())

    def resizeEvent(self, event: object) -> None:
        self._place_fields()

    def paint(self, pen: Pen, scene: Scene) -> None:
        if self.task:
            paint_form(pen, scene, self.area, self.task, self._answers())
