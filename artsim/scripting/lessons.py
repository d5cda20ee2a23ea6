"""`artsim.export_lesson`."""

from os import PathLike

from artsim.core.progress import Progress, silent
from artsim.files.lessons import lesson_path
from artsim.files.python.keywords import path_of
from artsim.gui.features.handout import write_handout
from artsim.gui.state.step_view import read_lesson
from artsim.gui.state.steps import finish


def export_lesson(
    lesson: str | PathLike[str], path: str | PathLike[str], *, dark: bool = False, progress: Progress = silent
) -> None:
    """Write a lesson file, or "lesson:NAME", as one web page (.html) or as a deck (.pdf)."""
    source = lesson if isinstance(lesson, str) and not lesson_path(lesson) else path_of(lesson)
    finish(write_handout(read_lesson(source), path_of(path), dark), progress)
