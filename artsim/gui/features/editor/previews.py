"""Pictures of steps as a lecture shows them, painted one at a time on a hidden lecture screen."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage

from artsim.core.errors import InputError
from artsim.files.lessons import Lesson, Step
from artsim.gui.features.export.offscreen import Offscreen, open_offscreen
from artsim.gui.features.export.spec import ExportSpec
from artsim.gui.features.lecture.quiz import as_question, quiz_view
from artsim.gui.state.session import Session
from artsim.gui.state.step_view import lesson_view, view_changes
from artsim.gui.state.view_state import LessonView, ViewState
from artsim.gui.state.worker import Job, Worker
from artsim.sim.run import Run

SIZE = 1280, 720
_BLANK = LessonView("", "", 0, 1, is_slide=True)  # behind which no panel works on the wrong experiment


class Wanted(NamedTuple):
    lesson: Lesson
    number: int
    at_its_end: bool = False
    with_question: bool = False
    dark: bool = False
    is_thumbnail: bool = False  # which leaves out the card

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number]


class Painted(NamedTuple):
    wanted: Wanted
    image: QImage | None
    run: Run | None = None
    problem: str = ""  # why there is no image


class Previews(QObject):
    def __init__(
        self,
        parent: QObject,
        session: Session,
        next_wanted: Callable[[], Wanted | None],
        deliver: Callable[[Painted], object],
    ) -> None:
        super().__init__(parent)
        self._session = session
        self._next_wanted = next_wanted
        self._deliver = deliver
        self._painter = Worker(self)
        self._open = ExitStack()
        self._screen: Offscreen | None = None
        self._under_way: Wanted | None = None

    @property
    def is_busy(self) -> bool:
        return self._painter.is_busy

    def go_on(self) -> None:
        """Paint until nothing more is wanted. The preview of another step does not wait for its turn."""
        wanted = self._next_wanted()
        before = self._under_way
        if not wanted:
            return
        is_urgent = (
            before and not wanted.is_thumbnail and (before.is_thumbnail or before.number != wanted.number)
        )
        if not self.is_busy or (is_urgent and self._screen):
            self._under_way = wanted
            self._painter.paint(self._paint(wanted), self._arrive)

    def _arrive(self, painted: Painted) -> None:
        self._deliver(painted)
        self.go_on()

    def _paint(self, wanted: Wanted) -> Job[Painted]:
        step = wanted.step
        try:
            if not (screen := self._screen):
                spec = ExportSpec(SIZE, view=ViewState(lecture="all", lesson=_BLANK), size_on_screen=SIZE)
                screen = self._open.enter_context(open_offscreen(self._session.frame, spec))
                yield from screen.prepare()
                self._screen = screen
            session = screen.session
            session.tell("")
            position = step.until if wanted.at_its_end and step.until else step.start
            if step.experiment and step.experiment is not session.experiment:
                session.change_view(lesson=_BLANK, demo="")
                session.replace(step.experiment, position)
            if step.experiment and session.is_computing:
                yield from screen.settle()
            run = session.frame.run if step.experiment else None
            is_bare = wanted.is_thumbnail and not step.is_slide
            question = step.question if wanted.with_question else None
            session.change_view(
                dark=wanted.dark,
                lesson=None if is_bare else lesson_view(wanted.lesson, wanted.number, run),
                quiz=quiz_view(as_question(question), False) if question else None,
                **view_changes(step, True),
            )
            yield from screen.go(position.frame_in(run)) if run else screen.settle()
            return Painted(wanted, (yield from screen.image()), run)
        except InputError as error:
            return Painted(wanted, None, problem=str(error))

    def close(self) -> None:
        """Let go of the hidden screen. It is made again when it is needed."""
        self._painter.cancel()
        self._screen = None
        self._open.close()
