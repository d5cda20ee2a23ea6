"""The map against fresh runs at every one of its edges, and on any number of threads."""

import sys
import threading
import time

import numpy as np
import pytest

from artsim.analysis import parallel, survey
from artsim.analysis.order import band, sensitivity
from artsim.analysis.vigilance_map import Measure, whole_map
from artsim.analysis.voting import train_voters
from artsim.cli.map_report import map_json, map_lines
from artsim.core.engine import compile_now
from artsim.core.given import WeightRows
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.given_weights import with_given
from artsim.sim.training import compute
from tests.analysis.cases import EXACT, Cancelled, fresh, sample, silent

NEAR_THE_ENDS = 0, 1e-6, 0.999, 1 - 1e-6, 1 - 1e-8, 1


def by_name(kind):
    return kind.name


def with_repeats(kind, seed, **parameters):
    """A row that comes twice matches perfectly, or all but for rounding."""
    experiment = sample(kind, seed, rows=5, **parameters)
    data = experiment.data.subset(np.array([0, 1, 2, 0, 3, 4, 2]))
    return Experiment.of(data, kind, **parameters).edited(epochs=[1, 2, 4][seed % 3])


def with_learned_weights(experiment, seed):
    learned = compute(with_repeats(experiment.model.kind, seed + 1).with_vigilance(0.7)).network
    weights = learned.model.top_down(learned.weights)[:2]
    classes = ("a", "b")[: len(weights)] if experiment.model.teacher else None
    return with_given(experiment, WeightRows(weights, classes))


def assert_true_everywhere(experiment, every=1):
    found = whole_map(experiment, silent)
    assert found.exact
    widths = found.high - found.low
    closed = found.low if found.is_strict else found.high
    probes = np.column_stack([found.low + widths / 50, found.high - widths / 50, closed])[widths > 1e-6]
    winners = {}
    for rho in (*probes[::every].ravel().tolist(), *NEAR_THE_ENDS):
        run = fresh(experiment, rho)
        k = found.at(max(rho, found.lowest))
        stated = found.values[Measure.CATEGORIES][k], found.values[Measure.EPOCHS][k]
        assert stated == (run.network.count, run.epochs), rho
        assert winners.setdefault(k, run.record.winners.tolist()) == run.record.winners.tolist(), rho


@pytest.mark.parametrize("kind", EXACT, ids=by_name)
@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_each_interval_has_one_run(kind, strict, seed):
    experiment = with_repeats(kind, seed, strict=strict)
    assert_true_everywhere(with_learned_weights(experiment, seed) if seed % 2 else experiment)


@pytest.mark.parametrize("name", ["art1", "fuzzy-art", "sfam"])
@pytest.mark.parametrize("strict", [False, True])
def test_so_it_has_until_stable_and_with_enough_categories_for_the_filter(name, strict):
    data = generate("blobs", 120, 1, 3, 0.2)
    if name == "art1":
        data = Dataset.of(np.random.default_rng(0).random((120, 24)) < 0.5)
    experiment = Experiment.of(data, MODELS[name], strict=strict)
    compile_now(experiment.model)
    assert_true_everywhere(experiment, every=5)


@pytest.fixture
def use_threads(monkeypatch):
    """Even for interpreted runs, which then interrupt each other anywhere."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    yield lambda threads: monkeypatch.setattr(parallel, "_threads_for", lambda _: threads)
    sys.setswitchinterval(interval)


@pytest.mark.parametrize("kind", MODELS.values(), ids=by_name)
def test_the_map_is_the_same_on_any_number_of_threads(kind, use_threads, monkeypatch):
    monkeypatch.setattr(survey, "_COARSE_STEPS", 10)
    monkeypatch.setattr(survey, "_CHART_STEPS", 20)
    monkeypatch.setattr(survey, "_FINE_STEPS", 40)
    maps = []
    for threads in (1, 3):
        use_threads(threads)
        maps.append(map_json(whole_map(sample(kind, 2), silent)))
    assert maps[0] == maps[1]


@pytest.fixture
def too_costly(monkeypatch):
    monkeypatch.setattr(survey, "_AFFORDABLE", 0.003)
    return Experiment.of(Dataset.of(np.random.default_rng(0).random((400, 2))))


def test_a_sampled_map_is_the_same_whatever_the_threads_and_the_slider(too_costly, use_threads):
    maps = []
    for threads, rho in ((1, 0.2), (2, 0.9), (5, 0.5)):
        use_threads(threads)
        maps.append(map_json(whole_map(too_costly.with_vigilance(rho), silent)))
    assert not maps[0]["exact"]
    assert maps[0] == maps[1] == maps[2]


def test_a_sampled_map_says_what_it_has_tried_and_can_be_made_exact(too_costly):
    sampled = whole_map(too_costly, silent)
    exact = whole_map(too_costly, silent, seconds=0, exact=True)
    assert exact.exact
    assert all(sampled.is_known_at(k / 2000) for k in range(2001))
    assert "gaps of up to 0.0005 are untried" in " ".join(map_lines(sampled))
    for interval in map_json(sampled)["intervals"]:
        first, last = interval["tried"]
        assert interval["from"] <= first <= last <= interval["to"]
        assert exact.at(first) == exact.at(last)
        assert exact.values[Measure.CATEGORIES][exact.at(first)] == interval["categories"]


def test_the_shuffles_are_the_same_on_any_number_of_threads(use_threads):
    experiment = Experiment.of(generate("blobs", 40, 1, 3, 0.2), MODELS["sfam"])
    results = []
    for threads in (1, 3):
        use_threads(threads)
        *_, spread = sensitivity(compute(experiment), 8, silent)
        *_, voters = train_voters(experiment, 4, silent)
        *_, counts = band(experiment, silent, 2)
        found = spread.counts, spread.instability, voters.figures, np.array(voters.maps), counts.most
        results.append([each.tolist() for each in found])
    assert results[0] == results[1]


@pytest.mark.parametrize("fails_in_a_run", [False, True])
def test_cancelling_or_an_error_ends_every_thread(use_threads, fails_in_a_run):
    use_threads(3)
    begun = threading.Barrier(4 - fails_in_a_run)

    def endless(item, progress):
        begun.wait(10)
        if fails_in_a_run and item == 2:
            raise Cancelled
        while True:
            progress()
            time.sleep(0.001)

    def cancel():
        begun.wait(10)
        raise Cancelled

    before = threading.active_count()
    batches = parallel.in_batches(None, endless, range(9), silent if fails_in_a_run else lambda _: cancel())
    with pytest.raises(Cancelled):
        next(batches)
    assert threading.active_count() == before
