"""A copy of unsaved work, kept so that it comes back after a crash.

Each window has its own file and holds a lock beside it. A file whose lock is free has lost its window.
"""

import uuid
from contextlib import suppress
from pathlib import Path

import platformdirs
from PySide6.QtCore import QLockFile, QObject, QTimer

from artsim.core.errors import InputError
from artsim.files.experiment_file import SUFFIX, Saved, open_experiment, save
from artsim.files.lessons import SUFFIX as LESSON
from artsim.files.lessons import Lesson, open_lesson, save_lesson
from artsim.gui.features.documents.document import Document
from artsim.gui.features.lecture.author import Author
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker

_SHORTEST_WAIT = 300  # milliseconds
_BYTES_A_MILLISECOND = 10_000  # large data is copied less often


def _folder() -> Path:
    return platformdirs.user_state_path("artsim") / "recovery"


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


class RecoveryFile:
    """One window's copy of its experiment and lesson, with its lock."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lesson_path = path.with_suffix(LESSON)
        self._lesson: Lesson | None = None  # the last that was written
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # the lock is stale only once its process has ended

    def take(self) -> bool:
        """Take the lock, and say whether that worked. An empty lock, as after a power cut, is stale."""
        lock = self._lock
        return lock.isLocked() or lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))

    def write(self, saved: Saved, lesson: Lesson | None) -> None:
        with suppress(OSError):  # saving then fails, and says why
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        self.take()
        save(saved, self.path)
        if not lesson:
            _remove(self.lesson_path)
        elif lesson is not self._lesson:
            save_lesson(lesson, self.lesson_path)
        self._lesson = lesson

    def lesson(self) -> Lesson | None:
        return open_lesson(self.lesson_path) if self.lesson_path.exists() else None

    def clear(self) -> None:
        self._lesson = None
        _remove(self.lesson_path)
        _remove(self.path)
        self._lock.unlock()


def abandoned_copies() -> list[tuple[RecoveryFile, Saved]]:
    """The work of windows that did not close. A file that cannot be read is left where it is."""
    found = []
    for recovery_file in map(RecoveryFile, sorted(_folder().glob(f"*{SUFFIX}"))):
        with suppress(InputError):
            if recovery_file.take():
                found.append((recovery_file, open_experiment(recovery_file.path)))
    return found


class Recovery(QObject):
    def __init__(
        self, session: Session, document: Document, author: Author, recovery_file: RecoveryFile | None = None
    ) -> None:
        super().__init__(document)
        self._session = session
        self._document = document
        self._author = author
        self._file = recovery_file or RecoveryFile(_folder() / f"{uuid.uuid4().hex}{SUFFIX}")
        self._has_copy = recovery_file is not None
        self._has_warned = False
        self._writer = Worker(self)
        self._timer = QTimer(self, singleShot=True)
        self._writer.failed.connect(self._warn)
        self._timer.timeout.connect(self.keep)
        document.changed.connect(self._schedule)
        author.changed.connect(self._schedule)

    @property
    def _is_needed(self) -> bool:
        return self._document.is_modified or self._author.unsaved is not None

    def restore(self) -> None:
        """Recover the unsaved lesson, if any, and tell the user. The experiment is already open."""
        self._session.tell("This work was not saved when artsim last stopped, and has been recovered.")
        try:
            if lesson := self._file.lesson():
                self._author.recover(lesson)
        except InputError as error:
            self._session.show_error(f"The unsaved lesson cannot be recovered. {error}")

    def _schedule(self) -> None:
        if not self._timer.isActive() and (self._has_copy or self._is_needed):
            self._timer.start(
                _SHORTEST_WAIT + self._session.experiment.data.values.nbytes // _BYTES_A_MILLISECOND
            )

    def keep(self) -> None:
        contents = self._document.contents()
        lesson = self._author.unsaved
        self._has_copy = self._is_needed
        self._writer.submit(
            (lambda _: self._file.write(contents, lesson))
            if self._has_copy
            else (lambda _: self._file.clear()),
            lambda _: None,
        )

    def _warn(self, message: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            self._session.show_error(f"Save often: no copy can be kept against a crash. {message}")

    def close(self) -> None:
        self._timer.stop()
        self._writer.close()
        self._file.clear()
