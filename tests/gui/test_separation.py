"""Circuit draws what each model really compares."""

import pytest

from artsim.core.display import display_of
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.steps import Phase
from artsim.sim.training import compute

# 45° apart, at a distance of 0.4, and the second is √2 times as long.
POINTS = Dataset.of([[0.4, 0.0], [0.4, 0.4]])


@pytest.mark.parametrize(
    ("name", "parameters", "expected"),
    [
        ("art2a", {"rho": 0.8660254, "theta": 0}, (45, 30, 1)),
        ("hypersphere-art", {"rho": 0.75, "radius": 1}, (0.4, 0.25, 0)),
        ("gaussian-art", {"rho": 0.36787944, "gamma": 0.1}, (4, 2, 1)),
        ("sart", {"rho": 0.6}, (45, 180 * (1 - 0.6 * 2**0.5), 0.5**0.5)),
    ],
)
def test_the_separation_and_its_limit(name, parameters, expected):
    experiment = Experiment.of(POINTS, MODELS[name], **parameters)
    column = compute(experiment).network_after(1).weights
    found = display_of(experiment.model).separation(POINTS.values[1], column, parameters["rho"])
    assert found[:3] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "rho", "caption"),
    [("art2", 0.999, "45.0° apart"), ("art2a", 0.9, "45.0° apart"), ("hypersphere-art", 0.9, "0.40 apart")],
)
def test_no_minimum_and_no_gain_control_is_drawn(open_window, name, rho, caption):
    user = open_window(Experiment.of(POINTS, MODELS[name], rho=rho))
    user.main_view.player.go_to(1, 3)
    texts = user.texts_on(user.main_view.circuit, "Right")
    assert user.frame.phase is Phase.RESET
    assert caption in texts
    assert "Gain" not in texts
    assert not any("AND" in text or "unmatched" in text for text in texts)


@pytest.mark.parametrize("size", [(1280, 720), (1000, 560), (1920, 1080)])
def test_a_gauge_that_starts_above_zero_has_both_ends_labelled(open_window, size):
    user = open_window(Experiment.of(POINTS, MODELS["art2a"], rho=0.9), size)
    assert {"0.7", "1"} <= set(user.texts_on(user.main_view.circuit, "Right"))
