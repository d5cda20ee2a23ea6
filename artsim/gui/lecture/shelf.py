"""Opening lessons, and writing one by capturing steps."""

from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from artsim.core.numbers import counted
from artsim.files.lessons import SUFFIX, Lesson, Step, bundled_lesson, lesson_titles, open_lesson, save_lesson
from artsim.gui.controls.dialogs import FormDialog
from artsim.gui.controls.widgets import chooser, resize_with_text
from artsim.gui.debugger.drawer import FOCUSES
from artsim.gui.documents.asking import ask_to_open, ask_to_write
from artsim.gui.documents.document import Document
from artsim.gui.lecture.guide import Guide, Sequel
from artsim.gui.session import Offers, Session
from artsim.gui.worker import Worker
from artsim.sim import moves
from artsim.sim.moves import Bookmark

_STRETCHES = {
    "Stays here": None,
    "Plays to the end of this pattern": moves.next_pattern,
    "Plays to the end of this epoch": moves.next_epoch,
}


class Shelf(QObject):
    def __init__(self, session: Session, document: Document, guide: Guide, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._document, self._guide, self._window = session, document, guide, window
        self._reader, self._writer = Worker(self), Worker(self)
        for worker in (self._reader, self._writer):
            worker.failed.connect(session.complain)
        self._draft: tuple[Lesson, Path] | None = None  # the lesson that captured steps go into

    def open_bundled(self, name: str) -> None:
        titles = lesson_titles()
        after = dict(pairwise(titles)).get(name)
        sequel = Sequel(titles[after], partial(self.open_bundled, after)) if after else None
        self._reader.submit(
            lambda _: bundled_lesson(name), partial(self._begin, sequel=sequel), patience=0.05
        )

    def choose(self) -> None:
        ask_to_open(self._window, "Open a Lesson", (f"*{SUFFIX}",), self.open)

    def open(self, path: Path) -> None:
        self._reader.submit(lambda _: open_lesson(path), partial(self._begin, path=path), patience=0.05)

    def _begin(self, lesson: Lesson, path: Path | None = None, sequel: Sequel | None = None) -> None:
        self._document.after_asking(partial(self._guide.begin, lesson, path, sequel=sequel))

    def start_afresh(self) -> None:
        self._draft = None
        self._guide.leave()
        self.capture()

    def capture(self) -> None:
        """The lesson is saved with every step, so it is never unsaved work."""
        frame = self._session.frame.probed or self._session.frame
        title, text, ask = QLineEdit(maxLength=60), QPlainTextEdit(), QCheckBox("Ask before each decision")
        focus, stretch = chooser("Panel"), chooser("Page Down")
        focus.addItems([name.capitalize() for name in FOCUSES])
        stretch.addItems(list(_STRETCHES))
        text.setTabChangesFocus(True)
        text.setFixedHeight(round(80 * self._session.zoom))

        def add() -> None:
            move = _STRETCHES[stretch.currentText()]
            until, words = Bookmark.of(move(frame)) if move else None, " ".join(text.toPlainText().split())
            self._add(
                Step(
                    title.text().strip(),
                    words,
                    frame.experiment,
                    Bookmark.of(frame),
                    until,
                    focus.currentText().lower(),
                    ask.isChecked(),
                )
            )

        fields = {"Title": title, "Text": text, "Panel": focus, "Page Down": stretch, "": ask}
        remark = (
            "The step keeps this experiment and this position. "
            "In the text, {categories}, {epochs} and {rho} are filled in."
        )
        dialog = FormDialog(self._window, "Add This as a Step", fields, "Add", remark)
        dialog.accepted.connect(add)
        resize_with_text(dialog, 560, 0)
        dialog.open()

    def _add(self, step: Step) -> None:
        guide = self._guide
        if guide.lesson and guide.path:  # into the open lesson, after the step on show
            steps, number = guide.lesson.steps, guide.number + 1
            self._save(
                lesson := replace(guide.lesson, steps=(*steps[:number], step, *steps[number:])), guide.path
            )
            guide.begin(lesson, guide.path, number)
        elif self._draft:
            lesson, path = self._draft
            self._save(replace(lesson, steps=(*lesson.steps, step)), path)
        else:
            ask_to_write(
                self._window,
                "Save the New Lesson",
                "My lesson",
                {SUFFIX: "artsim lesson"},
                lambda path: self._save(Lesson(path.stem, (step,)), path),
            )

    def remove_step(self) -> None:
        guide = self._guide
        if guide.lesson and guide.path and len(steps := guide.lesson.steps) > 1:
            whole, path, number = guide.lesson, guide.path, guide.number

            def restore() -> None:
                self._save(whole, path)
                guide.begin(whole, path, number)

            lesson = replace(whole, steps=steps[:number] + steps[number + 1 :])
            guide.begin(lesson, path, min(number, len(steps) - 2))
            self._save(lesson, path, {"Put the step back": restore})

    def _save(self, lesson: Lesson, path: Path, offers: Offers | None = None) -> None:
        self._draft = lesson, path
        told = f"{path.name} is saved with {counted(len(lesson.steps), 'step')}."
        self._writer.queue(
            lambda _: save_lesson(lesson, path),
            lambda _: self._session.tell(told, offers or {"Play it": partial(self.open, path)}),
            patience=0.05,
        )

    def close(self) -> None:
        self._writer.finish()
