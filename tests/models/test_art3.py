"""ART3's search by transmitter."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from artsim.core.choosing import NO_WINNER
from artsim.core.display import display_of
from artsim.core.engine import compile_now
from artsim.core.network import Network
from artsim.core.scale import Scale
from artsim.files.examples import example
from artsim.models import find_model
from artsim.models.angles.art3_equations import activate, at_rest, step
from artsim.sim.presentation import Presentation
from artsim.sim.training import compute
from tests.sim.support import bottom_up, labels, set_up, top_down, trace


def N(*vector):
    return np.array(vector) / np.linalg.norm(vector)


S = N(4, 3, 2, 1)
Z = np.array([N(1, 1, 0, 0), 0.9 * N(1, 0, 1, 0), 0.6 * S])


def network_of(z, **parameters):
    kind, n = find_model("art3"), z.shape[1]
    model = kind.create(n, {"theta": 0} | parameters)
    return Network(model, Scale.unit(n), np.vstack([z.T, np.linalg.norm(z, axis=1)]))


def activations(stages, kappa=3):
    """Each stage is the step from which it holds, an input and a vigilance. "2@6": node 2 in step 6."""
    network = network_of(Z, kappa=kappa)
    p, W, M = network.model.constants, np.zeros((15, 4)), np.ones(4)
    W[:5, :3], W[:4, 3] = network.weights, 0.15
    F2, J, age, seen = at_rest(W, 4, 3, p), NO_WINNER, 0, []
    for number in range(1, 201):
        signal, rho = [stage[1:] for stage in stages if stage[0] <= number][-1]
        activate(signal, W, 3, p, np.zeros(4), M)
        J, age = step(signal, M, rho, F2, J, age)
        if J != NO_WINNER and not age:
            seen.append(f"{J + 1}@{number}")
    return " ".join(seen)


@pytest.mark.parametrize(
    ("stages", "expected"),
    [
        ([(1, S, 0.85)], "1@1"),
        ([(1, S, 0.98)], "1@1 2@6 3@11"),
        ([(1, S, 0.85), (21, S, 0.98)], "1@1 2@22 3@27"),
        ([(1, S, 0.98), (21, S, 0.5)], "1@1 2@6 3@11"),
        ([(1, S, 0.98), (161, N(1, 1, 0, 0), 0.98)], "1@1 2@6 3@11 1@162"),
        ([(1, N(0, 1, 0, 2), 0.98)], "1@1 3@6 4@11"),
    ],
)
def test_the_search_answers_a_change_at_any_moment(stages, expected):
    assert activations(stages) == expected


def test_with_little_depletion_a_node_is_visited_again():
    assert activations([(1, S, 0.98)], kappa=0.15) == "1@1 1@6 2@11 1@16 3@21"
    assert trace(network_of(Z, kappa=0.15).explain(S)) == "1>1>2>1>3"


def test_choice_at_rest_and_match():
    search = network_of(Z).explain(S)
    assert search.T == pytest.approx([0.9037, 0.6971, 0.6, 0.2739], abs=0.00005)
    assert search.M == pytest.approx([0.9037, 0.7746, 1, 1], abs=0.00005)
    assert trace(search) == "1>2>3"


def charts_of(network, row):
    search = network.explain(row)
    dynamics = display_of(network.model).dynamics(row, network.weights, search)
    return search, dynamics, *(np.array([c.values for c in chart.curves]).T for chart in dynamics.charts)


def test_a_reset_inactivates_what_was_released_and_restores_nothing():
    _, dynamics, choice, stored, released, inactivated = charts_of(network_of(Z), S)
    assert np.array(dynamics.attempts) == pytest.approx(0.005 * np.array([(1, 5), (6, 10), (11, 15)]))
    assert choice[5] == pytest.approx([0.0249, 0.6940, 0.5973, 0.2728], abs=0.00005)
    assert dynamics.times[5] == dynamics.times[6]
    assert (stored[6] == stored[5]).all()
    assert (inactivated[6] == released[5]).all()
    assert not released[6].any()
    assert not inactivated[5].any()


@given(st.integers(0, 1000), st.integers(2, 4), st.integers(1, 12))
def test_the_search_ends_on_the_strongest_node_that_passes_and_its_charts_agree(seed, n, count):
    rng = np.random.default_rng(seed)
    z = np.array([N(*row) for row in rng.random((count, n))]) * rng.uniform(0.5, 1, (count, 1))
    row = N(*rng.random(n))
    search, dynamics, _, _, released, _ = charts_of(network_of(z, rho=0.95), row)
    T = np.where(z @ row / np.linalg.norm(z, axis=1) >= 0.95, z @ row, 0)
    assert search.winner == np.argmax([*T, 0.3 / np.sqrt(n) * row.sum()])

    shown = [curve.category for curve in dynamics.charts[0].curves]
    assert len(shown) == min(count + 1, 8)
    for attempt, (on, _) in zip(search, dynamics.attempts, strict=True):
        if attempt.category in shown:
            assert shown[released[dynamics.times == on][0].argmax()] == attempt.category


def test_a_full_network_cycles_and_gives_up():
    run = compute(set_up("art3", [(0.9, 0.1), (0.1, 0.9), (0.8, 0.1)], epochs=1, max_categories=1))
    assert labels(run) == [1, None, 1]
    assert trace(Presentation.of(run, 1).search) == "1>" * 20 + "0"


def test_weights_grow_towards_the_input():
    network = compute(set_up("art3", [(0.8, 0.6), (0.6, 0.8)], epochs=1, rho=0.9)).network
    assert bottom_up(network)[0] == pytest.approx((0.5, 0.55))
    assert top_down(network)[0] == pytest.approx(N(0.5, 0.55))


def test_a_probe_is_ranked_by_choice_at_rest():
    shown = Presentation.probe(network_of(Z, kappa=0.15), S, "")
    assert trace(shown.search) == "1>2>3"
    assert shown.dynamics is None


def test_in_the_example_the_weak_but_better_category_wins():
    experiment = example("transmitter")
    shown = Presentation.of(compute(experiment), experiment.data.rows - 1)
    assert trace(shown.search) == "1>2>3"
    assert shown.before.count == 3
    assert shown.search.T[:3].argmin() == shown.search.M[:3].argmax() == 2
    stored = [curve.values for curve in shown.dynamics.charts[1].curves]
    assert all(values[-1] < values[0] / 5 for values in stored[:2])


@settings(max_examples=40)
@given(
    seed=st.integers(0, 1000),
    n=st.sampled_from([10, 2, 5, 40]),
    rho=st.sampled_from([0.98, 0.999, 0.9, 1]),
    kappa=st.sampled_from([3, 0.15, 1, 2, 50]),
    limit=st.sampled_from([None, 45]),
    power=st.sampled_from([1, 6]),
)
def test_skipping_the_trials_whose_winner_is_certain_changes_nothing(seed, n, rho, kappa, limit, power):
    rows = np.random.default_rng(seed).random((120, n)) ** power
    experiment = set_up("art3", rows, epochs=2, rho=rho, kappa=kappa, max_categories=limit)
    compile_now(experiment.model)
    run = compute(experiment)
    network = experiment.network()
    network.counts_resets = False
    winners = [network.train(rows).winners for _ in range(2)]
    assert np.array_equal(np.concatenate(winners), run.record.winners)
    assert network.weights.tobytes() == run.network.weights.tobytes()
