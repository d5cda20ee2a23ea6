"""The lessons that come with artsim, in resources/lessons. A file's number is its place in the course."""

import tomllib
from functools import cache
from pathlib import Path

from artsim.core.errors import InputError
from artsim.files.lessons.lesson import Lesson
from artsim.files.lessons.lesson_file import SUFFIX, LessonFile, open_lesson
from artsim.files.reading.problems import naming
from artsim.files.resources import resource

PREFIX = "lesson:"


@cache
def _paths() -> dict[str, Path]:
    return {path.stem.partition("-")[2]: path for path in sorted(resource("lessons").glob(f"*{SUFFIX}"))}


@cache
def lesson_titles() -> dict[str, str]:
    return {name: tomllib.loads(path.read_text("utf-8"))["title"] for name, path in _paths().items()}


def _file(name: str) -> LessonFile:
    if name not in _paths():
        raise InputError(f"There is no lesson “{name}”. The lessons are {', '.join(_paths())}.")
    return LessonFile(_paths()[name])


def bundled_lesson(name: str) -> Lesson:
    files = cache(_file)  # so that shared steps share their experiments too
    file = files(name)
    with naming(PREFIX + name):
        return file.lesson(files)


def is_lesson(source: str) -> bool:
    return source.startswith(PREFIX) or Path(source).suffix.lower() == SUFFIX


def lesson_path(source: str) -> Path | None:
    """None for a bundled lesson, which is never written to."""
    return None if source.startswith(PREFIX) else Path(source).absolute()


def find_lesson(source: str | Path) -> Lesson:
    """A file, or `lesson:NAME`."""
    if isinstance(source, str) and source.startswith(PREFIX):
        return bundled_lesson(source.removeprefix(PREFIX))
    return open_lesson(Path(source))
