"""Edits keep each row's name and class with it, and never refit the scale."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from artsim.sim import edits
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import InsertedInput
from artsim.sim.training import compute
from tests.sim.support import bits, set_up, templates

A, B, C = ("A", "odd", [10, 1]), ("B", "even", [20, 2]), ("C", "odd", [30, 3])
KINDS = ["add", "move", "delete", "duplicate", "rename", "set"]


def three_points():
    data = Dataset.of([A[2], B[2], C[2]], row_names="ABC", class_names=["even", "odd"], classes=[1, 0, 1])
    return set_up("fuzzy-art", data)


def listed(experiment):
    """Name, class and values, in the order of presentation."""
    data = experiment.data
    return [(data.row_name(row), data.class_name(row), data.values[row].tolist()) for row in experiment.order]


@given(st.lists(st.tuples(st.sampled_from(KINDS), st.integers(0, 9), st.integers(0, 9)), max_size=12))
def test_any_series_of_edits_acts_as_on_a_plain_list(series):
    original = experiment = three_points()
    expected = [A, B, C]
    for kind, first, second in series:
        if kind == "add" or not expected:
            experiment = edits.add_rows(experiment, np.array([(100 * first, -second)]))
            expected.append(("", "", [100 * first, -second]))
            continue
        place, other = first % len(expected), second % len(expected)
        row, (name, label, values) = int(experiment.order[place]), expected[place]
        if kind == "move":
            experiment = edits.move(experiment, row, other)
            expected.insert(other, expected.pop(place))
        elif kind == "delete":
            experiment = edits.delete(experiment, np.array([row]))
            del expected[place]
        elif kind == "duplicate":
            experiment = edits.duplicate(experiment, row)
            expected.insert(place, expected[place])
        elif kind == "rename":
            experiment = edits.rename(experiment, row, f"row {second}")
            expected[place] = (f"row {second}", label, values)
        else:
            experiment = edits.set_row(experiment, row, np.array([0.5, second]))
            expected[place] = (name, label, [0.5, second])

    assert listed(experiment) == expected
    assert experiment.data.scale.apply(np.array([20, 5])).tolist() == [0.5, 2]
    assert listed(original) == [A, B, C]


def test_shuffling_changes_only_the_order():
    orders = [listed(edits.shuffle(three_points(), np.random.default_rng(seed))) for seed in range(5)]
    assert all(sorted(order) == [A, B, C] for order in orders)
    assert any(order != [A, B, C] for order in orders)


def test_labels_stay_with_their_rows_when_the_order_changes():
    run = compute(edits.move(three_points(), row=2, place=0))
    assert run.labels.tolist() == [1, 2, 0]


def test_an_added_row_may_have_a_class():
    assert listed(edits.add_rows(three_points(), np.array([(4, 4)]), class_name="even"))[-1] == (
        "",
        "even",
        [4, 4],
    )


def test_an_edit_drops_the_examples_note():
    experiment = replace(three_points(), note="Three points in a row.")
    assert edits.rename(experiment, 0, "first").note == ""


@pytest.mark.parametrize(
    ("grid", "expected"), [((3, 4), "110001100000"), ((2, 2), "1101"), ((1, 4), "1100"), ((1, 1), "1")]
)
def test_resizing_a_grid_keeps_pixels_in_place_from_the_top_left(grid, expected):
    experiment = set_up("art1", Dataset.of(bits("110011"), grid=(2, 3)))
    resized = edits.resize_grid(
        experiment.edited(inserted_inputs=(InsertedInput(0, 0, bits("110011")[0]),)), (2, 3), grid
    )
    assert resized.data.grid == grid
    np.testing.assert_array_equal(resized.inputs, bits(f"{expected} {expected}"))
    assert templates(compute(resized).network) == expected


def test_an_empty_grid_can_be_resized():
    empty = set_up("art1", Dataset.of(np.zeros((0, 6)), grid=(2, 3)))
    assert edits.resize_grid(empty, (2, 3), (64, 64)).data.values.shape == (0, 4096)


def test_inverting_mirrors_values_in_the_datas_own_range():
    patterns, points = Dataset.of(bits("1100")), three_points().data
    assert edits.inverted(patterns, patterns.values[0]).tolist() == [0, 0, 1, 1]
    assert edits.inverted(points, np.array([15.0, 3.0])).tolist() == [25, 1]


@pytest.mark.parametrize(("pixels", "flipped"), [(1, 1), (7, 1), (100, 5)])
def test_noise_flips_one_pixel_in_twenty_and_at_least_one(pixels, flipped):
    data = Dataset.of(np.zeros((1, pixels)))
    assert edits.noisy(data, data.values[0], np.random.default_rng(0)).sum() == flipped
