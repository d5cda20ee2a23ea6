import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QAbstractButton, QComboBox, QToolTip

from artsim.files.examples import example
from artsim.gui.painting.image_cache import image_cache
from artsim.gui.painting.scene import Focus
from artsim.gui.painting.theme import LIGHT
from artsim.gui.widgets.panel import hit_test
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from tests.gui.user import count, pixels


def place_of(view, focus):
    """The top left of a cell, found by pointing."""
    view.repaint()
    places = (QPointF(x, y) for y in range(0, view.height(), 3) for x in range(0, view.width(), 3))
    return next(place for place in places if hit_test(view.hit_areas, place).focus == focus)


def test_both_matrices_update_live_and_mark_what_changed(open_window):
    user = open_window("slides")
    views = user.main_view.weights.top_down, user.main_view.weights.bottom_up
    user.main_view.player.go_to(3, 4)
    inside = [place_of(view, Focus(1, 2)) + QPointF(7, 6) for view in views]
    assert user.colour_at(views[0], inside[0]) == LIGHT.ink
    assert [count(user.see(view), LIGHT.resonance) for view in views] == [0, 0]
    user.press("Right")
    assert [user.colour_at(*at) for at in zip(views, inside, strict=True)] == [
        LIGHT.off,
        LIGHT.bottom_up.stops[0],
    ]
    assert all(count(user.see(view), LIGHT.resonance) for view in views)


@pytest.mark.parametrize("mode", ["Tiles", "Matrix"])
def test_pointing_at_a_cell_gives_its_exact_value_and_lights_it_everywhere(open_window, mode):
    user = open_window("slides")
    user.press("End")
    user.push(mode)
    view, others = (
        user.main_view.weights.bottom_up,
        (user.main_view.circuit, user.main_view.weights.top_down, user.main_view.patterns),
    )
    before = [pixels(user.see(panel)) for panel in others]
    user.hover(view, place_of(view, Focus(2, 3)) + QPointF(2, 2))
    assert "category 3, bit 4: 1/4.5 = 0.222222222222" in QToolTip.text()
    assert not any(
        np.array_equal(pixels(user.see(panel)), old) for panel, old in zip(others, before, strict=True)
    )


def test_any_of_thousands_of_categories_can_be_found(open_window):
    user = open_window(Experiment.of(Dataset.of(np.random.default_rng(0).random((3000, 2))), rho=1))
    user.press("End")
    assert user.frame.network.count == 3000
    user.push("Tiles")
    user.type(user.main_view.circuit.finder, "2500")
    assert place_of(user.main_view.weights.top_down, Focus(2499)) is not None


@pytest.mark.parametrize("name", MODELS)
def test_every_model_fits_a_small_window_with_both_matrices_in_view(open_window, name):
    user = open_window("slides" if MODELS[name].needs_bits else "blobs", size=(1280, 640))
    user.choose(user.main_view.toolbar.model, MODELS[name].title)
    user.main_view.player.go_to(4, 3)
    user.main_view.toolbar.map.click()  # its curve need not be finished
    user.qtbot.wait(20)
    assert user.window.size().toTuple() == (1280, 640)
    for view in (user.main_view.weights.top_down, user.main_view.weights.bottom_up):
        assert view.visibleRegion().boundingRect().height() >= 56
        assert len(np.unique(pixels(user.see(view)))) > 20
    for control in (
        *user.main_view.toolbar.findChildren(QAbstractButton),
        *user.main_view.toolbar.findChildren(QComboBox),
    ):
        assert not control.isVisible() or control.visibleRegion().boundingRect() == control.rect()


def test_under_the_map_the_switch_to_tiles_can_be_taken_back(open_window):
    user = open_window("blobs", size=(1280, 720))
    user.press("M")
    user.push("Tiles")
    user.push("Matrix")
    assert user.main_view.weights.mode.current == "Matrix"


@pytest.fixture
def uncached(monkeypatch):
    monkeypatch.setattr(image_cache, "get", lambda _, make: make())


def test_columns_have_their_features_names(open_window, uncached):
    data = Dataset.of([[33, 15], [46, 21]], feature_names=["bill_length_mm", "mass_g"])
    user = open_window(Experiment.of(data))
    view = user.main_view.weights.top_down
    assert {"lower end", "1 − upper end", "bill length", "mass"} <= set(user.texts_on(view, "End"))
    user.hover(view, place_of(view, Focus(0, 2)) + QPointF(4, 4))
    assert "category 1, 1 − upper end of bill length" in QToolTip.text()


def test_a_long_row_of_bits_has_its_weight_at_its_end_as_a_fraction_or_a_decimal(open_window, uncached):
    user = open_window(Experiment.of(Dataset.of([[1] * 7 + [0] * 18], grid=(5, 5)), preset="hagan"))
    user.push("Matrix")
    view = user.main_view.weights.bottom_up
    user.press("End")
    texts = user.texts_on(view)
    assert "2/8" in texts
    assert "0" not in texts
    user.push("Show decimals")
    assert "0.25" in user.texts_on(view)
    assert "2/8" not in user.texts_on(view)


@pytest.mark.parametrize("rho", [0.7, 0.8, 1])
def test_the_letters_tiles_are_shown_whole(open_window, rho):
    user = open_window(example("letters").with_vigilance(rho))
    user.press("End")
    view = user.main_view.weights.top_down
    view.repaint()
    shown = [spot.rect for spot in view.hit_areas if spot.rect.top() < view.height() - 4]
    assert all(rect.bottom() <= view.height() for rect in shown)
    assert place_of(view, Focus(7)) is not None
