"""Lessons: slides, and steps that show a run. See docs/lessons.md."""

from pathlib import Path

from artsim.files.lessons.bundled import bundled_lesson, find_lesson, is_lesson, lesson_path, lesson_titles
from artsim.files.lessons.lesson import DEMO_NAMES, PANEL_NAMES, PLAY_SPEEDS, Lesson, OwnQuestion, Step
from artsim.files.lessons.lesson_file import SUFFIX, open_lesson
from artsim.files.lessons.markdown import plain_text
from artsim.files.lessons.pictures import Picture
from artsim.files.lessons.placeholders import PLACEHOLDERS, text_of

__all__ = [
    "DEMO_NAMES",
    "PANEL_NAMES",
    "PLACEHOLDERS",
    "PLAY_SPEEDS",
    "SUFFIX",
    "Lesson",
    "OwnQuestion",
    "Picture",
    "Step",
    "bundled_lesson",
    "find_lesson",
    "is_lesson",
    "lesson_path",
    "lesson_titles",
    "open_lesson",
    "plain_text",
    "save_lesson",
    "text_of",
]


def save_lesson(lesson: Lesson, path: Path) -> None:
    from artsim.files.lessons.writing import write_lesson  # tomlkit would slow every start of the window

    write_lesson(lesson, path)
