"""Every number that names a row is its number in the user's file."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest

from artsim.files.experiment_file import Saved, open_experiment, save
from artsim.sim.edits import shuffle
from artsim.sim.holdout import hold_out

# x tells a row's number: it is ten times that.
TABLE = "x,y,class\n10,1.5,a\n20,,a\n30,9.5,b\n40,2.5,a\n50,NA,b\n60,?,b\n70,8.5,b\n80,1.5,a\n90,9,b\n"
USED = [1, 3, 4, 7, 8, 9]


@pytest.fixture(autouse=True)
def table(artsim):
    Path("p.csv").write_text(TABLE)


def exported(artsim, arguments):
    assert artsim(f"export {arguments} -o out.csv").code == 0
    return list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))


@pytest.fixture
def held(artsim):
    """Shuffled, a third held out, and saved."""
    artsim("run p.csv --model sfam --save p.artsim")
    experiment = shuffle(open_experiment(Path("p.artsim")).experiment, np.random.default_rng(1))
    save(Saved(experiment := hold_out(experiment, 1 / 3)), Path("p.artsim"))
    return experiment


def test_the_json_numbers_rows_and_names_those_left_out(artsim):
    results = artsim("run p.csv --json --trace --epochs 1").json
    assert (results["row_numbers"], results["left_out_rows"]) == (USED, [2, 5, 6])
    assert [presentation["row"] for presentation in results["trace"]] == USED


def test_the_text_does_too(artsim):
    out = artsim("run p.csv --label none --trace --epochs 1 --rho 0 --save p.artsim").out
    assert "3 rows left out for missing values (2, 5–6)" in out
    assert list(map(int, re.findall(r"Epoch 1, row (\d+)", out))) == USED
    assert "Rows left out for missing values: 2, 5–6." in artsim("run p.artsim").out


def test_labels_and_solutions_join_with_the_file(artsim):
    assert [int(line["row"]) for line in exported(artsim, "p.csv --view labels")] == USED
    solution = exported(artsim, "p.csv --epochs 1")
    for item in ("data", "input", "label"):
        assert [int(line["row"]) for line in solution if line["item"] == item] == USED
    artsim("export p.csv --epochs 1 -o out.md")
    assert list(map(int, re.findall(r"epoch 1, point (\d+)", Path("out.md").read_text("utf-8")))) == USED


def test_numbers_survive_shuffling_holding_out_and_saving(artsim, held):
    results = artsim("run p.artsim --json --trace --epochs 1").json
    assert results["row_numbers"] == (held.data.values[:, 0] / 10).tolist()
    assert results["test_rows"] == (held.test.values[:, 0] / 10).tolist()
    assert [each["row"] for each in results["trace"]] == (held.data.values[held.order, 0] / 10).tolist()


def test_data_as_csv_has_the_held_out_rows_and_reads_back(artsim, held):
    lines = exported(artsim, "p.artsim --view data")
    assert [(int(line["row"]), float(line["x"])) for line in lines] == [(row, 10 * row) for row in USED]
    assert artsim("run out.csv --json").json["features"] == 2
    assert len(exported(artsim, "example:iris --view data")) == 150


@pytest.mark.parametrize("source", ["p.csv", "p.artsim"])
def test_the_data_file_is_replaced_only_by_force(artsim, source):
    artsim("run p.csv --save p.artsim")
    refused = artsim(f"export {source} -o p.csv")
    assert (refused.code, "--force" in refused.err, Path("p.csv").read_text()) == (1, True, TABLE)
    assert artsim(f"export {source} -o p.csv --force").code == 0
    assert Path("p.csv").read_text("utf-8-sig").startswith("part,step")


def test_saving_through_a_link_spares_the_data_file(artsim):
    Path("link.artsim").hardlink_to("p.csv")
    assert "--force" in artsim("run p.csv --save link.artsim").err
    assert artsim("run p.csv --save link.artsim --force").code == 0
