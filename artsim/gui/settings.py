"""What is remembered between launches."""

from pathlib import Path
from typing import Any

import platformdirs
from PySide6.QtCore import QSettings

_MOST_RECENT = 10


def _store() -> QSettings:
    return QSettings(
        str(platformdirs.user_config_path("artsim") / "settings.ini"), QSettings.Format.IniFormat
    )


def remember(key: str, value: object) -> None:
    _store().setValue(key, value)


def recall(key: str, kind: type) -> Any:
    """The kind's empty value if there is none."""
    return _store().value(key, kind(), kind)


def recent_files() -> list[Path]:
    return [Path(name) for name in recall("recent", list)]


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    remember("recent", [str(each) for each in paths][:_MOST_RECENT])
    remember_folder(path.absolute().parent)


def remember_folder(folder: Path) -> None:
    remember("folder", str(folder))


def usual_folder() -> Path:
    """Where a file was last opened, saved or exported."""
    folder = Path(recall("folder", str)).absolute()
    return folder if folder.is_dir() else Path.cwd()
