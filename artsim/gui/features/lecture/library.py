"""The Teach menu's commands that open a lesson."""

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
from artsim.gui.painting.markdown_lines import typeset_formulas
from artsim.gui.state.session import Session
from artsim.gui.state.step_view import read_lesson
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.asking import ask_to_open


def _prepared(read: Callable[[], Lesson]) -> Lesson:
    """The card has no worker of its own, so its formulas are typeset ahead."""
    lesson = read()
    for step in lesson.steps:
        if step.is_markdown and not step.is_slide:
            typeset_formulas(step.text)
    return lesson


class LessonLibrary(QObject):
    def __init__(self, session: Session, document: Document, guide: Guide, window: QWidget) -> None:
        super().__init__(window)
        self._document = document
        self._guide = guide
        self._window = window
        self._reader = Worker(self)
        self.author = Author(session, window)
        self._reader.failed.connect(session.show_error)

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
        """What was just typed is saved first, since its file may be the one that is to be read."""

        def arrived(lesson: Lesson) -> None:
            begin = partial(self._guide.begin, lesson, path, next_lesson=next_lesson)
            if self._guide.lesson:  # as from step to step: what was tried out is left to Undo
                begin()
            else:
                self._document.after_asking(begin)

        self.author.after_saving(
            lambda: self._reader.submit(lambda _: _prepared(read), arrived, wait_seconds=0.05)
        )

    def close(self) -> None:
        self.author.close()
