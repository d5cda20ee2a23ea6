"""A window's size and open tools, as it was left."""

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QMainWindow

from artsim.gui.debugger.drawer import TABS
from artsim.gui.settings import recall, remember
from artsim.gui.stage import Stage


def restore_layout(window: QMainWindow, stage: Stage) -> None:
    if not window.restoreGeometry(recall("geometry", QByteArray)):
        window.resize(1280, 720)
    stage.toolbar.map.setChecked(recall("map", bool))
    tabs = {kind.title: kind for kind in TABS if not kind.fills_column}  # the circuit is always seen first
    if tab := tabs.get(recall("tab", str)):
        stage.drawer.open(tab)


def save_layout(stage: Stage, geometry: QByteArray) -> None:
    remember("geometry", geometry)
    remember("map", stage.toolbar.map.isChecked())
    remember("tab", stage.drawer.current.title if stage.drawer.current else "")
