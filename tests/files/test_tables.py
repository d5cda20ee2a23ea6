import csv

import numpy as np
import pytest

from artsim.core.errors import InputError
from artsim.files.cell_text import as_text
from artsim.files.examples import example
from artsim.files.pattern_text import write_patterns
from artsim.files.reading import read
from artsim.files.tables import TABLES, write_csv
from artsim.sim import edits, navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.training import compute


def written(experiment, table, path):
    run = compute(experiment)
    write_csv(TABLES[table](navigation.frame_at(run, len(run))), path)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize(
    "text",
    ["=1+1", "+a", "-a", "@x", " =x", "\tx", "007", "1e5", "3/4", "1-2", "TRUE", "SEPT2", "1.10", "'a"],
)
def test_what_a_spreadsheet_would_run_or_convert_is_marked_as_text(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "setosa", "May", "3", "-1", "2.5", "a=b", "π"])
def test_other_text_is_left_alone(text):
    assert as_text(text) == text


def test_labels_and_both_matrices(tmp_path):
    slides, path = example("slides"), tmp_path / "x.csv"
    assert written(slides, "labels", path) == [
        ["row", "category"],
        *([str(k + 1), j] for k, j in enumerate("12323")),
    ]
    assert np.array(written(slides, "top-down", path)[1], float).tolist() == [1, 1, 1, 0, 0, 0, 0, 1]
    assert float(written(slides, "bottom-up", path)[3][1]) == 1 / 4.5


def test_data_reads_back_exactly_with_its_names_and_classes(tmp_path):
    values, names = np.random.default_rng(0).normal(size=(4, 2)), ["=SUM(A1)", 'say "hi", ok', "Zoë", "007"]
    data = Dataset.of(
        values, feature_names=["@x", "y"], row_names=names, class_names=["-", "+"], classes=[0, 1, 0, 1]
    )
    assert written(Experiment.of(data), "data", tmp_path / "x.csv")[1][2:] == ["'=SUM(A1)", "'-"]
    again = read(tmp_path / "x.csv").dataset
    assert np.array_equal(again.values, values)
    assert (again.feature_names, again.row_names) == (data.feature_names, data.row_names)
    assert [again.class_name(row) for row in range(4)] == list("-+-+")


def test_drawn_patterns_read_back_in_their_order(tmp_path):
    letters = edits.move(example("letters"), 0, 11)
    write_patterns(letters, tmp_path / "x.txt")
    again = read(tmp_path / "x.txt").dataset
    assert ("".join(again.row_names), again.grid) == ("EFHOCBPILUAT", (7, 5))
    assert np.array_equal(again.values, letters.data.values[letters.order])


def test_points_cannot_be_written_as_drawings(tmp_path):
    with pytest.raises(InputError, match="Only patterns of 0 and 1"):
        write_patterns(example("blobs"), tmp_path / "points.txt")
