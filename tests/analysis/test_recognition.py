from dataclasses import replace

import numpy as np
import pytest

from artsim.analysis.marking import Basis
from artsim.analysis.noise import Copies, Damage, Noise
from artsim.analysis.recognition import Conditions, outcomes
from artsim.core.errors import InputError
from artsim.files.examples import example
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import with_test
from artsim.sim.training import compute
from tests.coursework import LETTERS, exercise_10


def results(experiment, *conditions):
    return list(outcomes(compute(experiment), Conditions(*conditions)))


def by_hand(templates, x, rho):
    """ART1's search on fixed templates: the largest choice among those that pass, else none."""
    overlaps = (templates & x).sum(axis=1)
    choices = np.where(overlaps / x.sum() >= rho, overlaps / (0.5 + templates.sum(axis=1)), -1)
    return int(choices.argmax()) if choices.max() >= 0 else -1


@pytest.mark.parametrize(
    ("percent", "pixels"), [(0, 0), (0.1, 1), (5, 3), (10, 6), (20, 13), (25, 16), (100, 64)]
)
def test_a_copy_differs_in_the_nearest_whole_number_of_pixels(percent, pixels):
    copies = np.vstack(list(Copies(LETTERS, Noise(repeats=30), percent).blocks()))
    assert ((copies != np.tile(LETTERS.values, (30, 1))).sum(axis=1) == pixels).all()


def test_missing_pixels_are_a_share_of_those_that_are_on():
    copies = np.vstack(list(Copies(LETTERS, Noise(repeats=4, damage=Damage.MISSING), 50).blocks()))
    clean = np.tile(LETTERS.values, (4, 1))
    assert (copies <= clean).all()
    assert (copies.sum(axis=1) == clean.sum(axis=1) // 2).all()


def test_every_pixel_is_as_likely_to_be_flipped():
    copies = np.vstack(list(Copies(LETTERS, Noise(repeats=1000), 25).blocks()))
    shares = (copies != np.tile(LETTERS.values, (1000, 1))).mean(axis=0)
    assert np.abs(shares - 0.25).max() < 0.03


def test_a_copy_can_be_made_again_and_depends_on_the_seed():
    copies = Copies(LETTERS, Noise(repeats=1000), 10)
    table = np.vstack(list(copies.blocks()))
    assert all((copies[k] == table[k]).all() for k in (0, 7, 2047, 2048, len(table) - 1))
    assert (Copies(LETTERS, Noise(seed=1), 10)[0] != table[0]).any()


def test_exercise_7_recognition_against_noise_and_vigilance():
    noise = Noise((5, 10, 20, 25), 50)
    found = results(Experiment.of(LETTERS), noise, (0.5, 0.7, 0.9))
    assert [(each.rho, each.percent) for each in found] == [
        (rho, percent) for rho in (0.5, 0.7, 0.9) for percent in (5, 10, 20, 25)
    ]
    for outcome in found:
        network = compute(Experiment.of(LETTERS, rho=outcome.rho)).network
        templates = network.model.top_down(network.weights).astype(np.uint8)
        homes = [by_hand(templates, x, outcome.rho) for x in LETTERS.values] * 50
        went = [by_hand(templates, outcome.values(k), outcome.rho) for k in range(len(homes))]
        expected = np.zeros((len(templates), len(templates) + 1), int)
        np.add.at(expected, (homes, went), 1)
        assert outcome.score.accuracy == np.mean(np.equal(homes, went))
        assert (outcome.score.confusion == expected).all()
    shares = np.reshape([each.score.accuracy for each in found], (3, 4))
    assert (np.diff(shares) <= 0).all()
    assert found[-1].answers == (*LETTERS.row_names, "none fits")


def test_patterns_that_share_a_category_share_its_name():
    data = Dataset.of([[1, 1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 1]], row_names=["p", "q", ""])
    (outcome,) = results(Experiment.of(data, rho=0.4), Noise((0,), 1))
    assert (outcome.score.accuracy, outcome.answers) == (1, ("p, q", "pattern 3", "none fits"))


def test_under_two_vigilances_the_answer_is_the_cluster():
    data = Dataset.of([(0.1, 0.1), (0.4, 0.2), (0.9, 0.8)])
    (outcome,) = results(Experiment.of(data, MODELS["dual-vigilance"], rho=0.9, rho_low=0.78))
    assert [outcome.answer(k) for k in range(3)] == ["cluster 1", "cluster 1", "cluster 2"]


def test_exercise_10():
    (outcome,) = results(exercise_10())
    assert (outcome.categories, outcome.score.right, len(outcome)) == (3, 2, 8)


def test_a_test_row_is_marked_by_the_training_pattern_of_its_name():
    test = Dataset.of(LETTERS.values[[1, 1, 0]], row_names=[LETTERS.row_names[1], LETTERS.row_names[2], "?"])
    (outcome,) = results(with_test(Experiment.of(LETTERS, rho=0.95), test))
    assert outcome.basis is Basis.ORIGINAL
    assert (outcome.score.labelled, outcome.score.right, outcome.score.errors.tolist()) == (2, 1, [1])
    assert (outcome.truth(1), outcome.answer(1)) == (LETTERS.row_names[2], LETTERS.row_names[1])


def test_a_category_stands_for_the_class_of_most_of_its_rows():
    points = np.array([[0.1], [0.12], [0.14], [0.9], [0.92]])
    data = Dataset.of(points, class_names="ab", classes=[0, 1, 1, 0, 0])
    test = Dataset.of([[0.11], [0.91], [0.91], [0.5]], class_names="ab", classes=[1, 0, 1, 0])
    (outcome,) = results(with_test(Experiment.of(data, rho=0.9), test))
    assert [outcome.answer(k) for k in range(4)] == ["b", "a", "a", "none fits"]
    assert (outcome.score.accuracy, outcome.score.misses.tolist()) == (0.5, [2, 3])


def test_rows_without_names_or_classes_only_get_categories():
    data = Dataset.of([[0.1], [0.9]])
    (outcome,) = results(with_test(Experiment.of(data, rho=0.9), Dataset.of([[0.88], [0.5]])))
    assert [outcome.answer(0), outcome.answer(1), outcome.score.accuracy] == ["category 2", "none fits", None]


@pytest.mark.parametrize("name", [name for name in MODELS if "continuous" not in name])
def test_every_model_recognises_its_clean_patterns(name):
    data = replace(LETTERS, class_names=LETTERS.row_names, classes=np.arange(LETTERS.rows))
    clean, noisy = results(Experiment.of(data, MODELS[name]), Noise((0, 50), 2))
    assert clean.score.accuracy == 1 > noisy.score.accuracy


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Noise((101,)), "not 101"),
        (lambda: Noise((float("nan"),)), "not nan"),
        (lambda: Noise(repeats=0), "at least 1"),
        (lambda: Conditions(None, (1.5,)), "not 1.5"),
        (lambda: results(example("iris"), Noise()), "needs patterns"),
        (lambda: results(Experiment.of(LETTERS), Noise(repeats=10**30)), "too many"),
    ],
)
def test_impossible_conditions_are_refused(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()
