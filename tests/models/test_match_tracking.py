"""What every supervised model does with a teacher."""

import numpy as np
import pytest

from artsim.core.choosing import CONFLICT, NO_CLASS, NO_WINNER, UNLABELLED
from artsim.core.engine import compile_now, is_compiled
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.training import compute
from tests.models.teaching import answers, events, labelled, teach
from tests.sim.support import set_up

# The rows here differ in place and not in direction, so ART2 units have tests of their own.
EVERY_MODEL = pytest.mark.parametrize(
    "model", [name for name in MODELS if MODELS[name].teacher and name != "artmap-art2"]
)


@EVERY_MODEL
@pytest.mark.parametrize(("tracking", "count", "conflicts"), [("mt+", 1, 10), ("mt-", 2, 0), ("off", 2, 0)])
def test_one_input_with_two_classes(model, tracking, count, conflicts):
    run = teach(model, [(0.3, 0.6)] * 2, "AB", epochs=10, tracking=tracking)
    assert (run.network.count, np.count_nonzero(run.record.winners == CONFLICT)) == (count, conflicts)
    assert answers(run, [(0.3, 0.6)]) == "A"


@EVERY_MODEL
def test_a_row_without_a_class_is_not_learned(model):
    data = Dataset.of([[0.1], [0.5], [0.9]], class_names="AB", classes=[1, NO_CLASS, 0])
    run = compute(set_up(model, data, 1))
    assert run.labels.tolist() == [0, UNLABELLED, 1]
    assert answers(run, [[0.1], [0.9]]) == "BA"


@EVERY_MODEL
def test_only_a_cautious_or_an_empty_network_does_not_know(model):
    rows, probes = [(0.1, 0.1), (0.9, 0.9)], [(0.1, 0.1), (0.2, 0.6)]
    forced = teach(model, rows, "AB", rho=0.9)
    assert answers(forced, probes) == "AA"
    assert answers(teach(model, rows, "AB", rho=0.9, prediction="cautious"), probes) == "A?"
    assert forced.network_after(0).predict(np.array(probes)).tolist() == [NO_CLASS] * 2


@EVERY_MODEL
def test_a_full_network_leaves_a_row_unlearned(model):
    assert teach(model, [[0.1], [0.9]], "AB", max_categories=1).labels.tolist() == [0, NO_WINNER]


@pytest.mark.parametrize(
    ("tracking", "last"), [("mt+", "reset 2, new 3"), ("mt-", "resonate 2"), ("off", "resonate 2")]
)
def test_an_equal_match_wins_except_under_mt_plus(tracking, last):
    run = teach("sfam", [[0.2], [0.6], [0.4]], "ABB", tracking=tracking)
    assert events(run)[-1] == f"wrong-class 1, {last}"


@pytest.mark.parametrize("model", ["artmap", "fuzzy-artmap"])
def test_classes_that_artb_merges_have_no_answer(model):
    rows = [[0.1], [0.3], [0.5], [0.7], [0.9]]
    assert answers(teach(model, rows, "ABCDE", rho_b=0.61), rows) == "ABCDE"
    assert answers(teach(model, rows, "ABCDE", rho_b=0.6), rows)[:2] == "??"


@pytest.mark.parametrize("model", ["artmap", "fuzzy-artmap", "sfam"])
@pytest.mark.parametrize("tracking", ["mt+", "mt-", "off"])
def test_compiled_and_interpreted_give_the_same_bits(model, tracking, monkeypatch):
    rng = np.random.default_rng(0)
    data = labelled(rng.random((60, 2)).round(1), rng.integers(3, size=60))
    experiment = set_up(model, data, 2, rho=0.3, tracking=tracking)
    compile_now(experiment.model)
    compiled = compute(experiment)
    monkeypatch.setattr("artsim.core.engine._compiled", {})
    interpreted = compute(experiment)
    assert not is_compiled(experiment.model)
    assert np.array_equal(compiled.record, interpreted.record)
    assert np.array_equal(compiled.network.weights, interpreted.network.weights)
