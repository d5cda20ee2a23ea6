"""An extra input is presented once, to the network as it stands."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from artsim.narration.naming import position_text
from artsim.sim import edits, navigation
from artsim.sim.dataset import Dataset
from artsim.sim.training import compute
from tests.sim.strategies import small_cases
from tests.sim.support import SLIDES, bits, end_of, frame_of, labels, set_up, templates, told

PATTERNS = {"x": "0010001", "y": "0110000", "z": "1000010"}


@pytest.fixture
def slides():
    return compute(set_up("art1", Dataset.of(bits(SLIDES), row_names="ABCDE")))


def present(frame, values, name=""):
    experiment, bookmark = edits.present_now(frame, values, name)
    return bookmark.frame_in(compute(experiment))


def present_all(frame, names):
    """Each is watched to its end before the next is presented."""
    for name in names:
        frame = navigation.next_pattern(present(frame, bits(PATTERNS[name])[0], name))
    return frame


def presented(run):
    """The inputs' names, a word per epoch."""
    experiment = run.experiment
    return " ".join("".join(map(experiment.input_name, experiment.schedule(e))) for e in range(run.epochs))


def test_at_the_start_it_comes_first(slides):
    frame = present_all(navigation.frame_at(slides, -1), "x")
    assert presented(frame.run) == "xABCDE ABCDE ABCDE"
    assert templates(frame.network) == "0010001"


def test_in_mid_search_it_comes_before_the_interrupted_pattern(slides):
    assert presented(present_all(frame_of(slides, 7, "reset"), "x").run) == "ABCDE ABxCDE ABCDE"


def test_after_learning_it_comes_next(slides):
    assert presented(present_all(frame_of(slides, 4, "learn"), "x").run) == "ABCDEx ABCDE ABCDE"


def test_at_the_end_the_run_goes_on_until_it_is_stable_again(slides):
    run = present_all(end_of(slides), "x").run
    assert (presented(run), run.stable) == ("ABCDE ABCDE ABCDEx ABCDE", True)
    assert templates(run.network) == "1100001 0001110 1001110 0010001"
    assert labels(run) == [1, 2, 3, 2, 3]
    assert end_of(run).labels[5] == 3


def test_several_in_a_row_keep_their_order(slides):
    assert presented(present_all(frame_of(slides, 1, "learn"), "xyz").run).startswith("ABxyzCDE ABCDE")


def test_one_may_be_put_before_an_earlier_one(slides):
    run = present_all(frame_of(slides, 6, "learn"), "x").run
    run = present_all(frame_of(run, 7, "match"), "y").run
    run = present_all(frame_of(run, 0, "learn"), "z").run
    assert presented(run).startswith("AzBCDE AByxCDE ABCDE")


def test_it_works_without_any_data():
    empty = compute(set_up("art1", Dataset.of(np.zeros((0, 7)), grid=(1, 7))))
    frame = present_all(navigation.frame_at(empty, -1), "xy")
    assert presented(frame.run) == "xy"
    assert templates(frame.network) == "0010001 0110000"
    assert "2 categories" in told(navigation.end(frame))


def test_it_is_not_counted_among_the_rows(slides):
    frame = present_all(frame_of(slides, 1, "learn"), "x")
    assert "an extra pattern" in position_text(frame)
    assert "pattern 3 of 5" in position_text(navigation.next_phase(frame))


def test_it_is_still_presented_when_the_network_is_stable_sooner(slides):
    experiment = present_all(end_of(slides), "x").experiment
    assert "x" in presented(compute(experiment.with_parameters({"rho": 0})))


@pytest.mark.parametrize(
    ("deleted", "expected"),
    [([0], "BxCDE BCDyE"), ([2, 3], "ABxE AByE"), ([5], "ABCDE ABCDyE"), ([0, 1, 2, 3, 4], "xy")],
)
def test_extras_keep_their_place_when_inputs_are_deleted(slides, deleted, expected):
    run = present_all(frame_of(slides, 1, "learn"), "x").run
    experiment = present_all(frame_of(run, 9, "learn"), "y").experiment
    assert presented(compute(edits.delete(experiment, np.array(deleted)))).startswith(expected)


@given(small_cases, st.lists(st.tuples(st.integers(-1, 14), st.integers(0, 9)), min_size=1, max_size=3))
def test_it_always_meets_the_network_that_was_on_show(case, stops):
    run = compute(case.experiment(epochs=2))
    for k, (index, step) in enumerate(stops):
        frame, values = navigation.frame_at(run, index, step), np.roll(case.rows[0], k + 1)
        extra = present(frame, values, f"extra {k}")
        assert (extra.phase, extra.index, extra.presentation.name) == ("present", frame.done, f"extra {k}")
        np.testing.assert_array_equal(extra.presentation.values, values)
        np.testing.assert_array_equal(extra.network.weights, frame.network.weights)
        run = extra.run
