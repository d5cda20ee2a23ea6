"""Thousands of random clicks, drags, keys, undos and model changes in the real window."""

import os
import random
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QPushButton

from artsim.gui.widgets.panel import Panel
from artsim.gui.widgets.table import Table
from artsim.sim import navigation
from artsim.sim.training import compute

KEYS = [
    *["Right"] * 6,
    *("Left", "Shift+Right", "Shift+Right", "Shift+Left", "Ctrl+Right", "Ctrl+Left", "Home", "End", "Space"),
    *("[", "]", "{", "}", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+R", "Ctrl+D", "Ctrl+1", "Ctrl+2", "Del", "Esc"),
    *"ASEPBTNWRHM+-0.,",
    *("F8", "Shift+F8", "Tab", "Return", "Down"),
    *(f"Alt+{k}" for k in range(1, 8)),
]
ODDS = {"key": 8, "click": 4, "drag": 3, "hover": 2, "button": 2, "choice": 1, "tick": 2}
SEED = int(os.environ.get("ARTSIM_SEED", "0"))


def somewhere(rng, widget):
    return QPoint(rng.randrange(max(1, widget.width())), rng.randrange(max(1, widget.height())))


def act(user, rng):
    def visible(kind):
        return [each for each in user.window.findChildren(kind) if each.isVisible() and each.isEnabled()]

    canvas = (
        [user.main_view.points.canvas.viewport()] * 5
        if user.main_view.points and user.main_view.points.isVisible()
        else []
    )
    tables = [each.viewport() for each in visible(Table)]
    surface = rng.choice([*visible(Panel), *tables, *canvas, user.main_view.toolbar.slider])
    (kind,) = rng.choices(list(ODDS), list(ODDS.values()))
    button = rng.choice([Qt.MouseButton.LeftButton] * 5 + [Qt.MouseButton.RightButton])
    if kind == "key":
        QTest.keySequence(QApplication.focusWidget() or user.window, QKeySequence(rng.choice(KEYS)))
    elif kind == "click":
        QTest.mouseClick(surface, button, pos=somewhere(rng, surface))
    elif kind == "drag":
        QTest.mousePress(surface, button, pos=somewhere(rng, surface))
        for _ in range(2):
            QTest.mouseMove(surface, somewhere(rng, surface))
        QTest.mouseRelease(surface, button)
    elif kind == "hover":
        QTest.mouseMove(surface, somewhere(rng, surface))
    elif kind == "button":
        buttons = [each for each in visible(QPushButton) if not each.menu() and "…" not in each.text()]
        rng.choice([each for each in buttons if each is not user.main_view.toolbar.lecture]).click()
    elif kind == "choice":
        box = rng.choice([*visible(QComboBox), user.main_view.toolbar.model])
        box.setCurrentIndex(rng.randrange(box.count()))
        box.activated.emit(box.currentIndex())
    else:
        user.main_view.player.tick(rng.random())
    if (popup := QApplication.activePopupWidget()) or (popup := user.dialog):
        popup.close()
        user.activate()
    QApplication.processEvents()


def check(user):
    user.qtbot.waitUntil(lambda: not user.session.is_computing, timeout=120_000)
    frame = user.frame.probed or user.frame
    assert frame.experiment is user.session.experiment
    fresh = navigation.frame_at(compute(replace(frame.experiment)), frame.index, frame.step_number)
    assert np.array_equal(fresh.labels, frame.labels)
    assert np.array_equal(fresh.network.weights, frame.network.weights)
    assert fresh.attempt == frame.attempt


@pytest.mark.parametrize("name", ["letters", "slides", "blobs", "iris", "sine"])
def test_random_use_raises_nothing_and_agrees_with_a_fresh_run(open_window, name):
    user, rng = open_window(name), random.Random(f"{name} {SEED}")
    original = user.session.experiment
    for turn in range(500):
        act(user, rng)
        if turn % 25 == 0:
            check(user)
    user.main_view.player.pause()
    user.session.history.setIndex(0)
    check(user)
    assert user.session.experiment is original
