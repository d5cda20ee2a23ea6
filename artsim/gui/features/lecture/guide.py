"""Steps through a lesson, and handles a presenter remote's forward and back keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from artsim.core.progress import Progress
from artsim.files.lessons import DEMO_NAMES, PLAY_SPEEDS, Lesson, Step
from artsim.gui.features.documents.document import Document
from artsim.gui.features.lecture.demo_loader import awaits_result, demo_preparation
from artsim.gui.features.lecture.quiz import Quiz
from artsim.gui.features.lecture.stretch import Stretch, position
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.state.step_view import lesson_view, view_changes
from artsim.gui.state.view_state import LessonView
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.shortcuts import key_name
from artsim.sim import navigation
from artsim.sim.frame import Frame
from artsim.sim.navigation import Bookmark
from artsim.sim.training import compute


class NextLesson(NamedTuple):
    """The lesson that comes next."""

    title: str
    begin: Callable[[], object]


class Press(NamedTuple):
    outcome: str  # for the lecturer, such as "reveals the answer"
    act: Callable[[], object]


def _preparations(steps: list[Step]) -> list[Callable[[Progress], object]]:
    """The jobs that leave their models compiled, and their demos ready."""
    return [
        demo_preparation(focus, experiment) if focus in DEMO_NAMES else partial(compute, experiment)
        for experiment, focus in dict.fromkeys((step.experiment, step.focus) for step in steps)
        if experiment
    ]


class Guide(QObject):
    turned = Signal()  # to another step, to another lesson, or to none

    def __init__(self, session: Session, player: Player, document: Document, owner: QWidget) -> None:
        super().__init__(session)
        self._session = session
        self._player = player
        self._document = document
        self._owner = owner
        self._rehearser = Worker(self)
        self._rehearsed: list[Step] = []
        self.quiz = Quiz(session, player)
        self._stretch = Stretch(session, player)
        self.lesson: Lesson | None = None
        self.path: Path | None = None  # of a lesson that the user may edit
        self.number = 0
        self.next_lesson: NextLesson | None = None
        self.is_over = False  # the last step is still shown, with the closing text
        self._words: LessonView | None = None  # the step's, once they have the numbers of its run
        self._left_at = Bookmark()  # where the step was, before the user tried something else
        document.started.connect(self.leave)
        session.edited.connect(self._follow_session)
        session.moved.connect(self._follow_session)

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.number] if self.lesson else None

    @property
    def is_on_step(self) -> bool:
        session = self._session
        step = self.step
        is_shown = step and session.experiment is step.experiment and not session.frame.probed
        return bool(step and (step.is_slide or is_shown))

    @property
    def is_in_aside(self) -> bool:
        """Whether the search on show is for an input that someone has tried, and not the step's own."""
        frame = self._session.frame
        source = frame.presentation.source if frame.presentation else -1
        return not self.is_on_step and (source is None or source >= frame.data.rows)

    def begin(
        self, lesson: Lesson, path: Path | None = None, number: int = 0, next_lesson: NextLesson | None = None
    ) -> None:
        self.lesson = None
        coming = next((step for step in lesson.steps[number:] if step.experiment), None)
        if coming and coming.experiment and coming is not lesson.steps[number]:
            # Behind the opening slides, so that nothing asks about the earlier work in mid-lesson.
            self._document.visit(coming.experiment, coming.start)
        self.lesson = lesson
        self.path = path
        self.next_lesson = next_lesson
        self.turn_to(number)

    def leave(self) -> None:
        if self.lesson:
            self.lesson = self.path = None
            self.quiz.set_lesson_asks(False)
            self._show_step()

    def turn_to(self, number: int, at_its_end: bool = False) -> None:
        if self.lesson and 0 <= number < len(self.lesson.steps):
            step = self.lesson.steps[number]
            self._visit(number, step.until if at_its_end and step.until else step.start)

    def _visit(self, number: int, bookmark: Bookmark) -> None:
        self._player.pause()
        step = self._enter(number)
        self._left_at = bookmark
        if step.experiment:
            self._document.visit(step.experiment, bookmark)
        self._show_step()

    def _enter(self, number: int) -> Step:
        assert self.lesson
        step = self.lesson.steps[number]
        self.number = number
        self.is_over = False
        self._words = None
        self._left_at = step.start
        self.quiz.set_lesson_asks(step.ask and not step.is_slide)
        return step

    # What the step shows

    def _show_step(self) -> None:
        self._session.change_view(lesson=self._as_shown())
        self.show_focus()
        self._rehearse()
        self.turned.emit()

    def _rehearse(self) -> None:
        """While the lesson rests on a slide, do the slow work of the next steps that are not slides."""
        is_resting = self.step and self.step.is_slide
        rest = self.lesson.steps[self.number :] if self.lesson and is_resting else ()
        after_slides = dropwhile(lambda step: step.is_slide, rest)
        ahead = list(takewhile(lambda step: not step.is_slide, after_slides))
        if ahead != self._rehearsed:
            self._rehearsed = ahead
            self._rehearser.cancel()
            for job in _preparations(ahead):
                self._rehearser.queue(job, lambda _: None)

    def show_focus(self) -> None:
        """Open the panel or the demo that the step is about."""
        session = self._session
        if self.step:
            changes = view_changes(self.step, bool(session.view.lecture))
            changes.pop("speed", None)  # it holds only while the stretch plays
            session.change_view(**changes)
        else:
            session.change_view(demo="", lecture=session.view.lecture and "all")

    def _follow_session(self) -> None:
        if self.lesson:
            if self.is_on_step:
                self._left_at = self._session.bookmark
            self._session.change_view(lesson=self._as_shown())

    def _as_shown(self) -> LessonView | None:
        """The text is there at once, and its numbers follow. They stay through an interruption."""
        lesson = self.lesson
        step = self.step
        if not lesson or not step:
            return None
        run = self._session.frame.run
        has_arrived = run.experiment is step.experiment and not self._session.is_computing
        if not self._words and (has_arrived or not step.experiment):
            self._words = lesson_view(lesson, self.number, run if has_arrived else None)
        words = self._words or lesson_view(lesson, self.number, None)
        if self.is_over:
            after = f"goes on to “{self.next_lesson.title}”" if self.next_lesson else "closes it"
            text = f"That is the end of the lesson. {key_name('PgDown')} {after}."
            words = replace(words, title=lesson.title, text=text)
        return replace(words, is_on_step=self.is_on_step)

    def _at(self, bookmark: Bookmark) -> Frame:
        return bookmark.frame_in(self._session.frame.run)

    # One phase at a time. A slide has no phases, so there the same keys turn it.

    def next_phase(self) -> None:
        if self.step and self.step.is_slide:
            self.forward()
        elif not self.quiz.reveal() and not self.quiz.ask():
            self._player.step()

    def previous_phase(self) -> None:
        if self.step and self.step.is_slide:
            self.back()
        elif not self.quiz.take_back():
            self._player.jump(navigation.previous_phase)

    def play(self) -> None:
        if self.step and self.step.is_slide:
            self.forward()
        elif not self.quiz.reveal() and (self._player.is_playing or not self.quiz.ask()):
            self._player.toggle()

    # The remote's keys: one phase at a time, but in a lesson they follow its steps

    def forward(self) -> None:
        self.next_press().act()

    def next_press(self) -> Press:
        """What the forward key would do now."""
        session = self._session
        step = self.step
        frame = session.frame
        if self.quiz.is_open:
            return Press("reveals the answer", self.quiz.reveal)
        if not step or not self.lesson:
            return Press("shows the next phase", self.next_phase)
        if self.is_in_aside and not frame.is_last_step:
            return Press("goes on with this search", self.next_phase)
        if not self.is_on_step:
            return Press("returns to the lesson", self.return_to_step)
        if self.is_over and self.next_lesson:
            return Press("opens the next lesson", self.next_lesson.begin)
        if self.is_over:
            return Press("closes the lesson", self.leave)
        if (session.is_computing and step.experiment) or awaits_result(
            self._owner.window(), session.view.demo
        ):
            return Press("waits for the run", lambda: None)
        if self._stretch.is_playing:
            return Press("skips to the end of this stretch", self._stretch.finish)
        if step.until and not step.is_slide and position(frame) < position(last := self._at(step.until)):
            if step.play:
                return Press("plays on", partial(self._stretch.play, last, PLAY_SPEEDS[step.play]))
            return Press("shows the next phase", self.next_phase)
        if step.question and not self.quiz.has_answered(step.question):
            return Press("asks your question", partial(self.quiz.pose, step.question))
        if self.number + 1 < len(self.lesson.steps):
            return Press("turns to the next step", partial(self.turn_to, self.number + 1))
        return Press("ends the lesson", self._show_end)

    def return_to_step(self) -> None:
        self._visit(self.number, self._left_at)

    def _show_end(self) -> None:
        self.is_over = True
        self.quiz.set_lesson_asks(False)
        self._show_step()

    def back(self) -> None:
        step = self.step
        frame = self._session.frame
        if self.quiz.take_back():
            return
        if not step or (self.is_in_aside and frame.step_number):
            self._player.jump(navigation.previous_phase)
        elif not self.is_on_step:
            self.return_to_step()
        elif self.is_over:
            self.turn_to(self.number, at_its_end=True)
        elif not self._has_left_start(step):
            self.turn_to(self.number - 1, at_its_end=True)
        elif step.play:
            self.turn_to(self.number)
        else:
            self._player.jump(navigation.previous_phase)

    def _has_left_start(self, step: Step) -> bool:
        can_move = step.until and not step.is_slide and not self._session.is_computing
        return bool(can_move and position(self._session.frame) > position(self._at(step.start)))
