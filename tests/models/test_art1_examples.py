"""Worked examples in the conventions of the slides, of Fausett and of Hagan."""

import numpy as np
import pytest

from tests.sim.support import SLIDES, art1, bottom_up, labels, searches, templates, traces

FAUSETT = "1100 0001 1000 0011"
HAGAN = "010 100 110"
LETTERS = {
    name: rows.replace(" ", "")
    for name, rows in {
        "T": "11111 00100 00100 00100 00100",
        "L": "10000 10000 10000 10000 11111",
        "E": "11111 10000 11110 10000 11111",
        "F": "11111 10000 11110 10000 10000",
        "H": "10001 10001 11111 10001 10001",
        "O": "11111 10001 10001 10001 11111",
        "I": "11111 00100 00100 00100 11111",
        "X": "10001 01010 00100 01010 10001",
    }.items()
}


@pytest.mark.parametrize(
    ("preset", "first_epoch"),
    [("slides", "1 1>2 2 2 2>1>3"), ("fausett", "1 2 2 2 2>1>3"), ("hagan", "1 2 2 2 2>3")],
)
def test_presets_search_differently_but_learn_the_same_templates(preset, first_epoch):
    run = art1(SLIDES, preset=preset, epochs=4)
    assert traces(run)[0] == first_epoch
    assert templates(run.network_after(5)) == "1100001 0001110 1101110"
    assert traces(run)[1:] == ["1 2 2>3 2 3", "1 2 3 2 3", "1 2 3 2 3"]
    assert templates(run.network) == "1100001 0001110 1001110"


def test_fausetts_vectors_at_low_vigilance_leave_a_node_free():
    run = art1(FAUSETT, preset="fausett", rho=0.4, max_categories=3, epochs=1)
    assert traces(run) == ["1 2 1 2"]
    assert run.experiment.model.uncommitted()[1].tolist() == [0.2] * 4
    np.testing.assert_allclose(bottom_up(run.network_after(1)), [[2 / 3, 2 / 3, 0, 0]])
    assert templates(run.network) == "1000 0001"
    assert bottom_up(run.network).tolist() == [[1, 0, 0, 0], [0, 0, 0, 1]]


def test_fausetts_vectors_at_high_vigilance_fill_the_network():
    run = art1(FAUSETT, preset="fausett", rho=0.7, max_categories=3)
    assert traces(run) == ["1 2 1 2>3", "1>2>3>0 2 1 3"]
    assert labels(run) == [None, 2, 1, 3]
    assert templates(run.network) == "1000 0001 0011"
    np.testing.assert_allclose(bottom_up(run.network)[2], [0, 0, 2 / 3, 2 / 3])


@pytest.mark.parametrize(
    ("rho", "tried", "learned"), [(0.4, "1 2 1", "010 100"), (0.6, "1 2 1>2>3", "010 100 110")]
)
def test_hagans_three_way_tie_is_tried_in_numerical_order(rho, tried, learned):
    run = art1(HAGAN, preset="hagan", rho=rho, max_categories=3, epochs=1)
    assert searches(run)[2].T.tolist() == [1, 1, 1]
    assert traces(run) == [tried]
    assert templates(run.network) == learned


def test_eight_letters_form_seven_categories():
    run = art1(" ".join(LETTERS.values()), epochs=2)
    assert traces(run) == [
        "1 1>2 2>1>3 3 3>2>1>4 2>4>3>1>5 1>2>5 5>4>3>1>2>6",
        "1 2 3 3 4 5>2>4>3>1>6>7 5 6",
    ]
    shapes = LETTERS | {"=": "11111" + "0" * 15 + "11111"}
    assert templates(run.network).split() == [shapes[name] for name in "TLFH=XO"]


def test_a_competing_node_can_start_a_category_although_another_would_pass():
    assert traces(art1("1110 1001", rho=0.5, preset="hagan", epochs=1)) == ["1 2"]
    assert traces(art1("1110 1001", rho=0.5, preset="hagan", uncommitted="last", epochs=1)) == ["1 1"]


@pytest.mark.parametrize("alpha", [0.01, 0.5, 5, 1000])
def test_the_uncommitted_node_never_beats_an_exact_copy(alpha):
    assert traces(art1("1111 1111", alpha=alpha, uncommitted="compete", epochs=1)) == ["1 1"]
