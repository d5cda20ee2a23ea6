"""The Teach menu's commands for lessons: opening one, and capturing steps."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from artsim.files.lessons import SUFFIX, Lesson, bundled_lesson, lesson_titles
from artsim.gui.features.documents.document import Document
from artsim.gui.features.lecture.author import Author
from artsim.gui.features.lecture.guide import Guide, NextLesson
from artsim.gui.features.lecture.step_form import ask_step
from artsim.gui.state.session import Session
from artsim.gui.state.step_view import read_lesson
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.asking import ask_to_open


class LessonLibrary(QObject):
    def __init__(self, session: Session, document: Document, guide: Guide, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._document = document
        self._guide = guide
        self._window = window
        self._reader = Worker(self)
        self.author = Author(session, guide, window)
        self._reader.failed.connect(session.show_error)
        self.author.asked_to_play.connect(self.open)

    def open_bundled(self, name: str) -> None:
        titles = lesson_titles()
        after = dict(pairwise(each for each in titles if each != "course")).get(name)
        next_lesson = NextLesson(titles[after], partial(self.open_bundled, after)) if after else None
        self._open(partial(bundled_lesson, name), next_lesson=next_lesson)

    def choose(self) -> None:
        ask_to_open(self._window, "Open a Lesson", (f"*{SUFFIX}",), self.open)

    def open(self, path: Path) -> None:
        self._open(partial(read_lesson, path), path)

    def _open(
        self, read: Callable[[], Lesson], path: Path | None = None, next_lesson: NextLesson | None = None
    ) -> None:
        """Unsaved steps are asked about first, since saving them may change the file that is to be read."""

        def begin(lesson: Lesson) -> None:
            self.author.drop_unsaved()
            self._guide.begin(
                self.author.resume(lesson, path) if path else lesson, path, next_lesson=next_lesson
            )

        def arrived(lesson: Lesson) -> None:
            if self._guide.lesson:  # as from step to step: what was tried out is left to Undo
                begin(lesson)
            else:
                self._document.after_asking(partial(begin, lesson))

        self.author.after_asking(lambda: self._reader.submit(lambda _: read(), arrived, wait_seconds=0.05))

    def start_new_lesson(self) -> None:
        def start() -> None:
            self.author.close_draft()
            self._guide.leave()
            self.capture()

        self.author.after_asking(start)

    def capture(self) -> None:
        if self._session.is_computing:  # the frame on show is still of the experiment before
            self._session.show_error("The run is still being computed. Add the step when it is done.")
            return
        frame = self._session.frame.probed or self._session.frame
        self.author.choose_draft(partial(ask_step, self._window, frame, self.author.add))

    def remove_step(self) -> None:
        self.author.choose_draft(self.author.remove_step)

    def close(self) -> None:
        self.author.close()
