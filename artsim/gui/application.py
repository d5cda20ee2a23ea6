"""Starting Qt."""

import gc
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFontDatabase, QIcon
from PySide6.QtWidgets import QApplication

from artsim.core.errors import InputError
from artsim.files.experiment_file import Saved
from artsim.files.lessons import Lesson
from artsim.files.resources import resource
from artsim.files.sources import Opened
from artsim.gui.controls.keys import select_number
from artsim.gui.controls.widgets import TEXT_SIZE
from artsim.gui.documents.recovery import orphans
from artsim.gui.drawing.lettering import font
from artsim.gui.mishaps import report_mishaps
from artsim.gui.window import Window
from artsim.sim.experiment import Experiment

_NO_DISPLAY = "artsim run and artsim export work without one."


def application(offscreen: bool = False) -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = QApplication(["artsim", "-platform", "offscreen"]) if offscreen else _on_a_display()
    if not app.property("artsim_is_set_up"):
        app.setProperty("artsim_is_set_up", True)
        for face in resource("fonts").glob("*.otf"):
            QFontDatabase.addApplicationFont(str(face))
        app.setWindowIcon(QIcon(str(resource("icons/artsim.svg"))))
        app.setDesktopFileName("artsim")
        app.setStyle("Fusion")
        app.setFont(font(TEXT_SIZE))
        sys.setswitchinterval(0.0002)  # how long a busy worker may hold up each call that paints
        gc.freeze()  # the libraries' objects stay anyway, and walking them would stall every full collection
        app.focusChanged.connect(select_number)
    return app


def _on_a_display() -> QApplication:
    """Where Qt cannot reach a display it aborts the process, so say why before it does."""
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise InputError(f"There is no display to open the window on. {_NO_DISPLAY}")
    heard: list[str] = []

    def listen(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
        heard.append(message)
        if kind == QtMsgType.QtFatalMsg:
            cause = heard[0].strip().rstrip(".")
            print(
                f"artsim: The window cannot open on this display ({cause}). {_NO_DISPLAY}",
                file=sys.stderr,
                flush=True,
            )
            os._exit(1)

    qInstallMessageHandler(listen)
    app = QApplication(["artsim"])
    qInstallMessageHandler(None)
    return app


def _run_until_closed(app: QApplication) -> None:
    """Ctrl+C ends it at once. Unsaved work then comes back, as after any kill."""
    usual_hook, usual_handler = sys.excepthook, signal.signal(signal.SIGINT, signal.SIG_DFL)
    report_mishaps()
    try:
        app.exec()
    finally:
        sys.excepthook = usual_hook
        signal.signal(signal.SIGINT, usual_handler)


def run_window(opened: Opened, is_default: bool, lesson: tuple[Lesson, Path] | None = None) -> None:
    """Work left by a crash comes back in windows of its own, and in place of the first example."""
    app = application()
    recovered = [Window(Opened(saved), slot) for slot, saved in orphans()]
    first = [] if recovered and is_default else [Window(opened)]
    for window in (*first, *recovered):
        window.show()
    if lesson:
        first[0].stage.guide.begin(*lesson)
    _run_until_closed(app)


def show(experiment: Experiment) -> Window:
    """In IPython this returns at once, and its prompt keeps the window alive. Elsewhere it waits."""
    app, ipython = application(), sys.modules.get("IPython")
    window = Window(Opened(Saved(experiment)))
    window.show()
    if not (shell := ipython and ipython.get_ipython()):
        _run_until_closed(app)
    elif not str(shell.active_eventloop).startswith("qt"):
        shell.enable_gui("qt6")
    return window
