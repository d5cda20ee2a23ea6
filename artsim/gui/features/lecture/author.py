"""Writing a lesson: adding and removing steps, saving each change, and asking before steps are lost."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from artsim.core.errors import InputError
from artsim.core.numbers import counted
from artsim.files.atomic import real_path
from artsim.files.known_file import ChangedError, KnownFile
from artsim.files.lessons import SUFFIX, Lesson, Step, save_lesson
from artsim.gui.features.documents.saver import Outcomes, Saver
from artsim.gui.features.lecture.guide import Guide
from artsim.gui.state.history import Change
from artsim.gui.state.session import Offers, Session
from artsim.gui.widgets.asking import Then, ask_to_save, ask_to_write

Steps = tuple[Step, ...]


@dataclass(eq=False)
class _Draft:
    lesson: Lesson
    file: KnownFile | None = None
    saved: Steps = ()

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None


class Author(QObject):
    changed = Signal()  # `unsaved` may have changed
    asked_to_play = Signal(Path)

    def __init__(self, session: Session, guide: Guide, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._guide = guide
        self._window = window
        self._saver = Saver(window)
        self._draft: _Draft | None = None  # the lesson that steps go into
        guide.before_leaving = self._before_leaving

    @property
    def unsaved(self) -> Lesson | None:
        draft = self._draft
        return (
            draft.lesson if draft and draft.lesson.steps and draft.lesson.steps is not draft.saved else None
        )

    @property
    def is_saving(self) -> bool:
        return self._saver.is_busy

    @property
    def _is_on_show(self) -> bool:
        return bool(self._draft and self._guide.lesson is self._draft.lesson)

    # Which lesson is being written

    def after_asking(self, then: Then) -> None:
        """Call `then` once the steps are saved or discarded. Only `drop_unsaved` removes them."""

        def ask() -> None:
            if (lesson := self.unsaved) and (draft := self._draft):
                question = f"Save the changes to the lesson “{lesson.title}”?"
                ask_to_save(self._window, question, partial(self._save_somewhere, draft, then), then)
            else:
                then()

        self._saver.after_saving(ask)

    def drop_unsaved(self) -> None:
        if self.unsaved:
            self.close_draft()

    def close_draft(self) -> None:
        self._draft = None
        self.changed.emit()

    def recover(self, lesson: Lesson) -> None:
        self._draft = draft = _Draft(lesson)
        self.changed.emit()
        message = (
            f"The lesson “{lesson.title}” was not saved when artsim last stopped, and has been recovered."
        )
        self._session.tell(message, {"Save it…": partial(self._save_as, draft)})

    def resume(self, lesson: Lesson, path: Path) -> Lesson:
        """The lesson to show for a file just read. An unchanged draft is reused, so Undo still works."""
        draft = self._draft
        if not draft or not draft.file or real_path(draft.file.path) != real_path(path):
            return lesson
        if lesson.source and draft.file.fingerprint == lesson.source.fingerprint:
            return draft.lesson
        self._start_draft(lesson, path)
        return lesson

    def choose_draft(self, then: Then) -> None:
        """Choose the lesson to edit: the one on show if it has a file, or else the last one edited."""
        lesson = self._guide.lesson
        path = self._guide.path
        if not lesson or not path or self._is_on_show:
            then()
            return

        def switch() -> None:
            self._start_draft(lesson, path)
            then()

        self.after_asking(switch)

    def _start_draft(self, lesson: Lesson, path: Path) -> None:
        known = lesson.source.fingerprint if lesson.source else b""
        self._draft = _Draft(lesson, KnownFile(path, known), lesson.steps)
        self.changed.emit()

    def _before_leaving(self, leave: Then) -> None:
        def drop_and_leave() -> None:
            self.drop_unsaved()
            leave()

        if self._is_on_show:
            self.after_asking(drop_and_leave)
        else:
            leave()

    # Changing it

    def add(self, step: Step) -> None:
        """Insert a step after the one on show, or else at the end."""
        draft = self._draft = self._draft or _Draft(Lesson("My lesson", ()))
        steps = draft.lesson.steps
        number = self._guide.number + 1 if self._is_on_show else len(steps)
        self._change("Add Step", draft, (*steps[:number], step, *steps[number:]), number)
        if not draft.file:
            self._save_as(draft)

    def remove_step(self) -> None:
        """Remove the step on show, unless it is the only one."""
        draft = self._draft
        number = self._guide.number
        if draft and self._is_on_show and len(steps := draft.lesson.steps) > 1:
            offers = {"Put the step back": partial(self._change, "Put Step Back", draft, steps, number)}
            rest = steps[:number] + steps[number + 1 :]
            self._change("Remove Step", draft, rest, min(number, len(rest) - 1), offers)

    def _change(
        self, title: str, draft: _Draft, steps: Steps, number: int, offers: Offers | None = None
    ) -> None:
        """Change the steps and go to one, as one undo entry. Saving is last, or its notice is cleared."""
        history = self._session.history
        guide = self._guide
        old = draft.lesson.steps
        old_number = guide.number if self._is_on_show else len(old) - 1
        history.beginMacro(title)
        history.push(Change(title, partial(self._restore, draft, old, old_number), lambda: None))
        if self._is_on_show:
            self._set_steps(draft, steps, number)
            guide.turn_to(number)
        history.push(Change(title, lambda: None, partial(self._restore, draft, steps, number, offers)))
        history.endMacro()

    def _restore(self, draft: _Draft, steps: Steps, number: int, offers: Offers | None = None) -> None:
        if draft is not self._draft:
            self._session.show_error(f"The lesson “{draft.lesson.title}” is closed, and stays as it was.")
            return
        self._set_steps(draft, steps, number)
        if not steps:
            kept = (
                draft.path
                and f"A lesson cannot be empty, so {draft.path.name} keeps that step until the next."
            )
            self._session.tell(kept or "")
        elif self.unsaved or self.is_saving:
            self._save(draft, offers=offers)

    def _set_steps(self, draft: _Draft, steps: Steps, number: int) -> None:
        was_on_show = self._is_on_show
        draft.lesson = replace(draft.lesson, steps=steps)
        if was_on_show:
            self._guide.revise(draft.lesson, draft.path, number)
        self.changed.emit()

    # Saving it

    def _save_somewhere(self, draft: _Draft, then: Then) -> None:
        if draft.file:
            self._save(draft, then, otherwise=partial(self._save_as, draft, then))
        else:
            self._save_as(draft, then)

    def _save_as(self, draft: _Draft, then: Then = lambda: None) -> None:
        def chosen(path: Path) -> None:
            if not draft.lesson.source and not draft.saved:
                was_on_show = self._is_on_show
                draft.lesson = replace(draft.lesson, title=path.stem)
                if was_on_show:
                    self._guide.lesson = draft.lesson
            if path != draft.path:
                draft.file = KnownFile(path)
            if self._is_on_show:
                self._guide.path = path
            self._save(draft, then)

        stem = draft.path.stem if draft.path else draft.lesson.title
        ask_to_write(self._window, "Save the Lesson", stem, {SUFFIX: "artsim lesson"}, chosen)

    def _save(
        self,
        draft: _Draft,
        then: Then = lambda: None,
        otherwise: Then = lambda: None,
        offers: Offers | None = None,
    ) -> None:
        lesson = draft.lesson
        file = draft.file
        save_as = partial(self._save_as, draft, then)
        count = counted(len(lesson.steps), "step")
        if not file:
            self._session.tell(f"The new lesson has {count}, and is not saved yet.", {"Save it…": save_as})
            return

        def saved() -> None:
            draft.saved = lesson.steps
            self.changed.emit()
            if draft.lesson is lesson:
                play = {"Play it": partial(self.asked_to_play.emit, file.path)}
                self._session.tell(f"{file.path.name} is saved with {count}.", offers or play)
            then()

        def failed(error: InputError) -> None:
            choices = {"Try again": partial(self._save, draft), "Save As…": partial(self._save_as, draft)}
            self._session.tell(str(error), choices, is_error=True)
            if not isinstance(error, ChangedError):  # which has a question of its own
                otherwise()

        again = partial(self._save, draft, then, otherwise, offers)
        self._saver.save(file, partial(save_lesson, lesson), Outcomes(saved, failed, again, save_as))

    def close(self) -> None:
        self._saver.close()
