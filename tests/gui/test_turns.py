"""Panels take turns during quick motion, and the screen is exact as soon as it stops."""

import numpy as np
import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from artsim.gui.state.player import SPEEDS
from artsim.gui.state.turns import Turn, Turns
from artsim.gui.state.worker import Worker
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from tests.gui.user import pixels


def served_by_frame(seconds, frames):
    owner = QObject()
    turns = Turns(owner)
    served = []
    panels = [Turn(turns, owner, lambda k=k: served[-1].append(k), each) for k, each in enumerate(seconds)]
    for _ in range(frames):
        served.append([])
        turns.begin()
        for panel in panels:
            panel.ask()
        turns.after_move()
    return served


def test_slow_panels_alternate_and_quick_ones_share_a_frame(qapp):
    assert served_by_frame([0.005, 0.001, 0.001], 4) == [[0], [1, 2], [0], [1, 2]]
    assert served_by_frame([0.001] * 3, 2) == [[0, 1, 2]] * 2


def test_no_panel_waits_long_however_slow_all_are(qapp):
    assert set().union(*served_by_frame([1] * 30, 10)) == set(range(30))


def is_screen_exact(qtbot, user):
    """What the repaints have left on the screen, against the whole window painted afresh."""
    qtbot.waitUntil(lambda: not user.session.turns.are_taken and Worker.all_idle(), timeout=120_000)
    for _ in range(3):  # a painting may move a scroll bar
        QApplication.processEvents()
    on_screen = user.window.screen().grabWindow(user.window.winId()).toImage()
    shown, fresh = (pixels(each).view(np.uint8).astype(int) for each in (on_screen, user.see(user.window)))
    return np.abs(shown - fresh).max() <= 64  # Qt smooths text a little differently in a cached image


@pytest.fixture(params=["circuit", "neurons", "categories"])
def user(open_window, request):
    user = open_window(Experiment.of(generate("blobs", 200, 1, groups=8), rho=0.5))
    user.session.change_view(centre=request.param, holds_centre=True)
    return user


def test_a_drag_that_stops_leaves_every_panel_current(qtbot, user):
    user.press("End")
    gesture = object()
    for rho in (0.6, 0.7, 0.8, 0.85, 0.9):
        user.session.edit("Drag", lambda old, rho=rho: old.with_vigilance(rho, 0), gesture)
        QApplication.processEvents()
    assert is_screen_exact(qtbot, user)
    count = user.frame.network.count
    assert f"{count} categories at vigilance 0.90" in user.narration
    if user.session.view.centre == "categories":
        assert user.main_view.drawer.centre.current.table_view.table.overview.categories.count == count


def test_pausing_fast_play_leaves_every_panel_current(qtbot, user):
    player = user.main_view.player
    player.set_speed(SPEEDS[7])
    player.toggle()
    for _ in range(7):
        player.tick(0.05)
        assert user.session.turns.are_taken
        QApplication.processEvents()
    player.pause()
    assert f"point {user.frame.presentation.source + 1}" in user.narration
    assert is_screen_exact(qtbot, user)
