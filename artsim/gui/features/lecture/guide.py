"""Steps through a lesson, and handles a presenter remote's forward and back keys."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject

from artsim.files.lessons import DEMO_NAMES, Lesson, Step, text_of
from artsim.gui.features.documents.document import Document
from artsim.gui.features.lecture.quiz import Quiz
from artsim.gui.panels.registry import CENTRES, TABS
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.state.view_state import LessonView
from artsim.gui.widgets.asking import Then
from artsim.gui.widgets.shortcuts import key_name
from artsim.sim import navigation
from artsim.sim.frame import Frame
from artsim.sim.navigation import Bookmark


def _position(frame: Frame) -> tuple[int, int]:
    return frame.index, frame.step_number


class NextLesson(NamedTuple):
    """The lesson that comes next."""

    title: str
    begin: Callable[[], object]


class Guide(QObject):
    def __init__(self, session: Session, player: Player, document: Document) -> None:
        super().__init__(session)
        self._session = session
        self._player = player
        self._document = document
        self.quiz = Quiz(session, player)
        self.lesson: Lesson | None = None
        self.path: Path | None = None  # of a lesson that the user may add to
        self.number = 0
        self.next_lesson: NextLesson | None = None
        self.is_over = False  # the last step is still shown, with the closing text
        self.before_leaving: Callable[[Then], object] = lambda leave: leave()
        self._text = ""  # the step's, with the numbers of its run
        self._text_step: Step | None = None
        document.started.connect(self._end)
        session.edited.connect(self._follow_session)
        session.moved.connect(self._follow_session)

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.number] if self.lesson else None

    @property
    def is_on_step(self) -> bool:
        return (
            self.step is not None
            and self._session.experiment is self.step.experiment
            and not self._session.frame.probed
        )

    def begin(
        self, lesson: Lesson, path: Path | None = None, number: int = 0, next_lesson: NextLesson | None = None
    ) -> None:
        self.lesson = lesson
        self.path = path
        self.next_lesson = next_lesson
        self.turn_to(number)

    def revise(self, lesson: Lesson, path: Path | None, number: int) -> None:
        """Replace the lesson on show with an edited one, keeping the experiment and the history."""
        if not lesson.steps:
            self._end()
            return
        self.lesson = lesson
        self.path = path
        self.number = number
        self.is_over = False
        step = lesson.steps[number]
        self.quiz.set_lesson_asks(step.ask)
        if self.is_on_step:
            self._session.go(step.start.frame_in(self._session.frame.run))
        self._show_step()

    def leave(self) -> None:
        self.before_leaving(self._end)

    def _end(self) -> None:
        if self.lesson:
            self.lesson = self.path = None
            self.quiz.set_lesson_asks(False)
            self._show_step()

    def turn_to(self, number: int, at_its_end: bool = False) -> None:
        if not self.lesson or not 0 <= number < len(self.lesson.steps):
            return
        self.number = number
        self.is_over = False
        step = self.lesson.steps[number]
        self._player.pause()
        self.quiz.set_lesson_asks(step.ask)
        self._document.visit(step.experiment, step.until if at_its_end and step.until else step.start)
        self._show_step()

    # What the step shows

    def _show_step(self) -> None:
        self._session.change_view(lesson=self._as_shown())
        self.show_focus()

    def show_focus(self) -> None:
        """Open the panel or the demo that the step is about."""
        session = self._session
        focus = self.step.focus if self.step else "all"
        demo = focus if focus in DEMO_NAMES else ""
        if focus in CENTRES:
            session.change_view(centre=focus, holds_centre=True)
        elif self.step and session.view.centre == "neurons":  # a step's text is about the circuit
            session.change_view(centre="circuit")
        if session.view.lecture:
            session.change_view(demo=demo, lecture="all" if demo else focus, shows_sketchpad=False)
        elif self.step:
            session.change_view(
                demo=demo, shows_map=focus == "map", tab=focus if focus in TABS.values() else ""
            )
        else:
            session.change_view(demo="")

    def _follow_session(self) -> None:
        if self.lesson:
            self._session.change_view(lesson=self._as_shown())

    def _as_shown(self) -> LessonView | None:
        lesson = self.lesson
        step = self.step
        if not lesson or not step:
            return None
        if self.is_over:
            after = f"goes on to “{self.next_lesson.title}”" if self.next_lesson else "closes it"
            title = lesson.title
            text = f"That is the end of the lesson. {key_name('PgDown')} {after}."
        else:
            title = step.title
            text = self._filled_text(step)
        has_questions = any(each.ask for each in lesson.steps)
        return LessonView(title, text, self.number + 1, len(lesson.steps), self.is_on_step, has_questions)

    def _filled_text(self, step: Step) -> str:
        """Empty until the step's run has arrived. It stays while the user tries something else."""
        run = self._session.frame.run
        if step is not self._text_step:
            self._text_step = step
            self._text = ""
        if not self._text and run.experiment is step.experiment and not self._session.is_computing:
            self._text = text_of(step, run)
        return self._text

    def _at(self, bookmark: Bookmark) -> tuple[int, int]:
        return _position(bookmark.frame_in(self._session.frame.run))

    # One phase at a time

    def next_phase(self) -> None:
        if not self.quiz.reveal() and not self.quiz.ask():
            self._player.step()

    def previous_phase(self) -> None:
        if not self.quiz.take_back():
            self._player.jump(navigation.previous_phase)

    def play(self) -> None:
        if not self.quiz.reveal() and (self._player.is_playing or not self.quiz.ask()):
            self._player.toggle()

    # The remote's keys: one phase at a time, but in a lesson they follow its steps

    def forward(self) -> None:
        step = self.step
        frame = self._session.frame
        if not step:
            self.next_phase()
        elif not self.is_on_step:
            self.turn_to(self.number)
        elif self.is_over:
            (self.next_lesson.begin if self.next_lesson else self.leave)()
        elif self._session.is_computing or self.quiz.reveal():
            return
        elif step.until and _position(frame) < self._at(step.until):
            self.next_phase()
        elif self.lesson and self.number + 1 < len(self.lesson.steps):
            self.turn_to(self.number + 1)
        else:
            self.is_over = True
            self.quiz.set_lesson_asks(False)
            self._show_step()

    def back(self) -> None:
        step = self.step
        frame = self._session.frame
        if not step:
            self.previous_phase()
        elif not self.is_on_step:
            self.turn_to(self.number)
        elif self.is_over:
            self.turn_to(self.number, at_its_end=True)
        elif self.quiz.take_back():
            return
        elif step.until and not self._session.is_computing and _position(frame) > self._at(step.start):
            self.previous_phase()
        else:
            self.turn_to(self.number - 1, at_its_end=True)
