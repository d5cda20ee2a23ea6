import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from artsim.sim import edits
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import hold_out
from artsim.sim.numbering import Numbering, listed_rows


@given(
    st.lists(st.sampled_from(["delete", "add", "shuffle", "hold", "return"]), max_size=8), st.integers(0, 99)
)
def test_a_row_keeps_its_number_through_any_edits_and_no_number_is_used_twice(steps, seed):
    rng, kept = np.random.default_rng(seed), np.array([0, 1, 3, 4, 5, 8, 9, 10, 11, 12, 13, 14])
    experiment = Experiment.of(Dataset.of(kept[:, None] + 1, numbering=Numbering.of_kept(kept, 16)))
    highest = 16  # each row's value is the number that it must have
    for step in steps:
        if step == "delete":
            experiment = edits.delete(experiment, np.array([experiment.data.rows - 1]))
        elif step == "add":
            experiment = edits.add_rows(experiment, np.array([[highest := highest + 1]]))
        elif step == "shuffle":
            experiment = edits.shuffle(experiment, rng)
        else:
            experiment = hold_out(experiment, 0.25 * (step == "hold"), seed)
        for rows in filter(None, (experiment.data, experiment.test)):
            assert rows.row_numbers.tolist() == rows.values[:, 0].tolist()
    assert experiment.data.left_out.tolist() == [3, 7, 8, 16]


def test_drawn_rows_are_counted_as_they_stand():
    experiment = edits.delete(Experiment.of(Dataset.of([[1], [2], [3]])), np.array([0]))
    assert experiment.data.row_numbers.tolist() == [1, 2]


def test_numbers_are_listed_as_ranges():
    numbers = np.array([1, 4, 5, 6, 9, 11, 12])
    assert listed_rows(numbers) == "1, 4–6, 9, 11–12"
    assert listed_rows(numbers, 2) == "1, 4–6 and 3 more"
