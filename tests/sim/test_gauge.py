import pytest

from artsim.core.numbers import match_text
from artsim.core.scale import Scale
from artsim.core.search import Verdict
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.gauge import read_gauge
from artsim.sim.presentation import Presentation
from artsim.sim.training import compute


@pytest.mark.parametrize(
    ("match", "text"), [(0.9994, "0.999"), (0.9997, "0.9997"), (0.999991, "0.99999"), (1, "1.00")]
)
def test_a_nearly_perfect_match_does_not_read_as_perfect(match, text):
    assert match_text(match, 0.9) == text


def test_match_tracking_from_a_nearly_perfect_match_reads_below_1():
    rows = [[0.5, 0.5], [0.5, 0.5006]]
    data = Dataset.of(rows, scale=Scale.unit(2), class_names=["a", "b"], classes=[0, 1])
    search = Presentation.of(compute(Experiment.of(data, MODELS["sfam"]).edited(epochs=1)), 1).search
    assert search[0].verdict is Verdict.WRONG_CLASS
    assert search[0].match == pytest.approx(1 - 0.0006 / 2)
    tracked = read_gauge(0, search, resets=1, j=0)
    assert read_gauge(0, search, j=0).match_text == tracked.match_text == "0.9997"
    assert tracked.rho_text.startswith("0.9997 ")
