"""Files that format 1 wrote, with the results that it gave."""

from pathlib import Path

import pytest
from sklearn.datasets import load_breast_cancer

from artsim.files.experiment_file import open_experiment, save
from artsim.files.lessons import open_lesson
from artsim.models import find_model
from artsim.sim.holdout import hold_out
from artsim.sim.training import compute


def opened(name):
    return open_experiment(Path(__file__).parent / "formats" / f"version-1-{name}.artsim")


@pytest.mark.parametrize(
    ("name", "labels", "low", "high"),
    [
        ("directions", [0, 1, 1, 2], [1, 1], [8, 8]),
        ("grey", [0, 1, 1], [-0.5, 4, 0, 1.5], [0.5, 8, 16, 2.5]),
    ],
)
def test_the_run_is_the_one_that_was_saved_also_after_saving_again(name, labels, low, high, tmp_path):
    save(opened(name), tmp_path / "again.artsim")
    for experiment, _, _ in opened(name), open_experiment(tmp_path / "again.artsim"):
        assert compute(experiment).labels.tolist() == labels
        assert (experiment.scale.low.tolist(), experiment.scale.high.tolist()) == (low, high)


def test_a_later_change_to_a_model_of_directions_keeps_the_origin():
    experiment = opened("boxes").experiment  # (2, 1), (4, 2), (8, 4) and (1, 8)
    assert experiment.scale.low.tolist() == [1, 1]
    assert compute(experiment.with_model(find_model("art2a"))).labels.tolist() == [0, 0, 0, 1]


def test_rows_that_were_held_out_get_their_numbers_back():
    experiment = opened("held-out").experiment
    in_file = [[1, 1], [9, 9], [2, 1], [8, 9], [1, 2], [9, 8]]
    for rows in experiment.data, experiment.test:
        assert [in_file[number - 1] for number in rows.row_numbers] == rows.values.tolist()
    whole = hold_out(experiment, 0).data
    assert (whole.row_numbers.tolist(), whole.is_loaded) == ([1, 2, 3, 4, 5, 6], True)


@pytest.mark.parametrize(
    ("version", "low", "has_all_rows"), [(1, [4.3, 2, 1, 0.1], True), (2, [0] * 4, False)]
)
def test_a_lessons_recipes_keep_the_scales_of_its_version(version, low, has_all_rows, tmp_path):
    (path := tmp_path / "x.lesson").write_text(
        f"""format = "artsim lesson"
        version = {version}
        title = "Scales"
        steps = [{{ title = "A", experiment = "cones" }}, {{ title = "B", experiment = "tumours" }}]
        [experiments]
        cones = {{ example = "iris", model = "art2a" }}
        tumours = {{ demo = "diagnosis" }}
        """
    )
    cones, tumours = (step.experiment for step in open_lesson(path).steps)
    assert cones.scale.low.tolist() == low
    assert (tumours.scale.high == load_breast_cancer().data.max(axis=0)).all() == has_all_rows
