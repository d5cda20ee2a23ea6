"""Lessons: steps with a little text, an experiment, a position and a panel in focus. See docs/lessons.md."""

from pathlib import Path

from artsim.files.lessons.bundled import bundled_lesson, lesson_titles
from artsim.files.lessons.lesson import DEMO_NAMES, PANEL_NAMES, Lesson, Step
from artsim.files.lessons.lesson_file import SUFFIX, open_lesson
from artsim.files.lessons.placeholders import PLACEHOLDERS, text_of

__all__ = [
    "DEMO_NAMES",
    "PANEL_NAMES",
    "PLACEHOLDERS",
    "SUFFIX",
    "Lesson",
    "Step",
    "bundled_lesson",
    "lesson_titles",
    "open_lesson",
    "save_lesson",
    "text_of",
]


def save_lesson(lesson: Lesson, path: Path) -> None:
    from artsim.files.lessons.writing import write_lesson  # tomlkit would slow every start of the window

    write_lesson(lesson, path)
