"""What is kept between frames never goes stale, and nothing is left out unannounced."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from artsim.gui.painting.image_cache import ImageCache
from artsim.gui.painting.pen import Pen
from artsim.gui.widgets.panel import hit_test
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from tests.gui.user import pixels


class CheckedCache(ImageCache):
    """Paints each image afresh too, and notes the keys under which the kept one shows something else."""

    def __init__(self):
        super().__init__()
        self.hits, self.stale = 0, []
        self.place, self._by_place = None, {}

    def get(self, key, make):
        self.hits += key in self._images
        kept, fresh = super().get(key, make), make()
        difference = over_grey(kept) - over_grey(fresh)
        # Text may lie a part of a pixel aside. That turns no ground to ink, and keeps the mean colour.
        is_alike = np.abs(difference).max() <= 150 and np.abs(difference.mean(axis=0)).max() <= 1
        # At the same place it must be the same to the last bit.
        if not is_alike or self._by_place.setdefault((key, self.place), fresh) != fresh:
            self.stale.append(key)
        return kept


def over_grey(image):
    channels = pixels(image).view(np.uint8).reshape(-1, 4).astype(float)
    return 128 + (channels[:, :3] - 128) * channels[:, 3:] / 255


@pytest.fixture
def cache(monkeypatch):
    monkeypatch.setattr("artsim.gui.painting.strokes.image_cache", cache := CheckedCache())
    paint = Pen.cached_image

    def paint_at(pen, rect, *rest):
        cache.place = rect.getRect()
        paint(pen, rect, *rest)

    monkeypatch.setattr(Pen, "cached_image", paint_at)
    return cache


@pytest.mark.parametrize("name", ["slides", "blobs"])
def test_a_frame_looks_the_same_whatever_was_painted_before(cache, open_window, name):
    user, rng = open_window(name), np.random.default_rng(5)
    for turn in range(12):
        if turn == 4:
            user.press("]", times=9)
        if turn == 6:
            user.session.edit("Change Model", lambda old: old.with_model(MODELS["gaussian-art"]))
        if turn == 8:
            user.session.change_view(dark=True)
        user.settle()
        user.main_view.player.go_to(int(rng.integers(len(user.frame.run))), int(rng.integers(4)))
        user.settle()
        user.see(user.main_view)
    assert cache.hits > 100
    assert cache.stale == []


def test_the_same_weights_are_painted_anew_on_another_colour_scale(cache, open_window):
    """Category 1 has the same bottom-up weights in both runs. In the second, category 2 has larger ones."""
    for second in ([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 0, 0, 0, 0, 1]):
        user = open_window(Experiment.of(Dataset.of([[1, 1, 1, 1, 0, 0, 0, 0], second]), rho=0.9))
        user.press("End")
        user.see(user.main_view.weights)
    assert cache.hits
    assert cache.stale == []


def test_the_timeline_tells_of_the_cell_under_the_pointer(open_window):
    rows = [[1, 1, 0, 0], [1, 0, 1, 1], [1, 0, 1, 0]]
    user = open_window(Experiment.of(Dataset.of(rows), rho=0.7).edited(epochs=1))
    timeline = user.main_view.strip.timeline
    user.see(timeline)
    told = [hit_test(timeline.hit_areas, QPointF(timeline.x_of(k + 0.5), 15)).explanation for k in range(3)]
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
    texts = user.texts_on(user.main_view.circuit)
    shown = len(set(texts) & set(names))
    assert shown == 5 if classes == 5 else f"+{classes - shown}" in texts
