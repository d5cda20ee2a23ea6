"""The lecturer's own window: the notes, what comes next, a clock and the list of steps."""

import time

from PySide6.QtCore import Qt, QTime, QTimer, Signal
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from artsim.files.lessons import Step
from artsim.gui.features.lecture.blank import Blank
from artsim.gui.features.lecture.guide import Guide
from artsim.gui.features.lecture.next_step import NextStep
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import STRETCH, button, column, label, row
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.shortcuts import key_name
from artsim.gui.widgets.style import palette, style_sheet
from artsim.sim.text import one_line

_WIDTH, _HEIGHT = 900, 540  # at a zoom of 1


def _notes_of(step: Step) -> str:
    asked = step.question
    answer = f"Your question: {asked.text}\nAnswer: {asked.options[asked.answer]}" if asked else ""
    return "\n\n".join(filter(None, (step.notes.strip(), answer))) or "This step has no notes."


class Notes(ErrorGuarded, QWidget):
    """As a tool of the lecture's window, it has that window's keys."""

    swapped = Signal()

    def __init__(self, window: QWidget, session: Session, guide: Guide, blank: Blank) -> None:
        super().__init__(window, Qt.WindowType.Tool)
        self._session = session
        self._guide = guide
        self._blank = blank
        self._started = time.monotonic()
        self._zoom = 0.0
        self.setWindowTitle("Lecturer's Notes")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.title = label(style="brand", wrap=True)
        self.clock = label(style="clock")
        self.time_of_day = label(style="remark")
        self.steps = QListWidget()
        self.steps.setAccessibleName("Steps")
        self.steps.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.steps.clicked.connect(lambda index: guide.turn_to(index.row()))
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setAccessibleName("Notes")
        self.notes.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # every key is the lecture's
        self.notes.setObjectName("notes")
        self.next_title = label(style="remark")
        self.next_step = NextStep(session)
        self.press = label(style="strong")
        self.blank = button("Blank", "Turn the screen black (. or B)", blank.toggle)
        self.blank.setCheckable(True)
        self.swap = button("Swap displays", "Show the lecture here, and the notes there", self.swapped.emit)
        restart = button("Restart", "Start the clock again", self.restart_clock)
        moves = button("‹ Back", "", guide.back), button("Next ›", "", guide.forward, "primary")
        step = column(self.title, self.notes, grow=self.notes)
        clock = row(self.clock, self.time_of_day, STRETCH, restart)
        side = column(clock, self.next_title, self.next_step, self.steps, grow=self.steps)
        middle = row(step, side, spacing=16)
        middle.setStretch(0, 3)
        middle.setStretch(1, 2)
        bottom = row(*moves, self.press, STRETCH, self.blank, self.swap)
        self.setLayout(column(middle, bottom, spacing=12, margins=(16, 12, 16, 12), grow=middle))
        self.resize(_WIDTH, _HEIGHT)
        self._timer = QTimer(self, interval=500)
        self._timer.timeout.connect(self._show_time)
        self._timer.timeout.connect(self._show_press)  # a demo's result arrives without a signal
        blank.listen_to(self)
        blank.changed.connect(self._show_press)
        guide.turned.connect(self._show_step)
        session.moved.connect(self._show_press)
        session.watch(self, ("quiz", "speed"), self._show_press)
        session.watch(self, ("dark",), self._restyle)

    def restart_clock(self) -> None:
        self._started = time.monotonic()
        self._show_time()

    def _show_time(self) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self._started), 60)
        self.clock.setText(f"{minutes}:{seconds:02}")
        self.time_of_day.setText(f"at {QTime.currentTime().toString('HH:mm')}")

    def _show_step(self) -> None:
        if not self.isVisible():
            return
        guide = self._guide
        steps = guide.lesson.steps if guide.lesson else ()
        titles = [f"{number}  {one_line(step.title)}" for number, step in enumerate(steps, 1)]
        if titles != [self.steps.item(k).text() for k in range(self.steps.count())]:
            self.steps.clear()
            self.steps.addItems(titles)
        self.steps.setCurrentRow(guide.number)
        self.steps.scrollTo(self.steps.currentIndex(), QListWidget.ScrollHint.PositionAtCenter)
        step = guide.step
        self.title.setText(
            f"{guide.number + 1} of {len(steps)}: {step.title}" if step else "No lesson is open"
        )
        self.notes.setPlainText(_notes_of(step) if step else "")
        after = guide.next_lesson.title if step and guide.next_lesson else "The end"
        following = steps[guide.number + 1] if guide.number + 1 < len(steps) else Step(after)
        self.next_title.setText("Next" if following.is_slide else "Next, with its experiment")
        self.next_step.show_step(following)
        self._show_press()

    def _show_press(self) -> None:
        if self.isVisible():
            is_blank = not self._blank.isHidden()
            outcome = "shows the screen again" if is_blank else self._guide.next_press().outcome
            self.press.setText(f"{key_name('PgDown')} {outcome}.")
            self.blank.setChecked(is_blank)

    def _restyle(self) -> None:
        """At a zoom of its own: the session's is the projector's."""
        theme = self._session.theme
        zoom = self._zoom or 1
        own = f"""
            Notes {{ background: {theme.window.name()}; }}
            #clock {{ font-size: {round(28 * zoom)}px; font-weight: 600; }}
            #notes {{ font-size: {round(18 * zoom)}px; }}
            QListView::item {{ padding: {round(3 * zoom)}px; }}
            QListView::item:selected {{ background: {theme.ink.name()}; color: {theme.window.name()}; }}
        """
        self.setPalette(palette(theme))
        self.setStyleSheet(style_sheet(theme, zoom) + own)

    def resizeEvent(self, event: object) -> None:
        self.next_step.setFixedHeight(round(self.width() * 0.21))
        zoom = max(1, round(min(self.width() / _WIDTH, self.height() / _HEIGHT) * 4) / 4)
        if zoom != self._zoom:
            self._zoom = zoom
            self._restyle()

    def showEvent(self, event: object) -> None:
        self._show_step()
        self._show_time()
        self._timer.start()
        self.setFocus()  # not on a button, which Enter would press

    def hideEvent(self, event: object) -> None:
        self._timer.stop()
