"""Opening windows, and running Qt until they are closed."""

import signal
import sys
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QApplication

from artsim.files.experiment_file import Saved
from artsim.files.lessons import Lesson
from artsim.files.sources import Opened
from artsim.gui.app.errors import report_errors
from artsim.gui.app.recovery import abandoned_copies
from artsim.gui.app.window import Window
from artsim.gui.state.interpreter import freeze_lasting_objects
from artsim.gui.state.worker import settle
from artsim.gui.widgets.asking import message_box
from artsim.gui.widgets.platforms import leave_off_screen
from artsim.gui.widgets.qt_application import application
from artsim.sim.experiment import Experiment

_FIRST_WORK_SECONDS = 1


def _run_until_closed(app: QApplication) -> None:
    """Ctrl+C ends it at once. Unsaved work then comes back, as after any kill."""
    usual_hook = sys.excepthook
    usual_handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    report_errors()
    try:
        app.exec()
    finally:
        sys.excepthook = usual_hook
        signal.signal(signal.SIGINT, usual_handler)


def run_window(opened: Opened, is_default: bool, lesson: tuple[Lesson, Path | None] | None = None) -> None:
    """Open the first window, and one for each recovered copy. Those replace the default example."""
    leave_off_screen()
    app = application()
    freeze_lasting_objects()
    recovered = []
    with suppress(OSError):  # their folder is out of reach, and the window says so at the first edit
        recovered = [Window(Opened(saved), recovery_file) for recovery_file, saved in abandoned_copies()]
    # The working folder may be gone by the time of saving.
    opened = opened._replace(path=opened.path and opened.path.absolute())
    first = [] if recovered and is_default else [Window(opened)]
    for window in (*first, *recovered):
        window.show()
    if lesson:
        first[0].main_view.guide.begin(*lesson)
    _run_until_closed(app)


def show_failure(message: str) -> None:
    """Show in a dialog why the window cannot open, for a program that has no terminal."""
    leave_off_screen()
    application()
    message_box(None, message, "").exec()


def show(experiment: Experiment) -> Window:
    """In IPython this returns at once, and its prompt keeps the window alive. Elsewhere it waits."""
    leave_off_screen()
    app = application()
    ipython = sys.modules.get("IPython")
    window = Window(Opened(Saved(experiment)))
    window.show()
    if not (shell := ipython and ipython.get_ipython()):
        _run_until_closed(app)
        return window
    if not str(shell.active_eventloop).startswith("qt"):
        shell.enable_gui("qt6")
    settle(_FIRST_WORK_SECONDS)  # until that work is delivered, the rest of the cell has no garbage collector
    return window
