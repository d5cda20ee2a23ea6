"""The lessons that come with artsim, in resources/lessons. A file's number is its place in the course."""

import tomllib
from functools import cache
from pathlib import Path

from artsim.core.errors import InputError
from artsim.files.lessons.lesson import Lesson
from artsim.files.lessons.lesson_file import SUFFIX, open_lesson
from artsim.files.resources import resource


@cache
def _paths() -> dict[str, Path]:
    return {path.stem.partition("-")[2]: path for path in sorted(resource("lessons").glob(f"*{SUFFIX}"))}


@cache
def lesson_titles() -> dict[str, str]:
    return {name: tomllib.loads(path.read_text("utf-8"))["title"] for name, path in _paths().items()}


def bundled_lesson(name: str) -> Lesson:
    if name not in _paths():
        raise InputError(f"There is no lesson “{name}”. The lessons are {', '.join(_paths())}.")
    return open_lesson(_paths()[name])
