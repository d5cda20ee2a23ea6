"""Saving in the background, without replacing what something else has changed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from artsim.core.errors import InputError
from artsim.files.known_file import ChangedError, KnownFile
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.asking import Then, ask_about_change


class Outcomes(NamedTuple):
    saved: Then
    failed: Callable[[InputError], object]
    save_again: Then  # once the user has agreed to replace the file
    save_as: Then


def _attempt(file: KnownFile, write: Callable[[Path], object]) -> InputError | None:
    try:
        file.write(write)
    except InputError as error:
        return error
    except MemoryError:
        return InputError(f"There is not enough memory to save {file.path.name}.")
    return None


class Saver(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._worker = Worker(self)
        self._waiting: Then | None = None
        self._is_asking = False

    @property
    def is_busy(self) -> bool:
        return self._worker.is_busy

    def save(self, file: KnownFile, write: Callable[[Path], object], outcomes: Outcomes) -> None:
        self._worker.queue(
            lambda _: _attempt(file, write), partial(self._end, file, outcomes), wait_seconds=0.05
        )

    def after_saving(self, then: Then) -> None:
        """Call `then` when all saves have ended. If one fails, it is not called."""
        self._waiting = then if self.is_busy else None
        if not self.is_busy:
            then()

    def close(self) -> None:
        self._waiting = None
        self._worker.finish()

    def _end(self, file: KnownFile, outcomes: Outcomes, error: InputError | None) -> None:
        if not error:
            outcomes.saved()
            if self._waiting:
                self.after_saving(self._waiting)
            return
        self._waiting = None
        outcomes.failed(error)
        if isinstance(error, ChangedError) and not self._is_asking:
            self._ask(file, outcomes)

    def _ask(self, file: KnownFile, outcomes: Outcomes) -> None:
        def replace() -> None:
            file.allow_replacing()
            outcomes.save_again()

        self._is_asking = True
        box = ask_about_change(self._window, file.path, outcomes.save_as, replace)
        box.finished.connect(lambda: setattr(self, "_is_asking", False))
