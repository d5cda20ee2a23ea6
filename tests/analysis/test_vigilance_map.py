"""The map says what a fresh run would do."""

from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score, silhouette_score

from artsim.analysis import parallel, survey, trials, vigilance_map
from artsim.analysis.neighbours import next_change
from artsim.analysis.vigilance_map import Measure, explore, measures_for, whole_map
from artsim.core import progress
from artsim.models import MODELS
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.given_weights import with_given
from artsim.sim.holdout import hold_out
from artsim.sim.scoring import score
from tests.analysis.cases import (
    EXACT,
    Cancelled,
    cancel,
    experiments,
    fresh,
    history,
    sample,
    silent,
    slides,
)
from tests.sim.support import set_up

COUNTED = Measure.CATEGORIES, Measure.RESETS, Measure.EPOCHS


@pytest.fixture
def clock(monkeypatch):
    """Time passes only by being looked at."""
    ticks = count()
    for module in (parallel, survey, trials, vigilance_map, progress):
        monkeypatch.setattr(module, "monotonic", lambda: next(ticks) * 2e-4)
    monkeypatch.setattr(parallel, "cores", lambda: 1)


def assert_true_at(found, experiment, rho):
    run = fresh(experiment, rho)
    stated = [found.values[measure][found.at(rho)] for measure in COUNTED]
    assert stated == [run.network.count, run.record.resets.sum(), run.epochs]
    return history(run)


def assert_covers(found):
    assert (found.low[0], found.high[-1]) == (0, 1)
    assert np.array_equal(found.low[1:], found.high[:-1])
    inner = slice(None, -1) if found.is_strict else slice(1, None)
    assert (found.low[inner] < found.high[inner]).all()
    assert np.isfinite(found.values[Measure.CATEGORIES]).all()


def assert_exact(experiment, shares):
    found = whole_map(experiment, silent, Measure.RESETS)
    assert (found.exact, found.complete) == (True, True)
    assert_covers(found)
    for share in shares:
        assert_true_at(found, experiment, share)
        k = int(share * (len(found.high) - 1))
        opens, closes = (found.high, found.low) if found.is_strict else (found.low, found.high)
        at_edge = assert_true_at(found, experiment, closes[k])
        assert assert_true_at(found, experiment, opens[k] + (closes[k] - opens[k]) / 100) == at_edge
        if 0 <= (beyond := k - 1 if found.is_strict else k + 1) < len(closes):
            assert_true_at(found, experiment, closes[k] + (closes[beyond] - closes[k]) / 100)


@given(experiments(EXACT), st.lists(st.integers(0, 1000).map(lambda n: n / 1000), min_size=3, max_size=3))
def test_the_map_equals_fresh_runs_anywhere_and_on_both_sides_of_its_edges(experiment, shares):
    assert_exact(experiment, shares)


@pytest.mark.parametrize("kind", EXACT)
@pytest.mark.parametrize("strict", [False, True])
def test_every_model_that_claims_an_exact_map_has_one(kind, strict):
    assert_exact(sample(kind, 1, strict=strict), np.linspace(0, 1, 6))


def test_the_slides_example():
    found = whole_map(slides(), silent)
    assert [tuple(each) for each in found.ranges_with(3)] == [(0.6, 0.75, 3, 0.7)]
    assert [each.categories for each in found.plateaus(2)] == [2, 5]
    assert found.ranges_with(9) == []


def test_vigilance_zero_has_its_own_interval_when_only_it_accepts_nothing_in_common():
    found = whole_map(set_up("art1", [[1, 0], [0, 1]], epochs=1), silent)
    assert (found.high.tolist(), found.values[Measure.CATEGORIES].tolist()) == ([0, 1], [1, 2])
    assert (found.at(0), found.at(1e-6), found.ranges_with(1)[0].rho) == (0, 1, 0)


def test_rounding_noise_makes_no_interval():
    # On paper every edge here is a multiple of 0.05.
    points = np.random.default_rng(0).integers(11, size=(20, 2)) / 10
    assert set(whole_map(set_up("fuzzy-art", points), silent).high) <= {n / 20 for n in range(21)}


def test_no_data():
    found = whole_map(set_up("fuzzy-art", np.zeros((0, 2))), silent)
    assert (found.values[Measure.CATEGORIES].tolist(), found.plateaus()) == ([0], [])


@pytest.mark.parametrize("measure", [Measure.AGREEMENT, Measure.SILHOUETTE])
def test_scores_are_those_of_scikit_learn(measure):
    data = generate("blobs", 12, seed=1, groups=3)
    experiment = Experiment.of(data).edited(order=np.arange(12)[::-1])
    found = whole_map(experiment, silent, measure)
    for rho in (0.7, 0.9, 0.97):
        labels = fresh(experiment, rho).labels
        expected = adjusted_rand_score(data.classes, labels), silhouette_score(data.values, labels)
        assert found.values[measure][found.at(rho)] == pytest.approx(expected[measure is Measure.SILHOUETTE])
    assert np.isnan(found.values[Measure.SILHOUETTE][-1])  # every point is alone


def test_only_measures_that_mean_something_are_offered():
    assert Measure.AGREEMENT not in measures_for(slides())
    assert Measure.EPOCHS not in measures_for(slides(epochs=1))
    blobs = generate("blobs", 9, seed=0)
    usual = [*COUNTED, Measure.AGREEMENT, Measure.SILHOUETTE]
    assert measures_for(Experiment.of(blobs)) == usual
    assert measures_for(Experiment.of(blobs, MODELS["sfam"])) == [Measure.ACCURACY, *usual]
    assert Measure.CLUSTERS in measures_for(Experiment.of(blobs, MODELS["dual-vigilance"]))


@pytest.mark.parametrize("prediction", ["forced", "cautious"])
@pytest.mark.parametrize("share", [0, 0.4])
@pytest.mark.parametrize("strict", [False, True])
def test_held_out_accuracy_is_that_of_a_fresh_run_at_every_vigilance(prediction, share, strict):
    whole = Experiment.of(
        generate("blobs", 24, 1, 3, 0.15), MODELS["sfam"], prediction=prediction, strict=strict
    )
    found = whole_map(hold_out(whole, share), silent, Measure.ACCURACY)
    tested = hold_out(whole, share or 0.3)
    assert found.exact
    for rho in np.linspace(0, 1, 41):
        expected = score(fresh(tested, rho).network, tested.test).accuracy
        assert found.values[Measure.ACCURACY][found.at(rho)] == expected


def test_the_map_starts_from_given_weights_and_keeps_to_the_number_of_nodes():
    experiment = with_given(slides(max_categories=3, epochs=1, strict=True), [[1, 1, 0, 0, 0, 0, 1]])
    assert_exact(experiment, np.linspace(0, 1, 11))
    assert whole_map(experiment, silent).values[Measure.CATEGORIES].max() == 3


def test_without_time_the_map_is_sampled_finest_near_the_slider_and_what_it_offers_is_true(
    clock, monkeypatch
):
    monkeypatch.setattr(survey, "_AFFORDABLE", 0)
    experiment = Experiment.of(generate("uniform", 100, seed=0), max_categories=40).edited(epochs=1)
    first, *_, last = maps = list(explore(experiment, lambda: 0.3, Measure.CATEGORIES, silent, 0.26))
    assert [each.complete for each in maps] == [False] * (len(maps) - 1) + [True]
    assert not last.exact
    assert first.at_least.all()
    assert first.plateaus() == []
    for each in maps:
        assert_covers(each)
    *_, elsewhere = explore(experiment, lambda: 0.7, Measure.CATEGORIES, silent, 0.26)
    assert np.sum(abs(last.high - 0.3) < 0.05) > np.sum(abs(elsewhere.high - 0.3) < 0.05)
    for plateau in last.plateaus():
        assert plateau.low < plateau.rho <= plateau.high
        assert fresh(experiment, plateau.rho).network.count == plateau.categories
    for rho, least in zip(first.certain[0], first.values[Measure.CATEGORIES], strict=True):
        assert fresh(experiment, rho).network.count >= least


def test_a_run_that_takes_too_long_gives_a_lower_bound(clock, monkeypatch):
    monkeypatch.setattr(survey, "_SKETCH_SECONDS", 0.01)
    experiment = Experiment.of(generate("uniform", 200, seed=0))
    found = list(explore(experiment, lambda: 0.2, Measure.CATEGORIES, silent, 0.001))[-1]
    assert_covers(found)
    assert (found.complete, found.exact, found.at_least[-1]) == (True, False, True)
    assert np.isnan(found.values[Measure.RESETS][-1])


def test_a_model_without_an_exact_map_is_sampled(monkeypatch):
    monkeypatch.setattr(MODELS["art1"].equations, "has_exact_map", False)
    found = whole_map(slides(), silent)
    assert (found.exact, found.complete) == (False, True)
    assert found.ranges_with(3)[0] == pytest.approx((0.6, 0.75, 3, 0.7), abs=0.002)
    assert (next_change(slides(), 1, silent), next_change(slides(), -1, silent)) == (0.76, 0.6)
    assert next_change(slides(rho=0.9), 1, silent) is None


def test_match_tracking_below_the_baseline_still_gives_a_true_map():
    experiment = sample(MODELS["fuzzy-artmap"], 3, rows=10, tracking="mt-", epsilon=-0.1)
    found = whole_map(experiment, silent, Measure.RESETS)
    assert_covers(found)
    for rho in np.concatenate(found.certain)[::5]:
        assert_true_at(found, experiment, rho)


@settings(max_examples=25)
@given(experiments(EXACT))
def test_the_next_change_is_in_the_neighbouring_interval(experiment):
    found = whole_map(experiment, silent)
    here = found.at(experiment.model.parameters.rho)
    for direction in (1, -1):
        rho = next_change(experiment, direction, silent)
        if 0 <= here + direction < len(found.high):
            assert found.at(rho) == here + direction
        else:
            assert rho is None


def test_cancelling():
    with pytest.raises(Cancelled):
        whole_map(slides(), cancel)
    with pytest.raises(Cancelled):
        next_change(slides(), 1, cancel)
