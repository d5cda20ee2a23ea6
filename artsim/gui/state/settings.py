"""What is remembered between launches."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs
from PySide6.QtCore import QSettings

_MOST_RECENT = 10


def _store() -> QSettings:
    return QSettings(
        str(platformdirs.user_config_path("artsim") / "settings.ini"), QSettings.Format.IniFormat
    )


def set_setting(key: str, value: object) -> None:
    # Qt would write a list of one in a binary form, and abort on reading that garbled.
    _store().setValue(key, value[0] if isinstance(value, list) and len(value) == 1 else value)


def get_setting(key: str, kind: type) -> Any:
    """The stored value, or `kind()` if it is missing or damaged."""
    value = _store().value(key, kind(), kind)
    return value if isinstance(value, kind) else kind()


def recent_files() -> list[Path]:
    return [
        Path(name) for name in get_setting("recent", list) if isinstance(name, str) and _is_valid_path(name)
    ]


def _is_valid_path(name: str) -> bool:
    return "\0" not in name and Path(name).is_absolute()


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    set_setting("recent", [str(each) for each in paths][:_MOST_RECENT])
    remember_folder(path.absolute().parent)


def remember_folder(folder: Path) -> None:
    set_setting("folder", str(folder))


def usual_folder() -> Path:
    """Where a file was last opened, saved or exported. If unreadable, the working folder or home."""
    for name in (get_setting("folder", str), os.curdir):
        with suppress(OSError, ValueError), os.scandir(name):
            if os.access(name, os.X_OK):
                return Path(name).absolute()
    return Path.home()
