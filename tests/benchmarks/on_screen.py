"""What the benchmarks of the window share: a real window off screen, and clocks for what it does."""

import os
import tempfile
import time
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import Qt, QTimer

from artsim.files.experiment_file import Saved
from artsim.files.sources import Opened
from artsim.gui.app.application import application
from artsim.gui.app.window import Window
from artsim.gui.state.interpreter import freeze_lasting_objects
from artsim.gui.state.worker import settle
from tools.private_folders import use_private_folders


@contextmanager
def off_screen(finds_compiled=True):
    """Qt as artsim starts it, with settings of its own."""
    with tempfile.TemporaryDirectory() as home:
        use_private_folders(home)
        if finds_compiled:
            del os.environ["XDG_CACHE_HOME"]
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"
        application(offscreen=True)
        freeze_lasting_objects()
        yield
        close_windows()


def close_windows():
    for window in list(Window.opened):
        window.close_without_asking()


def window_on(experiment):
    close_windows()
    window = Window(Opened(Saved(experiment)))
    window.resize(1920, 1080)
    window.show()
    settle()
    return window


def show_centre(window, name):
    window.session.change_view(centre=name, holds_centre=True)


def on_screen(action):
    """The seconds of the window's own thread for an action and its painting. Waiting is left out."""
    start = time.thread_time()
    action()
    application().processEvents()
    seconds = time.thread_time() - start
    settle()
    return seconds


def median_on_screen(actions):
    return float(np.median([on_screen(action) for action in actions]))


def frame_times(actions, interval=0):
    """Milliseconds by the clock for each action and its painting. They start `interval` seconds apart."""
    times = []
    for action in actions:
        start = time.perf_counter()
        action()
        application().processEvents()
        times.append(time.perf_counter() - start)
        time.sleep(max(0, interval - times[-1]))
    return 1e3 * np.array(times)


def longest_stall(begin):
    """The seconds until all is done, and the most for which the event loop did not come round."""
    beats, timer = [time.perf_counter()], QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    begin()
    settle()
    beats.append(time.perf_counter())
    return beats[-1] - beats[0], np.diff(beats).max()
