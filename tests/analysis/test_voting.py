"""The vote of several orders, and how much a result depends on the order."""

from itertools import combinations

import numpy as np
import pytest

from artsim.analysis.groupings import split_share
from artsim.analysis.order import dependence
from artsim.analysis.voting import MAP_SIDE, train_voters, vote
from artsim.models import MODELS
from artsim.narration import plain
from artsim.narration.trust import order_matters
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.holdout import with_test
from artsim.sim.ordering import shuffled
from artsim.sim.training import compute
from tests.analysis.cases import silent


def test_the_worked_example():
    rows = [[0.1, 0.1], [0.9, 0.5], [0.5, 0.4], [0.3, 0.8], [0.7, 0.2]]
    experiment = Experiment.of(Dataset.of(rows, class_names="AB", classes=[0, 0, 1, 1, 0]), MODELS["sfam"])
    orders = np.array([[1, 2, 3, 4, 5], [5, 4, 3, 2, 1], [3, 1, 4, 5, 2]]) - 1
    networks = [compute(experiment.edited(order=order, epochs=1)).network for order in orders]
    asked = np.array([[0.4, 0.25], [0.6, 0.45], [0.35, 0.45], [0.2, 0.4]])
    answers = np.array([network.predict(asked) for network in networks])
    assert [network.count for network in networks] == [2, 4, 3]
    assert ["".join("AB"[k] for k in own) for own in answers] == ["AABA", "BABB", "ABBB"]
    assert np.array(vote(answers)).tolist() == [[0, 0, 1, 1], [2, 2, 3, 2]]


def test_dont_know_abstains_and_a_tie_goes_to_the_lower_class():
    answers = np.array([[-1, 2, -1], [-1, 1, -1], [2, -1, -1]])
    assert np.array(vote(answers)).tolist() == [[2, 1, -1], [1, 1, 0]]


def test_on_the_circle_in_the_square_the_vote_beats_its_voters():
    training = Experiment.of(generate("circle", 1000, 1), MODELS["fuzzy-artmap"]).edited(epochs=1)
    *_, found = train_voters(with_test(training, generate("circle", 1000, 2)), 5, silent)
    assert found.figure_of_vote(5) > found.figures.mean() + 0.02
    assert found.figure_of_vote(1) == found.figures[0]
    joint = vote(np.array(found.maps)).answers
    assert (joint[MAP_SIDE // 2, MAP_SIDE // 2], joint[0, 0]) == (0, 1)


def test_the_split_share_counts_pairs():
    a, b = np.random.default_rng(0).integers(-1, 4, (2, 40))
    together = [(j, k) for j, k in combinations(range(40), 2) if a[j] == a[k] >= 0]
    assert split_share(a, b) == pytest.approx(np.mean([not b[j] == b[k] >= 0 for j, k in together]))
    assert split_share(np.arange(5), np.zeros(5, int)) == 0


def test_dependence_is_that_of_the_seeded_shuffles_and_slow_runs_allow_fewer(monkeypatch):
    run = compute(Experiment.of(generate("uniform", 40, 0)))
    counts = [compute(shuffled(run.experiment, seed)).network.count for seed in range(1, 7)]
    assert dependence(run, silent, 6)[:3] == (6, min(counts), max(counts))
    monkeypatch.setattr("artsim.analysis.order._DEPENDENCE_COST", 0)
    assert dependence(run, silent, 6).shuffles == 1


@pytest.mark.parametrize(
    ("found", "sentence"),
    [
        (
            (20, 5, 8, 0.44),
            "Order matters: 20 shuffled orders give 5 to 8 categories, not 4, and on average split 44% of "
            "the pairs grouped here.",
        ),
        ((20, 4, 4, 0), "Order does not matter here: 20 shuffled orders give the same 4 categories."),
        (
            (1, 4, 4, 0.001),
            "Order matters little: 1 shuffled order gives 4 categories and splits under 1% of the pairs "
            "grouped here.",
        ),
    ],
)
def test_the_sentence(found, sentence):
    assert plain(order_matters(MODELS["fuzzy-art"].create(2, {}), 4, *found)) == sentence
