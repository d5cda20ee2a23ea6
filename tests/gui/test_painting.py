"""What is kept between frames never goes stale, and nothing is left out unannounced."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from artsim.gui.painting.image_cache import Stamps
from artsim.gui.painting.theme import DARK
from artsim.gui.widgets.panel import pointed_at
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from tests.gui.user import pixels


@pytest.mark.parametrize("name", ["slides", "blobs"])
def test_a_frame_looks_the_same_whatever_was_painted_before(open_window, monkeypatch, name):
    user, rng = open_window(name), np.random.default_rng(5)
    for turn in range(12):
        if turn == 4:
            user.press("]", times=9)
        if turn == 6:
            user.session.edit("Change Model", lambda old: old.with_model(MODELS["gaussian-art"]))
        if turn == 8:
            user.session.restyle(DARK, user.session.zoom)
        user.settle()
        user.stage.player.go_to(int(rng.integers(len(user.frame.run))), int(rng.integers(4)))
        user.settle()
        seen = pixels(user.see(user.stage))
        with monkeypatch.context() as patched:
            patched.setattr("artsim.gui.painting.strokes.stamps", Stamps())
            fresh = pixels(user.see(user.stage))
        differences = np.abs(seen.view(np.uint8).astype(int) - fresh.view(np.uint8))
        assert np.count_nonzero(differences > 128) == 0  # less is text that lies a part of a pixel aside


def test_the_timeline_tells_of_the_cell_under_the_pointer(open_window):
    rows = [[1, 1, 0, 0], [1, 0, 1, 1], [1, 0, 1, 0]]
    user = open_window(Experiment.of(Dataset.of(rows), rho=0.7).edited(epochs=1))
    timeline = user.stage.strip.timeline
    user.see(timeline)
    told = [pointed_at(timeline.spots, QPointF(timeline.x_of(k + 0.5), 15)).explanation for k in range(3)]
    assert told == [
        "1 presentation: 0 resets, 1 new category, 0 learned",
        "1 presentation: 1 reset, 1 new category, 0 learned",
        "1 presentation: 0 resets, 0 new categories, 1 learned",
    ]


@pytest.mark.parametrize("classes", [5, 30])
def test_every_class_is_in_the_map_field_or_counted_beside_it(open_window, classes):
    names = [f"c{k}" for k in range(classes)]
    data = Dataset.of(np.linspace((0, 0), (1, 1), classes), class_names=names, classes=range(classes))
    user = open_window(Experiment.of(data, MODELS["sfam"]))
    texts = user.texts_on(user.stage.circuit)
    shown = len(set(texts) & set(names))
    assert shown == 5 if classes == 5 else f"+{classes - shown}" in texts
