"""Telling whether something else has changed a file since artsim read or wrote it."""

import hashlib
import os
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

from artsim.core.errors import InputError
from artsim.files.experiment_file import Saved, open_experiment, write_experiment


class ChangedError(InputError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} was not saved, because another window or program has changed it.")


def fingerprint(content: bytes) -> bytes:
    """A hash of the content, since a change need not show in a file's size or time."""
    return hashlib.sha256(content).digest()


def _file_fingerprint(path: Path) -> bytes:
    """Empty for a file that cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return b""


def _experiment_fingerprint(saved: Saved) -> bytes:
    file = BytesIO()
    write_experiment(saved, file)
    return fingerprint(file.getvalue())


class KnownFile:
    def __init__(self, path: Path, fingerprint: bytes | None = None, opened: Saved | None = None) -> None:
        """Changes are detected against `fingerprint` or `opened`. With neither, any file is replaced."""
        self.path = path
        self.fingerprint = fingerprint
        self._opened = opened

    def allow_replacing(self) -> None:
        self.fingerprint = self._opened = None

    def write(self, write: Callable[[Path], object]) -> None:
        """Raises ChangedError where that would replace a change. A file that is gone is written anew."""
        is_there = os.path.isfile(self.path)  # noqa: PTH113  (Path.is_file raises in a forbidden folder)
        if is_there and self._has_changed():
            raise ChangedError(self.path)
        write(self.path)
        self.fingerprint = _file_fingerprint(self.path)
        self._opened = None

    def _has_changed(self) -> bool:
        if not self._opened:
            return self.fingerprint is not None and self.fingerprint != _file_fingerprint(self.path)
        try:
            on_disk = open_experiment(self.path)
            return _experiment_fingerprint(on_disk) != _experiment_fingerprint(self._opened)
        except InputError:  # it could be read before
            return True
