"""Asking which lesson to export, and writing it from the window."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from artsim.files.export_formats import HANDOUTS
from artsim.files.lessons import Lesson, bundled_lesson, lesson_titles
from artsim.gui.features.handout import write_handout
from artsim.gui.features.writing.writer import Writer
from artsim.gui.state.steps import run_on_thread
from artsim.gui.state.worker import Job
from artsim.gui.widgets.asking import ask_to_write
from artsim.gui.widgets.controls import chooser
from artsim.gui.widgets.dialogs import FormDialog
from artsim.sim.text import one_line, shortened

_LONGEST_TITLE = 60


def ask_handout(parent: QWidget, writer: Writer, on_show: Lesson | None) -> None:
    """The lesson on show comes first, as it is now, and then the bundled ones."""
    lessons = chooser("Lesson")
    if on_show:
        lessons.addItem(f"This one: {shortened(one_line(on_show.title), _LONGEST_TITLE)}", "")
    for name, title in lesson_titles().items():
        lessons.addItem(title, name)
    dark = QCheckBox("Dark")
    remark = (
        "One web page that asks the questions and works on a phone, with no network. "
        "Or a PDF with a page for each press. Your notes are left out."
    )
    dialog = FormDialog(parent, "Export a Lesson", {"Lesson": lessons, "Theme": dark}, "Export…", remark)

    def ask_path() -> None:
        name = lessons.currentData()
        lesson = on_show if on_show and not name else name
        stem = lesson_titles()[lesson] if isinstance(lesson, str) else one_line(lesson.title)
        job = partial(_write, lesson, dark.isChecked())
        ask_to_write(parent.window(), "Export", stem, HANDOUTS, lambda path: writer.paint(job(path), path))

    dialog.accepted.connect(ask_path)
    dialog.open()


def _write(lesson: Lesson | str, dark: bool, path: Path) -> Job[None]:
    if isinstance(lesson, str):
        lesson = yield from run_on_thread(partial(bundled_lesson, lesson))
    yield from write_handout(lesson, path, dark)
