"""What is on screen is whole, true and dark enough to read."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QLabel, QPushButton

from artsim.files.examples import example
from artsim.gui.panels.circuit.card_layout import arrange
from artsim.gui.widgets.panel import tooltip
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.steps import Phase
from tests.gui.user import pixels


def test_a_shortened_demand_keeps_its_whole_number(open_window):
    halves = np.repeat(np.eye(2, dtype=int), 2048, axis=1)
    user = open_window(Experiment.of(Dataset.of(halves, grid=(64, 64)), rho=0.75))
    user.main_view.player.go_to(1, 4)
    user.settle()
    assert user.frame.phase is Phase.RESET
    assert any(text.startswith("needs 1,536") for text in user.texts_on(user.main_view.circuit))


def test_normalised_patterns_are_drawn_dark(open_window):
    user = open_window(example("letters").with_model(MODELS["art2a"]))
    user.main_view.player.go_to(0)
    user.settle()
    red = pixels(user.see(user.main_view.weights.top_down)) >> 16 & 0xFF
    assert np.count_nonzero(red < 64) > 1500  # the 11 pixels of the T, each over 12 wide


@pytest.mark.parametrize("is_wide", [False, True])
def test_the_parts_of_a_card_never_overlap(is_wide):
    for width in range(48, 180, 4):
        for height in range(40, 180, 4):
            card = QRectF(0, 0, width, height)
            _, *parts = arrange(card, width, 20, is_wide)
            parts = [part for part in parts if not part.isEmpty()]
            assert all(card.contains(part) for part in parts)
            assert not any(one.intersects(other) for k, one in enumerate(parts) for other in parts[:k])


@pytest.mark.parametrize("size", [(1180, 640), (1280, 640), (1400, 800)])
def test_no_control_is_squeezed(open_window, size):
    user = open_window("iris", size)
    for each in user.main_view.points.tools.findChildren(QPushButton):
        assert each.width() >= each.sizeHint().width()
    assert user.main_view.points.axes.across.width() > 150
    assert user.main_view.toolbar.minimumSizeHint().width() <= size[0]


def test_flags_are_not_plotted_while_there_are_other_features(open_window):
    rows = [[0, 0.1, 1, 0.5], [1, 0.4, 0, 0.2], [1, 0.9, 0, 0.8]]
    assert open_window(Experiment.of(Dataset.of(rows))).session.axes == (1, 3)


def test_a_parameter_shows_its_range(open_window):
    user = open_window("blobs")
    user.press("Ctrl+P")
    assert "above 0, up to 1" in [each.text() for each in user.window.findChildren(QLabel)]


def test_a_tooltip_shows_markup_as_typed_in_long_lines():
    assert "&lt;b&gt;" in tooltip("<b>")
    assert tooltip("word " * 30).count("\n") == 2
