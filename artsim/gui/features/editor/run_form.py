"""The form for what a step shows of its run: the panel, the range, and how it goes through that."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QHBoxLayout, QLineEdit, QMenu, QWidget

from artsim.core.errors import InputError
from artsim.files.lessons import DEMO_NAMES, PANEL_NAMES, PLAY_SPEEDS, Step
from artsim.files.lessons.positions import position_text, read_position
from artsim.gui.features.editor.form import Form, show_text
from artsim.gui.features.lecture.author import Author
from artsim.gui.panels.registry import PANELS
from artsim.gui.state.step_view import is_before
from artsim.gui.widgets.controls import STRETCH, button, chooser, column, label, row
from artsim.gui.widgets.menus import add
from artsim.sim import navigation
from artsim.sim.frame import Frame
from artsim.sim.navigation import Bookmark
from artsim.sim.run import Run

Move = Callable[[Frame], Frame]

_BY_HAND = "A phase at each press"
_STARTS: dict[str, Move] = {
    "The start of the run": navigation.start,
    "The end of the input before": navigation.previous_pattern,
    "The end of this input, or the next": navigation.next_pattern,
    "The end of the run": navigation.end,
}
_ENDS: dict[str, Move] = {
    "The end of this input, or the next": navigation.next_pattern,
    "The end of this epoch, or the next": navigation.next_epoch,
    "The end of the run": navigation.end,
}


class RunForm(Form):
    failed = Signal(str)
    looked_at = Signal(bool)  # whether at the end of the range, and not at its start
    asked_to_set_up = Signal()

    def __init__(self, author: Author) -> None:
        super().__init__(author)
        self._run: Run | None = None
        self.focus = chooser("Shows")
        self.play = chooser("Goes on")
        for box in (self.focus, self.play):
            box.setMinimumWidth(100)  # in a narrow window it shrinks before the labels do
        self.play.addItem(_BY_HAND, "")
        for key, title in PLAY_SPEEDS.items():
            self.play.addItem(f"By itself, at {title.removeprefix('Speed ')}", key)
        self.ask = QCheckBox("Ask before each decision")
        self.start = self.line("From")
        self.until = self.line("To", "It stays where it starts")
        self.focus.activated.connect(self._choose_focus)
        self.play.activated.connect(self._choose_play)
        self.ask.clicked.connect(lambda asks: self.revise("Ask Before Decisions", ask=asks))
        set_up = button(
            "Recapture…",
            "Go to the simulator, to change this step's experiment, position or view.",
            self.asked_to_set_up.emit,
        )
        self._fields = QWidget()
        form = QFormLayout(self._fields, horizontalSpacing=14, verticalSpacing=8)
        form.setContentsMargins(0, 0, 0, 0)
        form.setLabelAlignment(Qt.AlignmentFlag.AlignVCenter)
        form.addRow("Shows", row(self.focus, set_up, grow=self.focus))
        form.addRow("From", self._position_row(self.start, _STARTS))
        form.addRow("To", self._position_row(self.until, _ENDS))
        form.addRow("Goes on", row(self.play, self.ask, spacing=14, grow=self.play))
        self._of_a_slide = QWidget()
        capture = button("Capture a Run…", "Go to the simulator, and set it up.", self.asked_to_set_up.emit)
        self._of_a_slide.setLayout(row(label("This is a slide, with no run.", "remark"), capture, STRETCH))
        self.setLayout(column(self._fields, self._of_a_slide, STRETCH))

    def _position_row(self, field: QLineEdit, jumps: dict[str, Move]) -> QHBoxLayout:
        field.editingFinished.connect(partial(self._read, field))
        jump = button("Go to ▾", "", style="menu")
        jump.setMenu(menu := QMenu(jump))
        if field is self.until:
            add(menu, "Stay where it starts", partial(self._set, field, None))
        for title, move in jumps.items():
            add(menu, title, partial(self._move, field, move))
        back = button("‹", "One phase earlier", partial(self._move, field, navigation.previous_phase))
        on = button("›", "One phase later", partial(self._move, field, navigation.next_phase))
        return row(field, back, on, jump, spacing=4, grow=field)

    def show_step(self, step: Step) -> None:
        self._fields.setVisible(step.experiment is not None)
        self._of_a_slide.setVisible(step.experiment is None)
        if not step.experiment:
            return
        self.focus.clear()
        self.focus.addItem("All the panels", "all")
        for name in PANEL_NAMES[1:]:
            if PANELS[name].suits(step.experiment.model) or name == step.focus:
                self.focus.addItem(PANELS[name].title, name)
        self.focus.addItem("A slide, with the numbers of this run", "slide")
        for name in DEMO_NAMES:
            self.focus.addItem(f"Demo: {name}", name)
        self.focus.setCurrentIndex(self.focus.findData(step.focus))
        self.play.setCurrentIndex(self.play.findData(step.play))
        self.ask.setChecked(step.ask)
        show_text(self.start, position_text(step.start))
        show_text(self.until, position_text(step.until) if step.until else "")

    def show_run(self, run: Run | None) -> None:
        """That of the step which was last previewed."""
        self._run = run
        step = self.step
        title = _BY_HAND
        if run and run.experiment is step.experiment and step.until:
            first, last = (navigation.step_number(each.frame_in(run)) for each in (step.start, step.until))
            title += f": {max(last - first, 0):,} in all"
        self.play.setItemText(0, title)

    def _choose_focus(self) -> None:
        """A panel that was captured would hide the chosen one."""
        view = {name: value for name, value in self.step.view.items() if name not in ("centre", "tab")}
        self.revise("Choose Panel", focus=self.focus.currentData(), view=view)

    def _choose_play(self) -> None:
        play = self.play.currentData()
        self.revise(
            "Choose Speed", play=play, until=self.step.until or (Bookmark(at_end=True) if play else None)
        )

    def _read(self, field: QLineEdit) -> None:
        if not field.isModified():
            return
        field.setModified(False)
        text = " ".join(field.text().lower().split())
        try:
            self._set(field, read_position(text) if text else None)
        except InputError as error:
            self.show_step(self.step)
            self.failed.emit(str(error))

    def _move(self, field: QLineEdit, move: Move) -> None:
        step = self.step
        if self._run and self._run.experiment is step.experiment:
            position = step.until if field is self.until and step.until else step.start
            self._set(field, Bookmark.of(move(position.frame_in(self._run))))

    def _set(self, field: QLineEdit, position: Bookmark | None) -> None:
        """A range that would end before it starts has no end."""
        step = self.step
        start, until = (step.start, position) if field is self.until else (position or Bookmark(), step.until)
        run = self._run
        if until and run and run.experiment is step.experiment and not is_before(start, until, run):
            until = None
        self.revise("Change Range", start=start, until=until, play=step.play if until else "")
        self.show_step(self.step)
        self.looked_at.emit(field is self.until)
