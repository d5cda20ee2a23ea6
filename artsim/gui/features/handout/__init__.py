"""A lesson to take home: a PDF deck, or one HTML file. It needs no display."""

from functools import partial
from pathlib import Path

from artsim.core.errors import InputError
from artsim.files.atomic import write_atomically
from artsim.files.export_formats import HANDOUTS
from artsim.files.lessons import Lesson
from artsim.gui.features.handout.deck import as_deck
from artsim.gui.features.handout.pages import chapters_of
from artsim.gui.features.handout.web_page import as_web_page
from artsim.gui.state.steps import part_of_job, run_reporting
from artsim.gui.state.worker import Job
from artsim.gui.widgets.qt_application import application

_WRITERS = {".html": as_web_page, ".pdf": as_deck}


def write_handout(lesson: Lesson, path: Path, dark: bool = False) -> Job[None]:
    """The path's ending picks the format. The lecturer's notes are left out."""
    if (ending := path.suffix.lower()) not in HANDOUTS:
        raise InputError(
            f"Cannot export a lesson to “{path.name}”: the name must end in {' or '.join(HANDOUTS)}."
        )
    application(offscreen=True)
    with write_atomically(path) as file:
        chapters = yield from part_of_job(run_reporting(partial(chapters_of, lesson, dark)), 0, 0.1)
        file.write((yield from part_of_job(_WRITERS[ending](lesson.title, chapters), 0.1, 1)))
