"""The processor time of the window's own thread, for an action and the painting that follows it."""

import time

import numpy as np

from artsim.gui.app.application import application
from artsim.gui.state.worker import settle


def on_screen(action):
    """In seconds. Waiting for a worker is left out."""
    start = time.thread_time()
    action()
    application().processEvents()
    seconds = time.thread_time() - start
    settle()
    return seconds


def median_on_screen(actions):
    return float(np.median([on_screen(action) for action in actions]))
