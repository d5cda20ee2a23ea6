"""Entries of menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from artsim.gui.state.settings import get_setting, set_setting
from artsim.gui.widgets.shortcuts import Shortcut

Keys = str | Shortcut


def add(menu: QMenu, text: str, act: Callable[[], object], *keys: Keys) -> QAction:
    action = menu.addAction(text)
    shortcuts = (Shortcut((key,)) if isinstance(key, str) else key for key in keys)
    action.setShortcuts([key for shortcut in shortcuts for key in shortcut.keys])
    action.triggered.connect(lambda: act())
    return action


def add_switch(menu: QMenu, text: str, switch: Callable[[bool], object], setting: str = "") -> QAction:
    """Add a checkable entry. If `setting` is given, its state is saved under that name."""
    action = menu.addAction(text)
    action.setCheckable(True)
    action.toggled.connect(switch)
    if setting:
        action.setChecked(get_setting(setting, bool))
        action.toggled.connect(partial(set_setting, setting))
    return action
