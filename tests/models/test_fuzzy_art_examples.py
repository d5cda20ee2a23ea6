"""Worked examples of Fuzzy ART."""

import numpy as np
import pytest

from artsim.sim.presentation import Presentation
from tests import exact
from tests.sim.support import bottom_up, fuzzy, labels, top_down, trace, traces

# The point, every node's choice value, the nodes tried, and the winner's weights afterwards.
STEPS = [
    ((0.2, 0.2), [0.4999], "1", (0.2, 0.2, 0.8, 0.8)),
    ((0.3, 0.4), [0.8496, 0.4999], "1", (0.2, 0.2, 0.7, 0.6)),
    ((0.8, 0.7), [0.5291, 0.4999], "1>2", (0.8, 0.7, 0.2, 0.3)),
    ((0.6, 0.3), [0.8230, 0.6997, 0.4999], "1>2>3", (0.6, 0.3, 0.4, 0.7)),
    ((0.25, 0.3), [0.9994, 0.5247, 0.8246, 0.4999], "1", (0.2, 0.2, 0.7, 0.6)),
    ((0.7, 0.9), [0.4703, 0.8496, 0.6497, 0.4999], "2", (0.7, 0.7, 0.2, 0.1)),
]
POINTS = [point for point, *_ in STEPS]


@pytest.mark.parametrize("index", range(6))
def test_fast_learning_step_by_step(index):
    _, choices, tried, weights = STEPS[index]
    shown = Presentation.of(fuzzy(POINTS, alpha=0.001), index)
    assert shown.search.T == pytest.approx(choices, abs=0.00005)
    assert trace(shown.search) == tried
    assert top_down(shown.after)[shown.search.winner] == pytest.approx(weights)


@pytest.mark.parametrize(
    ("fast_commit", "tried", "weights"),
    [
        (True, "1 1 2 1 1 2", [(0.2, 0.2, 0.575, 0.7), (0.75, 0.7, 0.2, 0.2)]),
        (False, "1 1 1>2 1 1 2", [(0.35, 0.35, 0.6, 0.7125), (0.8, 0.85, 0.45, 0.375)]),
    ],
)
def test_learning_at_half_rate(fast_commit, tried, weights):
    run = fuzzy(POINTS, alpha=0.001, beta=0.5, fast_commit=fast_commit, epochs=1)
    assert traces(run) == [tried]
    np.testing.assert_allclose(top_down(run.network), weights)


@pytest.mark.parametrize(("uncommitted", "expected"), [("compete", [1, 2]), ("last", [1, 1])])
def test_a_competing_node_takes_a_distant_point_even_at_low_vigilance(uncommitted, expected):
    assert labels(fuzzy([(0.1, 0.1), (0.9, 0.9)], rho=0.1, uncommitted=uncommitted)) == expected


@pytest.mark.parametrize(("complement", "counts"), [(True, [21, 44, 49]), (False, [20, 57, 112])])
def test_categories_proliferate_without_complement_coding(complement, counts):
    points = np.outer(np.arange(1, 20_001), [0.7548776662466927, 0.5698402909980532]) % 1
    run = fuzzy(points, alpha=0.001, complement=complement, epochs=1)
    assert [run.network_after(done).count for done in (100, 2000, 20_000)] == counts


def test_bottom_up_weights_are_the_template_divided_by_its_size():
    run = fuzzy([(0.2, 0.2), (0.3, 0.4)], alpha=0.3)
    np.testing.assert_allclose(bottom_up(run.network), [(0.1, 0.1, 0.35, 0.3)])


@pytest.mark.parametrize(("beta", "copies"), [(0.5, 1), (0.05, 20)])
def test_slow_learning_is_stable_once_a_whole_epoch_moves_no_weight_by_a_millionth(beta, copies):
    points = [(0.2, 0.6)] * copies
    history, _ = exact.FuzzyART(beta=beta).train(points)
    run = fuzzy(points, beta=beta)

    last_epoch = top_down(run.network_after(run.epoch_starts[-2])) - top_down(run.network)
    assert run.stable
    assert last_epoch.max() <= 1e-6
    assert run.epochs == len(history)


def test_a_run_that_does_not_settle_stops_after_a_hundred_epochs():
    run = fuzzy([(0.2, 0.6)], beta=0.01)
    assert (run.epochs, run.stable) == (100, False)
