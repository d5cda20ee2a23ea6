from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from artsim.gui.painting.theme import LIGHT
from artsim.gui.panels.circuit.layout import Layout
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.steps import Phase
from tests.gui.user import count, pixels


def orienting_colour(user):
    area = Layout.of(user.main_view.circuit.area, user.frame.model).orienting
    return user.colour_at(user.main_view.circuit, QPointF(area.left() + 5, area.center().y()))


def test_the_step_button_leads_through_a_reset_and_names_what_comes_next(open_window):
    user = open_window("slides")
    user.press("Shift+Right", times=4)
    seen = []
    for _ in range(5):
        seen.append(user.main_view.toolbar.next.text().strip())
        assert orienting_colour(user) != LIGHT.reset_tint
        user.click(user.main_view.toolbar.next)
    assert seen == ["Next: present", "Next: choose", "Next: expect", "Next: match", "Next: reset"]
    assert "only 3 of the 5 pixels" in user.narration
    assert "0.60, is below vigilance 0.70" in user.narration
    assert orienting_colour(user) == LIGHT.reset_tint

    user.press("Right", times=8)
    assert "becomes category 3" in user.narration
    assert orienting_colour(user) == LIGHT.resonance_tint


def test_stepping_back_restores_the_picture(open_window):
    user = open_window()
    user.press("Shift+Right", times=6)
    before = pixels(user.see(user.main_view))
    user.press("Right", times=15)
    assert not np.array_equal(pixels(user.see(user.main_view)), before)
    user.press("Left", times=15)
    assert np.array_equal(pixels(user.see(user.main_view)), before)


def test_one_press_of_play_shows_a_reset_and_stops_when_stable(open_window):
    user, phases = open_window(), set()
    user.session.moved.connect(lambda: phases.add(user.frame.phase))
    user.push("Play")
    user.watch()
    assert Phase.RESET in phases
    assert user.narration.startswith("Stable after epoch 3: epoch 4 changed no weights.")
    user.push("Replay")
    assert user.frame.network.count == 0


def test_a_phase_moves_and_a_further_step_completes_it(open_window):
    user = open_window()
    user.press("Shift+Right", "Right", "Right", "Right")
    user.main_view.player.step()
    pictures = []
    for _ in range(3):
        pictures.append(pixels(user.see(user.main_view.circuit)).tobytes())
        user.main_view.player.tick(0.15)
    assert len(set(pictures)) == 3
    user.press("Right")
    assert user.frame.phase is Phase.RESET


def test_a_thousand_patterns_a_second(open_window):
    user = open_window("blobs")
    user.choose(user.main_view.toolbar.speed, "1,000 rows/s")
    user.main_view.player.toggle()
    user.main_view.player.tick(0.1)
    assert user.frame.done == 100


def test_keys_move_by_epoch_and_to_the_ends(open_window):
    user = open_window("slides")
    done = []
    for key in ("Ctrl+Right", "Ctrl+Right", "Ctrl+Left", "End", "Home"):
        user.press(key)
        done.append(user.frame.done)
    assert done == [5, 10, 5, 15, 0]


def test_scrubbing_the_timeline(open_window):
    user = open_window("slides")
    timeline = user.main_view.strip.timeline
    user.drag(timeline, QPointF(timeline.x_of(0.5), 15), QPointF(timeline.x_of(7.5), 15))
    assert user.frame.index == 7
    assert count(user.see(timeline), LIGHT.reset) > 0


def test_dragging_vigilance_replays_keeps_the_position_and_is_one_undo(open_window):
    user = open_window("slides")
    user.press("Ctrl+Right")
    slider = user.main_view.toolbar.slider
    user.drag(slider, *(QPointF(10 + share * (slider.width() - 20), 10) for share in (0.7, 0.6, 0.5)))
    assert user.frame.rho == 0.5
    assert user.frame.done == 5
    assert user.frame.labels.tolist() == [0, 1, 1, 1, 1]
    user.press("Ctrl+Z")
    assert user.frame.rho == 0.7
    assert user.frame.labels.tolist() == [0, 1, 1, 1, 2]


def test_vigilance_is_the_decimal_on_screen(open_window):
    seven_of_ten = Dataset.of([[1] * 7 + [0] * 3, [1] * 10])
    user = open_window(Experiment.of(seven_of_ten, rho=0))
    user.press("End")
    user.press("]", times=70)
    assert user.frame.rho == 0.7
    assert user.frame.network.count == 1


@pytest.mark.parametrize("typed", ["0,6996", "0.6996"])
def test_typed_vigilance_keeps_its_digits_with_either_separator(open_window, typed):
    user = open_window()
    user.type(user.main_view.toolbar.rho, typed)
    assert user.frame.rho == 0.6996
    assert user.main_view.toolbar.rho.text() == "0.6996"


def test_parameters_are_changed_in_a_popover_that_refuses_bad_ones(open_window):
    user = open_window("blobs")
    user.click(user.main_view.toolbar.parameters)
    (form,) = (each for each in user.main_view.toolbar.children() if each.objectName() == "popover")
    assert form.editors["alpha"].text() == "0.0001"
    user.type(form.editors["beta"], "0,5")
    assert user.frame.model.parameters.beta == 0.5
    user.type(form.editors["beta"], "2")
    assert "beta cannot be 2" in form.problem.text()
    assert user.frame.model.parameters.beta == 0.5
    form.close()


def test_a_full_network_says_so_and_offers_more_room(open_window):
    user = open_window("full")
    user.main_view.player.go_to(4)
    assert user.narration.startswith("Network full")
    user.follow("Raise the limit")
    assert user.frame.network.count == 4


def test_a_model_that_cannot_take_the_data_offers_thresholding(open_window):
    user = open_window("blobs")
    points = user.data.values
    user.choose(user.main_view.toolbar.model, "ART1")
    assert "ART1 takes only 0 and 1" in user.narration
    assert user.main_view.toolbar.model.currentText() == "Fuzzy ART"
    user.follow("Threshold each value at half its range")
    assert user.frame.model.name == "art1"
    assert np.array_equal(user.data.values, points >= 0.5)


def test_a_long_run_is_marked_as_computing_and_the_newest_request_wins(open_window):
    many = Dataset.of(np.random.default_rng(0).random((60_000, 2)))
    user = open_window(replace(Experiment.of(many, rho=0.5), epochs=1))
    user.main_view.player.jump(navigation.end)
    for rho in (0.998, 0.997, 0.0):
        user.main_view.toolbar.rho.setValue(rho)
        assert user.narration.startswith("Computing") or user.frame.rho == rho
    user.settle()
    assert user.frame.rho == 0
    assert user.frame.phase is Phase.FINISH
