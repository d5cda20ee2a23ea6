"""Makes the first chart or canvas open without a stall."""

import sys

from PySide6 import QtCore, QtGui, QtWidgets

from artsim.gui.state.worker import Job, Pause


def load_qt_classes() -> Job[None]:
    """PySide makes each class at its first use, and importing pyqtgraph uses them all at once."""
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            if "pyqtgraph" in sys.modules:
                return
            getattr(module, name)
            yield Pause()
