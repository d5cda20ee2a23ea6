"""Fuzzy ARTMAP and SFAM, against answers from an independent simulation of their equations."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from artsim.core.errors import InputError
from artsim.sim.classics import spirals
from artsim.sim.training import compute
from tests.models.teaching import answers, circle, events, iris, labelled, result, teach
from tests.sim.support import searches, set_up, top_down

BOTH = pytest.mark.parametrize("model", ["sfam", "fuzzy-artmap"])
POINTS = [(0.2, 0.2), (0.6, 0.5), (0.9, 0.8), (0.5, 0.4), (0.55, 0.45), (0.7, 0.9)]


@BOTH
def test_the_worked_example(model):
    run = teach(model, POINTS, "AABBBB")
    assert events(run) == [
        "new 1",
        "resonate 1",
        "wrong-class 1, new 2",
        "wrong-class 1, reset 2, new 3",
        "wrong-class 1, resonate 3",
        "resonate 2",
    ]
    fifth = searches(run)[4]
    assert_allclose(fifth.T, [0.9992, 0.6497, 0.9495, 0.4999], atol=5e-5)
    assert_allclose(fifth.M[:3], [0.65, 0.65, 0.95])
    assert fifth.vigilance_after(1) == pytest.approx(0.65 + 1e-10, abs=1e-13)
    assert_allclose(
        top_down(run.network), [(0.2, 0.2, 0.4, 0.5), (0.7, 0.8, 0.1, 0.1), (0.5, 0.4, 0.45, 0.55)]
    )
    assert answers(run, [(0.3, 0.3), (0.52, 0.42)]) == "AB"


@pytest.mark.parametrize(("model", "count"), [("sfam", 1), ("fuzzy-artmap", 2)])
def test_they_differ_where_the_uncommitted_node_wins(model, count):
    assert teach(model, [(0.1, 0.1), (0.9, 0.8)], "AA").network.count == count


@given(st.integers(0, 999), st.floats(0.51, 1))
def test_they_agree_above_a_vigilance_of_a_half(seed, rho):
    rng = np.random.default_rng(seed)
    rows, labels = rng.random((15, 3)), rng.integers(4, size=15)
    simple, full = (teach(model, rows, labels, rho=rho).network for model in ("sfam", "fuzzy-artmap"))
    assert_array_equal(simple.weights, full.weights)
    assert_array_equal(simple.answers(), full.answers())


@BOTH
@pytest.mark.parametrize(
    ("problem", "rho", "expected"),
    [(iris, 0, (0.96, 7)), (iris, 0.75, (0.96, 12)), (circle, 0, (0.923, 23)), (circle, 0.75, (0.953, 37))],
)
def test_reference_scores(model, problem, rho, expected):
    assert result(model, problem(0), rho=rho) == expected


@pytest.mark.parametrize(
    ("count", "accuracy", "categories"), [(100, 0.886, 12), (1000, 0.925, 21), (10_000, 0.967, 50)]
)
def test_the_published_circle_in_the_square(count, accuracy, categories):
    ours = np.mean([result("fuzzy-artmap", circle(seed, count)) for seed in range(10)], axis=0)
    assert ours[0] == pytest.approx(accuracy, abs=0.03)
    assert ours[1] == pytest.approx(categories, rel=0.4)


@pytest.mark.parametrize(("rho", "counts", "dense"), [(0, [13, 16, 21, 24, 25], 0.853), (0.95, [78], 0.99)])
def test_two_spirals(rho, counts, dense):
    run = compute(set_up("fuzzy-artmap", spirals(), len(counts), rho=rho))
    assert [run.network_after(start).count for start in run.epoch_starts[1:]] == counts
    for data, accuracy in (spirals(), 1), (spirals(0.25), dense):
        assert np.mean(run.network.predict(data.values) == data.classes) == pytest.approx(accuracy, abs=5e-4)


@BOTH
def test_slow_learning_commits_fast_and_makes_one_epoch(model):
    run = teach(model, [[0.2], [0.4]], "AA", epochs=None, beta=0.5)
    assert run.epochs == 1
    assert_allclose(top_down(run.network), [[0.2, 0.7]])


def test_the_continuous_example():
    run = teach("fuzzy-artmap", [[0.1], [0.2], [0.8], [0.5], [0.6]], [0.1, 0.2, 0.9, 0.8, 0.3], rho_b=0.85)
    network = run.network
    assert_allclose(network.node_intervals(), [(0.1, 0.2), (0.8, 0.9), (0.3, 0.3)])
    assert_allclose(top_down(network), [(0.1, 0.8), (0.5, 0.2), (0.6, 0.4)])
    assert network.links.tolist() == [0, 1, 2]
    assert events(run)[-1].startswith("wrong-class 2")
    assert_allclose(network.predict(np.array([[0.15], [0.7], [0.6]])), [0.15, 0.85, 0.3])
    assert_allclose(run.network_after(3).node_intervals(), [(0.1, 0.2), (0.9, 0.9)])


@pytest.mark.parametrize(
    ("rho_b", "counts", "rms"),
    [(0.8, (42, 8), 0.0594), (0.9, (76, 14), 0.0294), (None, (140, 30), 0.0136), (0.99, (393, 109), 0.0047)],
)
def test_the_function_fit(rho_b, counts, rms):
    x, even = np.random.default_rng(0).random(1000), np.linspace(0, 1, 1001)
    network = teach("fuzzy-artmap", x[:, None], np.sin(2 * np.pi * x) ** 2, rho_b=rho_b).network
    errors = network.predict(even[:, None]) - np.sin(2 * np.pi * even) ** 2
    assert (network.count, network.artb.count) == counts
    assert np.sqrt(np.mean(errors**2)) == pytest.approx(rms, abs=5e-5)


def test_a_continuous_answer_is_in_the_targets_units():
    run = teach("fuzzy-artmap", [[0.1], [0.9]], [-20.5, 300], rho=0.9, prediction="cautious")
    assert_allclose(run.network.predict(np.array([[0.1], [0.5], [0.9]])), [-20.5, np.nan, 300])


@pytest.mark.parametrize(
    ("labels", "target", "continuous"),
    [
        ([1, 2.5], "auto", True),
        ([1.0, 2.0], "auto", False),
        (["0.5", "big"], "auto", False),
        ([1, 2], "continuous", True),
        ([1, 2.5], "classes", False),
    ],
)
def test_what_is_a_continuous_target(labels, target, continuous):
    experiment = set_up("fuzzy-artmap", labelled([[0.1], [0.9]], labels), target=target)
    assert compute(experiment).network.outputs.is_continuous == continuous


def test_text_cannot_be_a_continuous_target():
    with pytest.raises(InputError, match="all numbers"):
        teach("fuzzy-artmap", [[0.1], [0.9]], "AB", target="continuous")
