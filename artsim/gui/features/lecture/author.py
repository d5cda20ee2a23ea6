"""The lesson that is being written: its changes, their undo, saving, and asking before any is lost."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget

from artsim.core.errors import InputError
from artsim.files.atomic import real_path
from artsim.files.known_file import ChangedError, KnownFile
from artsim.files.lessons import SUFFIX, Lesson, Picture, Step, save_lesson
from artsim.files.lessons.markdown import picture_names
from artsim.gui.features.documents.saver import Outcomes, Saver
from artsim.gui.state.history import Change
from artsim.gui.state.session import Session
from artsim.gui.widgets.asking import Then, ask_to_save, ask_to_write

NEW_TITLE = "My lesson"
_PAUSE_IN_TYPING = 700  # milliseconds, after which it is saved


@dataclass(eq=False)
class Draft:
    lesson: Lesson
    saved: Lesson | None  # what is in its file, or needs no saving
    file: KnownFile | None = None
    number: int = 0  # of the step that is being edited
    problem: str = ""  # why the last save failed
    # All that it has had, so that a text can move to another step with its picture
    pictures: dict[str, Picture] = field(default_factory=dict)

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number]


class Author(QObject):
    changed = Signal()  # the draft, its selected step, or whether it is saved
    asked_to_edit = Signal()

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self._saver = Saver(window)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_IN_TYPING)
        self._pause.timeout.connect(self._save_by_itself)
        self.draft: Draft | None = None
        self.history = QUndoStack(self)

    @property
    def unsaved(self) -> Lesson | None:
        draft = self.draft
        return draft.lesson if draft and draft.lesson is not draft.saved else None

    @property
    def is_saving(self) -> bool:
        return self._saver.is_busy

    # Which lesson is being written

    def after_saving(self, then: Then) -> None:
        """Call `then` once what was typed is in the file, if there is one, unless that fails."""
        if self._pause.isActive():
            self._save_by_itself()
            then = partial(QTimer.singleShot, 0, self, then)  # a window cannot close from its close event
        self._saver.after_saving(then)

    def after_asking(self, then: Then) -> None:
        """Call `then` once the draft is saved or discarded. It stays until another is started."""

        def ask() -> None:
            if (lesson := self.unsaved) and (draft := self.draft):
                question = f"Save the changes to the lesson “{lesson.title}”?"
                save_as = partial(self._save_as, draft, then)
                ask_to_save(self._window, question, partial(self._save, draft, then, save_as), then)
            else:
                then()

        self.after_saving(ask)

    def start(
        self, lesson: Lesson, path: Path | None, number: int, then: Then, is_work: bool = False
    ) -> None:
        """Make this the draft, unless it is already. `is_work`: it has no file, and would be missed."""

        def begin() -> None:
            known = KnownFile(path, lesson.source.fingerprint if lesson.source else b"") if path else None
            self.draft = draft = Draft(lesson, None if is_work else lesson, known, number)
            for pictures in (
                lesson.source.pictures if lesson.source else {},
                *(s.pictures for s in lesson.steps),
            ):
                draft.pictures.update(pictures)
            self.history.clear()
            self.changed.emit()
            then()

        if self.draft and (lesson is self.draft.lesson or self._is_drafts_file(lesson, path)):
            self.select(min(number, len(self.draft.lesson.steps) - 1))
            then()
        else:
            self.after_asking(begin)

    def _is_drafts_file(self, lesson: Lesson, path: Path | None) -> bool:
        file = self.draft.file if self.draft else None
        if not file or not path or not lesson.source:
            return False
        return real_path(file.path) == real_path(path) and file.fingerprint == lesson.source.fingerprint

    def recover(self, lesson: Lesson) -> None:
        message = (
            f"The lesson “{lesson.title}” was not saved when artsim last stopped, and has been recovered."
        )
        offers = {"Save it…": self.save, "Edit it": self.asked_to_edit.emit}
        self.start(lesson, None, 0, partial(self._session.tell, message, offers), is_work=True)

    # Changing it

    def select(self, number: int) -> None:
        if self.draft and number != self.draft.number:
            self.draft.number = number
            self.changed.emit()

    def rename(self, title: str, gesture: object) -> None:
        assert self.draft
        self._change("Rename Lesson", replace(self.draft.lesson, title=title), self.draft.number, gesture)

    def revise(self, title: str, step: Step, gesture: object = None) -> None:
        """Replace the selected step. It gets the pictures that its text names."""
        assert self.draft
        known = self.draft.pictures
        names = picture_names(step.text) if step.is_markdown else []
        step = replace(step, pictures={name: known[name] for name in names if name in known})
        if step != self.draft.step:
            self._splice(title, [step], self.draft.number, gesture)

    def add(self, title: str, step: Step) -> None:
        """After the selected step."""
        assert self.draft
        self._splice(title, [self.draft.step, step], self.draft.number + 1)

    def duplicate(self) -> None:
        assert self.draft
        self.add("Duplicate Step", replace(self.draft.step, id=""))

    def delete(self) -> None:
        """Unless it is the only step."""
        if self.draft and (steps := len(self.draft.lesson.steps)) > 1:
            self._splice("Delete Step", [], min(self.draft.number, steps - 2))

    def move(self, place: int) -> None:
        assert self.draft
        steps = list(self.draft.lesson.steps)
        if 0 <= place < len(steps) and place != self.draft.number:
            steps.insert(place, steps.pop(self.draft.number))
            self._change("Move Step", replace(self.draft.lesson, steps=tuple(steps)), place)

    def keep_picture(self, picture: Picture, stem: str) -> str:
        """Returns the name by which a step's text shows it."""
        assert self.draft
        known = self.draft.pictures
        names = (f"{stem}-{k}" if k > 1 else stem for k in count(1))
        return next(name for name in names if known.setdefault(name, picture) == picture)

    def _splice(self, title: str, new: list[Step], number: int, gesture: object = None) -> None:
        """Put steps in the selected one's place."""
        assert self.draft
        lesson = self.draft.lesson
        k = self.draft.number
        steps = *lesson.steps[:k], *new, *lesson.steps[k + 1 :]
        self._change(title, replace(lesson, steps=steps), number, gesture)

    def _change(self, title: str, lesson: Lesson, number: int, gesture: object = None) -> None:
        assert self.draft
        before = partial(self._restore, self.draft.lesson, self.draft.number)
        self.history.push(Change(title, before, partial(self._restore, lesson, number), gesture))
        if gesture is None:
            self._save_by_itself()

    def _restore(self, lesson: Lesson, number: int) -> None:
        assert self.draft
        self.draft.lesson = lesson
        self.draft.number = number
        self._pause.start()
        self.changed.emit()

    # Saving it

    def save(self) -> None:
        if self.draft:
            self._save(self.draft)

    def save_as(self) -> None:
        if self.draft:
            self._save_as(self.draft)

    def _save_by_itself(self) -> None:
        """After a failure it waits to be asked, or a question would interrupt every word."""
        self._pause.stop()
        if (draft := self.draft) and draft.file and not draft.problem and (self.unsaved or self.is_saving):
            self._save(draft)

    def _save_as(self, draft: Draft, then: Then = lambda: None) -> None:
        """A lesson with no title yet takes its first slide's, or else its file's name."""
        first = draft.lesson.steps[0]
        cover = first.title if first.is_slide and first.title else NEW_TITLE

        def chosen(path: Path) -> None:
            if draft.lesson.title == NEW_TITLE and draft is self.draft:
                self.rename(path.stem if cover == NEW_TITLE else cover, object())
            if path != draft.path:
                draft.file = KnownFile(path)
            self._save(draft, then)

        title = cover if draft.lesson.title == NEW_TITLE else draft.lesson.title
        stem = draft.path.stem if draft.path else title
        ask_to_write(self._window, "Save the Lesson", stem, {SUFFIX: "artsim lesson"}, chosen)

    def _save(self, draft: Draft, then: Then = lambda: None, otherwise: Then | None = None) -> None:
        self._pause.stop()
        lesson = draft.lesson
        save_as = partial(self._save_as, draft, then)
        if not draft.file:
            save_as()
            return

        def saved() -> None:
            draft.saved = lesson
            draft.problem = ""
            self.changed.emit()
            then()

        def failed(error: InputError) -> None:
            draft.problem = str(error)
            self.changed.emit()
            self._session.tell(str(error), {"Try again": self.save, "Save As…": self.save_as}, is_error=True)
            if otherwise and not isinstance(error, ChangedError):  # which has a question of its own
                otherwise()

        again = partial(self._save, draft, then, otherwise)
        self._saver.save(draft.file, partial(save_lesson, lesson), Outcomes(saved, failed, again, save_as))

    def close(self) -> None:
        self._pause.stop()
        self._saver.close()
