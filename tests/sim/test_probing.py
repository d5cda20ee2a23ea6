"""Probing and classifying learn nothing."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from artsim.core.choosing import BLANK, NO_WINNER
from artsim.sim import navigation
from artsim.sim.training import compute
from tests.sim.strategies import cases
from tests.sim.support import SLIDES, art1, bits, end_of, frame_of, told, trace, walk


def probe(frame, pattern):
    return navigation.probe(frame, bits(pattern)[0])


@given(cases, st.integers(-1, 10), st.integers(0, 8))
def test_a_probe_changes_nothing_and_returns_to_where_it_interrupted(case, index, step):
    frame = navigation.frame_at(compute(case.experiment(epochs=1)), index, step)
    before = frame.network.weights.tolist(), frame.labels.tolist()

    shown = list(walk(navigation.probe(frame, frame.data.values[-1][::-1])))
    for probing in shown:
        assert (probing.network.weights.tolist(), probing.labels.tolist()) == before
        assert probing.phase != "learn"
        assert told(probing)
    assert navigation.next_phase(shown[-1]) is frame
    assert navigation.previous_phase(shown[0]) is frame


@given(cases)
def test_classifying_changes_no_weight(case):
    network = compute(case.experiment(epochs=1)).network
    before = network.weights.copy()
    network.classify(np.array(case.rows)[:, ::-1])
    np.testing.assert_array_equal(network.weights, before)


def test_classifying_tells_no_fit_from_blank():
    assert art1(SLIDES).network.classify(bits("0001110 1111111 0000000")).tolist() == [1, NO_WINNER, BLANK]


def test_a_probe_that_fits_names_its_category():
    assert "belongs to category 1" in told(navigation.next_pattern(probe(end_of(art1(SLIDES)), "1100000")))


def test_a_probe_that_fits_nothing_names_a_vigilance_that_would_pass_it():
    last = navigation.next_pattern(probe(end_of(art1(SLIDES)), "1111111"))
    assert trace(last.presentation.search) == "3>1>2>0"
    assert "category 3 at 0.571; it would pass at ρ ≤ 0.571" in told(last)


def test_an_untrained_network_fits_no_probe():
    assert "No category fits" in told(
        navigation.next_pattern(probe(navigation.frame_at(art1(SLIDES), -1), "1100001"))
    )


def test_a_second_probe_replaces_the_first():
    frame = frame_of(art1(SLIDES), 4, "reset")
    assert navigation.previous_phase(probe(probe(frame, "1100000"), "0000011")) is frame
