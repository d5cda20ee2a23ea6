"""Random runs agree with the exact implementation in tests/exact.py."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from artsim.core.display import display_of
from artsim.sim.training import compute
from tests import exact
from tests.sim.strategies import art1_cases, cases, fuzzy_cases
from tests.sim.support import bottom_up, searches, top_down, untrained


def assert_close(actual, fractions):
    np.testing.assert_allclose(np.ravel(actual), np.array(fractions, float).ravel(), rtol=0, atol=1e-12)


def assert_same_search(search, trials):
    assert [(a.category, a.verdict) for a in search] == [(t.category, t.verdict) for t in trials]
    assert_close([(a.choice, a.match) for a in search], [(t.choice, t.match) for t in trials])


def assert_same_training(run, reference, history):
    assert run.epochs == len(history)
    expected = [trials for epoch in history for trials in epoch]
    for search, trials in zip(searches(run), expected, strict=True):
        assert_same_search(search, trials)
    assert run.record.resets.tolist() == [sum(t.verdict == "reset" for t in trials) for trials in expected]
    assert [j if j >= 0 else None for j in run.labels] == [exact.label(trials) for trials in history[-1]]
    assert_close(top_down(run.network), reference.weights)


@settings(max_examples=80)
@given(art1_cases())
def test_art1_until_stable(case):
    run, reference = compute(case.experiment()), case.reference()
    history, stable = reference.train(case.rows)
    assert_same_training(run, reference, history)
    assert run.stable == stable
    assert_close(bottom_up(run.network), [reference.bottom_up(t) for t in reference.weights])


@settings(max_examples=80)
@given(fuzzy_cases(betas=[1]))
def test_fast_fuzzy_art_until_stable(case):
    run, reference = compute(case.experiment()), case.reference()
    history, stable = reference.train(case.rows)
    assert_same_training(run, reference, history)
    assert run.stable == stable


@settings(max_examples=80)
@given(fuzzy_cases(betas=[0.5, 0.25, 0.7]), st.integers(1, 3))
def test_slow_fuzzy_art_for_some_epochs(case, epochs):
    run, reference = compute(case.experiment(epochs)), case.reference()
    history, _ = reference.train(case.rows, epochs)
    assert_same_training(run, reference, history)


@given(cases)
def test_classifying_unseen_rows(case):
    experiment, reference = case.experiment(), case.reference()
    rows, network = experiment.data.values, untrained(experiment)
    network.train(rows[::2])
    reference.train(case.rows[::2], epochs=1)

    assert [j if j >= 0 else None for j in network.classify(rows)] == list(map(reference.predict, case.rows))
    for row in case.rows:
        search = network.explain(np.array(row), may_commit=False)
        assert_same_search(search, reference.search(row, may_commit=False))


@given(cases)
def test_the_colour_scale_ends_at_the_largest_bottom_up_weight(case):
    network = compute(case.experiment(epochs=1)).network
    largest = bottom_up(network).max(initial=network.model.uncommitted()[1].max())
    assert display_of(network.model).largest_bottom_up(network.weights) == pytest.approx(largest)
