"""The strict test, in every model: a match must exceed vigilance."""

import numpy as np
import pytest

from artsim.analysis.why import Candidates
from artsim.models import MODELS
from artsim.narration.phrases import match_words
from artsim.sim.dataset import Dataset
from artsim.sim.training import compute
from tests.sim.support import art1, end_of, frame_of, fuzzy, labels, searches, set_up, told, traces

ROWS = [(1, 1, 1, 1, 0, 0), (1, 1, 1, 0, 1, 0)]
LENIENT = {"rho_low": 1, "gamma": 1, "radius": 2}  # so that the rows match in part, and nothing joins


def two_rows(model, epochs=1, **parameters):
    data = Dataset.of(ROWS, class_names=["a"], classes=[0, 0])
    return compute(set_up(model, data, epochs, **parameters))


@pytest.mark.parametrize("model", MODELS)
def test_a_match_that_equals_vigilance_passes_only_the_usual_test(model):
    others = {
        name: value for name, value in LENIENT.items() if name in MODELS[model].parameter_type.model_fields
    }
    match = float(searches(two_rows(model, **others))[1].M[0])
    assert 0 < match < 1
    assert labels(two_rows(model, rho=match, **others)) == [1, 1]
    assert labels(two_rows(model, rho=match, strict=True, **others)) == [1, 2]
    assert labels(two_rows(model, rho=match - 1e-6, strict=True, **others)) == [1, 1]


@pytest.mark.parametrize("model", MODELS)
def test_at_vigilance_one_every_input_makes_a_category_and_the_run_ends(model):
    run = two_rows(model, epochs=None, rho=1, strict=True)
    assert (run.epochs, labels(run)) == (1, [1, 2])
    assert "no match exceeds 1" in told(end_of(run))


def test_rounding_does_not_lift_a_match_above_vigilance():
    assert labels(fuzzy([(0.1, 0.1), (0.3, 0.3)], epochs=1, rho=0.8, strict=True)) == [1, 2]
    assert labels(fuzzy([(0.1,), (0.4,)], epochs=1, rho=0.7, strict=True)) == [1, 2]


@pytest.mark.parametrize("rho", [0, 0.25, 0.5, 0.75])
def test_the_differential_equations_follow_it(rho):
    rows = np.random.default_rng(0).permuted(np.tile([1, 1, 1, 1, 0, 0, 0, 0], (4, 1)), axis=1)
    runs = (compute(set_up(model, rows, 1, rho=rho, strict=True)) for model in ("art1", "art1-continuous"))
    assert traces(next(runs)) == traces(next(runs))


def test_the_words_follow_it():
    frame = frame_of(art1("11110 11101", rho=0.75, strict=True), 1, "reset")
    assert "the match, 0.75, does not exceed vigilance 0.75" in told(frame)
    assert (frame.gauge.sign, match_words(frame).demand.full) == (">", "needs 4 pixels, has 3")
    assert (Candidates(frame)[0].flip_text, Candidates(frame)[0].flip_rho) == ("ρ < 0.75", 0.749)
