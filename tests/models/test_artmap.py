"""ARTMAP and its thermometer code."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from artsim.core.choosing import BLANK, OUT_OF_RANGE
from artsim.core.display import display_of
from artsim.core.errors import InputError
from tests.models.teaching import answers, circle, events, iris, result, teach
from tests.sim.support import bits, searches, set_up, templates

SEEDS = st.integers(0, 9999)


def test_the_worked_example():
    run = teach("artmap", bits("1100 1010 0011 1110 0111"), "AABBB")
    assert events(run) == [
        "new 1",
        "resonate 1",
        "wrong-class 1, new 2",
        "wrong-class 1, reset 2, new 3",
        "resonate 2",
    ]
    assert_allclose(searches(run)[4].T[:3], [0, 0.7498, 0.4999], atol=5e-5)
    assert_allclose(searches(run)[4].M[:3], [0, 0.75, 0.5])
    assert templates(run.network) == "10000001 00111000 11100001"
    assert run.network.answers().tolist() == [0, 1, 1]


@pytest.mark.parametrize(("problem", "expected"), [(iris, (0.96, 7)), (circle, (0.9425, 29))])
def test_reference_scores(problem, expected):
    assert result("artmap", problem(0)) == expected


def test_the_thermometer_rounds_to_the_nearest_level():
    run = teach("artmap", [(0.15, 0.349)], "A", levels=10, complement=False)
    assert templates(run.network) == "1100000000" + "1110000000"


@given(SEEDS, st.sampled_from([1, 2, 8, 64]))
def test_it_is_sfam_on_the_rounded_values(seed, levels):
    rng = np.random.default_rng(seed)
    rows, labels = rng.random((20, 2)), rng.integers(3, size=20)
    rounded = np.floor(rows * levels + 0.5) / levels
    assert events(teach("artmap", rows, labels, levels=levels)) == events(
        teach("sfam", rounded, labels, alpha=0.001 / levels)
    )


def test_a_box_covers_the_cells_of_its_members():
    network = teach("artmap", [(0.26, 0.02), (0.7, 0.45)], "AA", levels=4).network
    (box,) = display_of(network.model).outlines(network.weights, (0, 1)).polygons
    assert_allclose([box.min(axis=0), box.max(axis=0)], [(0.125, 0), (0.875, 0.625)])


def is_inside(point, polygon):
    (x0, y0), (x1, y1) = polygon.T, np.roll(polygon, 1, axis=0).T
    return bool(np.count_nonzero((x0 == x1) & (x0 > point[0]) & ((y0 > point[1]) != (y1 > point[1]))) % 2)


@given(SEEDS, st.integers(1, 3), st.integers(1, 9), st.booleans(), st.sampled_from([0, 0.3, 0.5, 0.75, 1]))
def test_the_acceptance_region_holds_exactly_the_points_that_pass(seed, features, levels, complement, rho):
    rng, axes = np.random.default_rng(seed), (features - 1, 0)[:features]
    members = rng.uniform(0.5, 0.9, (2, features))
    network = teach("artmap", members, "AA", levels=levels, complement=complement).network
    for point in rng.random((12, features)):
        if len(matches := network.explain(point, may_commit=False).M):
            polygon = display_of(network.model).acceptance(network.weights, point, axes, rho)
            assert is_inside([*point[list(axes)], 0.5], polygon) == (matches[0] >= rho - 1e-12)


def test_a_point_beyond_the_thermometer_is_not_learned_and_only_a_forced_answer_takes_it():
    forced, cautious = (teach("artmap", [[0.1], [1]], "AB", prediction=p) for p in ("forced", "cautious"))
    assert answers(forced, [[-3], [1.01], [4]]) == "ABB"
    assert answers(cautious, [[-3], [1.01], [4]]) == "?B?"
    assert forced.network.explain(np.array([4.0]), label=1).winner == OUT_OF_RANGE


def test_a_blank_row_is_skipped_only_without_complement_coding():
    assert_array_equal(teach("artmap", bits("00 10"), "AB").labels, [0, 1])
    assert_array_equal(teach("artmap", bits("00 10"), "AB", complement=False).labels, [BLANK, 0])


def test_too_many_bits_are_refused():
    with pytest.raises(InputError, match="levels can be at most 131 "):
        set_up("artmap", np.zeros((1, 4000)), levels=256)
