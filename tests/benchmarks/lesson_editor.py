"""Slides, and the editor on a copy of a bundled lesson, painted off screen.

python -m tests.benchmarks.lesson_editor
"""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtTest import QTest

from artsim.files.examples import example
from artsim.files.lessons import bundled_lesson, save_lesson
from artsim.gui.app.application import application
from artsim.gui.state.interpreter import freeze_lasting_objects
from artsim.gui.state.worker import settle
from tests.benchmarks.measuring import fastest, in_ms, print_heading, print_row
from tests.benchmarks.window import window_on
from tools.private_folders import use_private_folders


def turns_until_painted(app, page):
    """The processor time of each turn of the event loop."""
    seconds = []
    while page.previews.is_busy or not seconds:
        start = time.thread_time()
        app.processEvents()
        seconds.append(time.thread_time() - start)
    return seconds


def measure(app, name, folder):
    window = window_on(example("letters"))
    window.main_view.guide.begin(bundled_lesson(name))
    window.editor.edit()
    page, author = window.editor.page, window.main_view.library.author
    opening = turns_until_painted(app, page)
    freeze_lasting_objects()
    keys, turns = [], []
    for number in range(4):
        author.select(number)
        turns_until_painted(app, page)
        for letter in " and more":
            start = time.thread_time()
            QTest.keyClicks(page.words.text, letter)
            turns += [time.thread_time() - start, *turns_until_painted(app, page)]
            keys.append(time.thread_time() - start)
    lesson = author.draft.lesson
    saving, _ = fastest(lambda: save_lesson(lesson, folder / "copy.lesson"))
    times = max(opening), np.median(keys), np.percentile(turns, 99), saving
    print_row(f"{name}, {len(lesson.steps)} steps", *map(in_ms, times))
    window.close_without_asking()
    settle()


def main():
    os.environ["QT_LOGGING_RULES"] = "default.warning=false"
    with tempfile.TemporaryDirectory() as folder:
        use_private_folders(folder)
        del os.environ["XDG_CACHE_HOME"]  # so that the compiled kernels are found
        app = application(offscreen=True)
        print_heading(
            "Editor", "Longest turn on opening", "Key to preview", "Turn while typing, 99%", "Saving"
        )
        for name in ("circuit", "course"):
            measure(app, name, Path(folder))


if __name__ == "__main__":
    main()
