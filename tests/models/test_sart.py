"""Simplified ART."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from artsim.core.choosing import BLANK, NO_WINNER, OUT_OF_RANGE
from artsim.core.errors import InputError
from artsim.narration.phrases import match_words
from artsim.sim.presentation import Presentation
from artsim.sim.training import compute
from tests.sim.support import frame_of, labels, searches, set_up, top_down, traces, untrained

POINTS = [(0.8, 0.6), (0.6, 0.8), (0.4, 0.3), (0.9, 0.1), (0.3, 0.3)]
FUZZY = {"similarity": "fuzzy"}
points = st.tuples(*[st.integers(1, 9).map(lambda tenths: tenths / 10)] * 3)


def sart(rows, epochs=1, **parameters):
    return compute(set_up("sart", rows, epochs, **parameters))


@pytest.mark.parametrize(
    ("parameters", "best"),
    [({}, [0.9097, 0.4823, 0.7183, 0.8102]), (FUZZY | {"rho": 0.7}, [0.7347, 0.5, 0.4571, 0.8571])],
)
def test_worked_example(parameters, best):
    run = sart(POINTS, **parameters)
    assert traces(run) == ["1 1 1>2 1>3 2"]
    assert [search[0].match for search in searches(run)[1:]] == pytest.approx(best, abs=0.00005)
    assert top_down(run.network) == pytest.approx(np.array([(0.7, 0.7), (0.35, 0.3), (0.9, 0.1)]))


@pytest.mark.parametrize("parameters", [{}, FUZZY, FUZZY | {"complement": True}])
@given(a=points, b=points)
def test_the_similarity_is_symmetric_and_1_only_for_equals(parameters, a, b):
    run = sart([a, b], rho=1, **parameters)
    V = searches(run)[1].M[0]
    assert V == pytest.approx(searches(sart([b, a], **parameters))[1].M[0])
    assert labels(run) == [1, 1 if a == b else 2]
    shown = match_words(frame_of(run, 1, "match")).ratio
    assert np.prod([float(factor) for factor in shown.split("×")]) == pytest.approx(V, abs=0.001)


def test_an_input_equal_to_the_mean_counts_when_stepping_back_too():
    run = sart([(0.5, 0.5), (0.5, 0.5), (0.56, 0.56), (0.1, 0.9)])
    assert top_down(Presentation.of(run, 3).before)[0] == pytest.approx((0.52, 0.52))


def test_a_run_is_stable_when_its_labels_repeat():
    run = sart(POINTS, epochs=None)
    assert (run.stable, run.epochs) == (True, 2)


def test_vdm_takes_negative_values_and_a_mean_of_0_matches_nothing():
    network = untrained(set_up("sart", POINTS, rho=1e-13))
    assert network.train(np.array([(0.5, 0.0), (-0.5, 0.0)])).winners.tolist() == [0, 0]
    assert network.explain(np.array([0.3, 0.3])).M[0] == 0


@pytest.mark.parametrize(
    ("parameters", "answers"),
    [
        ({}, [BLANK, NO_WINNER]),
        (FUZZY, [BLANK, OUT_OF_RANGE]),
        (FUZZY | {"complement": True}, [NO_WINNER, NO_WINNER]),
    ],
)
def test_the_origin_and_a_far_point(parameters, answers):
    network = sart(POINTS, **parameters).network
    assert network.classify(np.array([(0.0, 0.0), (9.0, 9.0)])).tolist() == answers


@pytest.mark.parametrize(
    ("given", "cause"), [({"rho": 0}, "greater than 0"), ({"complement": True}, "similarity fuzzy")]
)
def test_an_illegal_value_is_refused_with_its_reason(given, cause):
    with pytest.raises(InputError, match=cause):
        set_up("sart", POINTS, **given)


def test_leaving_the_fuzzy_similarity_ends_complement_coding():
    model = set_up("sart", POINTS, complement=True, **FUZZY).model
    assert model.changed({"similarity": "vdm"}).components == 2
