"""Inputs on which ART programs tend to go wrong."""

import numpy as np
import pytest
from hypothesis import given

from artsim.core.choosing import BLANK, NO_WINNER, OUT_OF_RANGE
from artsim.narration.phrases import match_words
from artsim.sim import edits, navigation
from artsim.sim.training import compute
from tests.sim.strategies import art1_cases, cases, fuzzy_cases
from tests.sim.support import (
    SLIDES,
    art1,
    bits,
    end_of,
    frame_of,
    fuzzy,
    labels,
    templates,
    told,
    top_down,
    traces,
)


@pytest.mark.parametrize("rho", [0.7, 7 * 0.1, "0,7"])
def test_seven_pixels_in_ten_resonate_at_seven_tenths(rho):
    run = art1("1111111000 1111111111", rho=rho)
    assert labels(run) == [1, 1]
    assert "at 0.70, equal to vigilance 0.70" in told(frame_of(run, 1, "resonate"))
    assert match_words(frame_of(run, 1, "match")).demand.full == "needs 7 pixels, has 7"


def test_a_decimal_match_equal_to_vigilance_resonates():
    run = fuzzy([(0.1, 0.1), (0.3, 0.3)], rho=0.8)
    assert labels(run) == [1, 1]
    assert "at 0.80, equal to vigilance 0.80" in told(frame_of(run, 1, "resonate"))


def test_a_match_just_below_vigilance_shows_the_digits_that_differ():
    run = fuzzy([[0], [0.3004]], rho=0.7)
    assert "0.6996, is below vigilance 0.70" in told(frame_of(run, 1, "reset"))


def test_an_art1_tie_goes_to_the_lower_number():
    # The last pattern gives 1/1.5 and 3/4.5.
    for first_two in ("100000 011110", "011110 100000"):
        run = art1(f"{first_two} 111100", rho=0.25, uncommitted="compete", epochs=1)
        assert traces(run) == ["1 2 1"]
        assert "Category 1 ties with category 2" in told(frame_of(run, 2, "choose"))


@pytest.mark.parametrize("ends", [(0.1, 0.7), (0.7, 0.1)])
def test_a_point_midway_between_two_categories_goes_to_the_lower_number(ends):
    assert labels(fuzzy([[ends[0]], [ends[1]], [0.4]], rho=0.7, epochs=1)) == [1, 2, 1]


def test_choice_is_relative_to_the_size_of_the_weights():
    run = fuzzy([(0, 0), (0.4, 0.4), (0.7, 0.7)], rho=0.5)
    assert labels(run) == [1, 1, 2]
    assert run.network.classify(np.array([(0.45, 0.45)])).tolist() == [0]


@given(art1_cases() | fuzzy_cases(betas=[1]))
def test_vigilance_one_gives_each_distinct_input_its_own_category(case):
    run = compute(case.experiment().with_parameters({"rho": 1, "max_categories": None, "strict": False}))
    coded = [run.experiment.model.f0(row).tolist() for row in run.experiment.data.values]
    assert run.stable
    assert run.network.count == len({tuple(I) for I in coded if any(I)})
    for I, j in zip(coded, run.labels, strict=True):
        assert top_down(run.network)[j].tolist() == I if any(I) else j == BLANK


@given(cases)
def test_vigilance_zero_gives_one_category_when_the_uncommitted_node_waits(case):
    run = compute(case.experiment(epochs=2).with_parameters({"rho": 0, "uncommitted": "last"}))
    assert set(run.labels) <= {0, BLANK}


def test_at_vigilance_zero_a_disjoint_pattern_empties_the_template():
    run = art1("1100 0011", rho=0)
    assert (templates(run.network), labels(run), run.stable) == ("0000", [1, 1], True)
    assert "is now empty" in told(frame_of(run, 1, "learn"))


@pytest.mark.parametrize("rho", [0, 0.7, 1])
def test_a_blank_pattern_is_skipped_with_a_reason(rho):
    run = art1("000 110 000", rho=rho)
    assert (templates(run.network), labels(run)) == ("110", [None, 1, None])
    assert "has no pixels on" in told(navigation.frame_at(run, 2, navigation.LAST))


def test_the_origin_is_blank_only_without_complement_coding():
    points = [(0, 0), (0.9, 0.9)]
    assert labels(fuzzy(points)) == [1, 2]
    assert labels(fuzzy(points, complement=False)) == [None, 1]


def test_a_full_network_leaves_the_row_unlearned_and_goes_on():
    run = art1("1100 0011 1000", max_categories=1, epochs=1)
    assert traces(run) == ["1 1>0 1"]
    assert templates(run.network_after(2)) == "1100"
    assert "Network full" in told(frame_of(run, 1, "no fit"))
    assert "1 pattern got none" in told(end_of(run))


def test_a_point_beyond_the_trained_range_is_judged_by_its_true_distance():
    network = fuzzy([(10, 10), (20, 20)], rho=0.9).network
    assert network.classify(np.array([(21, 20), (23, 20), (-1e6, 10)])).tolist() == [1, NO_WINNER, NO_WINNER]
    assert network.explain(np.array([23, 20])).M[1] == pytest.approx(0.85)


def test_a_point_beyond_the_trained_range_is_learned_where_it_lies():
    experiment = fuzzy([(10, 10), (20, 20)], rho=0.9).experiment
    run = compute(edits.add_rows(experiment, np.array([(40, 0)])))
    assert (labels(run), run.stable) == ([1, 2, 3], True)
    assert top_down(run.network)[2].tolist() == [3, -1, -2, 2]


def test_without_complement_coding_such_a_point_is_out_of_range():
    run = fuzzy([(10, 20), (20, 10)], complement=False)
    assert run.network.classify(np.array([(21, 10), (9, 10)])).tolist() == [OUT_OF_RANGE] * 2
    assert "outside the data's range" in told(navigation.probe(end_of(run), np.array([21, 10])))


@pytest.mark.parametrize(
    ("points", "weights"),
    [([(7, 3), (7, 9)], [[0.5, 0, 0.5, 1], [0.5, 1, 0.5, 0]]), ([(7, 3)], [[0.5, 0.5, 0.5, 0.5]])],
    ids=["a constant column", "one row"],
)
def test_a_feature_that_never_varies_lies_in_the_middle(points, weights):
    assert top_down(fuzzy(points).network).tolist() == weights


def test_a_change_of_vigilance_takes_effect_and_leaves_the_old_run_alone():
    before = art1(SLIDES)
    after = compute(before.experiment.with_parameters({"rho": 0.6}))
    assert traces(after)[0] == "1 1>2 2 2 2"
    assert traces(before)[0] == "1 1>2 2 2 2>1>3"


def test_going_back_to_the_start_forgets_everything():
    start = navigation.start(end_of(art1(SLIDES)))
    assert start.network.count == 0
    assert start.network.classify(bits(SLIDES)).tolist() == [NO_WINNER] * 5


def test_clearing_the_data_forgets_everything():
    cleared = edits.delete(art1(SLIDES).experiment, np.arange(5))
    assert compute(cleared).network.count == 0
    assert templates(compute(edits.add_rows(cleared, bits("0001110"))).network) == "0001110"
