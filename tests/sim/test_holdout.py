"""Holding rows out, and testing on other data."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from artsim.core.errors import InputError
from artsim.files.experiment_file import Saved, open_experiment, save
from artsim.sim import edits
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import InsertedInput, VigilanceChange
from artsim.sim.holdout import held_share, hold_out, with_test
from tests.models.teaching import labelled
from tests.sim.support import set_up

SHARES, SEEDS = st.floats(0, 0.99), st.integers(0, 99)


def whole(labels="A" * 10 + "B" * 20 + "C" * 30, model="sfam"):
    data = labelled(np.arange(len(labels))[:, None] + 2, labels)
    data = replace(data, row_names=tuple(f"r{row}" for row in range(data.rows)))
    return edits.shuffle(set_up(model, data), np.random.default_rng(0))


def rows_of(data):
    return [(data.values[row, 0], data.class_name(row), data.row_name(row)) for row in range(data.rows)]


def reopened(experiment, folder):
    save(Saved(experiment), folder / "saved.artsim")
    return open_experiment(folder / "saved.artsim").experiment


@given(SEEDS)
def test_each_class_gives_its_share(seed):
    held = hold_out(whole(), 0.3, seed)
    assert np.bincount(held.test.classes).tolist() == [3, 6, 9]
    assert sorted(rows_of(held.data) + rows_of(held.test)) == rows_of(whole().data)
    assert held_share(held) == 0.3


def test_a_continuous_target_is_held_out_across_its_range():
    held = hold_out(whole(np.arange(40) + 0.5, "fuzzy-artmap"), 0.25).test
    assert set(np.diff(held.class_values[held.classes])) == {4}


@given(SHARES, SEEDS, SHARES)
def test_an_earlier_share_leaves_no_trace(first, seed, second):
    earlier = hold_out(whole(), first, seed)
    for after, expected in (
        (hold_out(earlier, 0), whole()),
        (hold_out(earlier, second), hold_out(whole(), second)),
    ):
        assert rows_of(after.data) == rows_of(expected.data)
        assert after.order.tolist() == expected.order.tolist()
        assert (after.test and rows_of(after.test)) == (expected.test and rows_of(expected.test))


def test_rows_go_back_after_edits_and_after_reopening(tmp_path):
    held = hold_out(whole(), 0.5)
    back = hold_out(reopened(held, tmp_path), 0)
    assert (rows_of(back.data), back.order.tolist()) == (rows_of(whole().data), whole().order.tolist())
    emptied = hold_out(edits.delete(held, np.arange(30)), 0)
    assert (rows_of(emptied.data), sorted(emptied.order)) == (rows_of(held.test), list(range(30)))


def test_extras_and_turns_keep_their_place_among_the_rows():
    def next_inputs(experiment):
        shown = experiment.inputs[experiment.schedule(0), 0].tolist()
        return shown[shown.index(-1) + 1], shown[experiment.vigilance_changes[0].place]

    held = hold_out(whole(), 0.5).edited(
        inserted_inputs=(InsertedInput(0, 7, np.array([-1.0])),),
        vigilance_changes=(VigilanceChange(0, 20, 0.5),),
    )
    assert next_inputs(hold_out(held, 0)) == next_inputs(held)


def test_held_out_rows_are_resized_with_the_grid():
    held = hold_out(set_up("art1", Dataset.of([[1, 0], [0, 1]], grid=(1, 2))), 0.5)
    back = hold_out(edits.resize_grid(held, (1, 2), (1, 3)), 0)
    assert back.data.values.tolist() == [[1, 0, 0], [0, 1, 0]]


def test_one_row_always_stays_and_rows_without_a_label_are_not_tested():
    data = Dataset.of([[0.1], [0.2], [0.3]], class_names="A", classes=[0, -1, 0])
    assert hold_out(set_up("sfam", data), 0.99).test.classes.tolist() == [0]
    assert hold_out(set_up("sfam", [[0.5]]), 0.9).test is None


def test_other_data_takes_the_training_classes_and_scale(tmp_path):
    tested = with_test(hold_out(whole(), 0.5), labelled([[500], [3]], ["C", "0"]))
    for experiment in tested, hold_out(reopened(tested, tmp_path), 0):
        test = experiment.test
        assert (experiment.data.rows, held_share(experiment)) == (60, 0)
        assert (test.class_names, test.classes.tolist(), test.scale.high) == (
            ("A", "B", "C", "0"),
            [2, 3],
            61,
        )
    assert with_test(tested, None).test is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hold_out(whole(), 1), "below 1"),
        (lambda: with_test(whole(), Dataset.of([[1, 2]])), "2 features"),
        (lambda: with_test(whole([0.5, 1], "fuzzy-artmap"), labelled([[1]], "A")), "must all be numbers"),
    ],
)
def test_mistakes_get_a_plain_message(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_held_out_rows_have_no_part_in_the_scale():
    rows = np.random.default_rng(0).normal(5, 1, (40, 3))
    held = hold_out(set_up("sfam", Dataset.of(rows, class_names="A", classes=[0] * 40)), 0.5)
    for experiment, seen in (held, held.data.values), (hold_out(held, 0), rows):
        assert np.array_equal(
            (experiment.scale.low, experiment.scale.high), (seen.min(axis=0), seen.max(axis=0))
        )
        assert set(experiment.data.scale.from_origin.high) == {seen.max()}
    assert held.data.values.min() > rows.min() or held.data.values.max() < rows.max()
