"""Imports pyqtgraph while the window is idle, so that the first canvas or chart opens without a stall."""

import sys
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets

from artsim.gui.state.worker import Job, Pause


def preload_pyqtgraph() -> Job[None]:
    """Most of its time goes to PySide, which makes each class at its first use. That is done in steps."""
    if "pyqtgraph" in sys.modules:
        return
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            getattr(module, name)
            yield Pause()
    import_module("pyqtgraph")
