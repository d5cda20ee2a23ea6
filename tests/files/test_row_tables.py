"""The tables rows, predictions and categories."""

import csv
import io

import numpy as np
import openpyxl
import pytest

from artsim.core.errors import InputError
from artsim.files.examples import example
from artsim.files.experiment_file import Saved, open_experiment, save
from artsim.files.reading import Choices, read, read_like
from artsim.files.tables import TABLES, tab_separated, write_csv
from artsim.files.tables.rows import row_table
from artsim.models import find_model
from artsim.sim import edits, navigation
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import hold_out, hold_out_rows, with_test
from artsim.sim.ordering import shuffled
from artsim.sim.training import compute

LOG = """\
id,day,x,y,remark,kind
007,2024-01-05,0.10,1e1,"a, b",low
008,2024-01-06,0.2,12,-,low
009,2024-01-07,NA,50,"say ""no\"\"",high
010,2024-01-08,+9.0,90.00,SEPT2,high
011,2024-01-09,8.8,88,Zoë,high
"""
FILE = list(csv.reader(io.StringIO(LOG)))


def opened(tmp_path, text=LOG, name="log.csv", **choices):
    (path := tmp_path / name).write_text(text, "utf-8")
    return Experiment.of(read(path, Choices(**choices)).dataset, rho=0.8)


def at_end(experiment):
    run = compute(experiment)
    return navigation.frame_at(run, len(run))


def cells(table):
    return list(csv.reader(io.StringIO(tab_separated(table)), delimiter="\t"))


def table_of(experiment, name="rows"):
    return cells(TABLES[name](at_end(experiment)))


def column(table, title):
    return [line[table[0].index(title)] for line in table[1:]]


def test_every_cell_of_the_file_is_kept_and_a_left_out_row_has_only_a_note(tmp_path):
    table = table_of(opened(tmp_path))
    assert [line[:6] for line in table] == FILE
    assert table[0][6:] == ["category", "match", "note"]
    assert column(table, "category") == ["1", "1", "", "2", "2"]
    assert column(table, "note") == ["", "", "left out: a value is missing", "", ""]
    # A box's match is 1 less its mean side: 0.1 of 8.9 and 2 of 80, then 0.2 of 8.9 and 2 of 80.
    matches = [1 - (side / 8.9 + 2 / 80) / 2 for side in (0.1, 0.1, 0.2, 0.2)]
    assert [float(cell) for cell in column(table, "match") if cell] == pytest.approx(matches)
    assert table[3][7] == ""


@pytest.mark.parametrize("seed", range(4))
def test_each_row_keeps_its_own_category_whatever_the_order_and_the_held_out_rows(seed, tmp_path):
    rng = np.random.default_rng(seed)
    groups = rng.integers(3, size=700)
    lines = [f"n{k},{10 * group + rng.random():.3f},{group}" for k, group in enumerate(groups)]
    wide = ",".join(["0"] * 900)  # so that the file is parsed in several blocks
    header = "name,x,group," + ",".join(f"c{k}" for k in range(900))
    text = "\n".join([header, *(f"{line},{wide}" for line in lines)])
    experiment = shuffled(hold_out(opened(tmp_path, text, columns="x"), 0.3, seed), seed)
    table = table_of(experiment)
    assert [",".join(line[:3]) for line in table[1:]] == lines
    assert len(set(zip(column(table, "group"), column(table, "category"), strict=True))) == 3
    assert len(set(column(table, "category"))) == 3
    assert column(table, "note").count("held out") == 210


def test_deleted_edited_and_added_rows(tmp_path):
    experiment = edits.delete(opened(tmp_path), np.array([0]))
    experiment = edits.set_row(experiment, 0, np.array([8.9, 12]))
    experiment = edits.add_rows(experiment, np.array([[8.5, 85]]), "new")
    table = table_of(edits.tag(experiment, np.array([1]), "low"))
    assert column(table, "id") == ["007", "008", "009", "010", "011", ""]
    assert column(table, "x") == ["0.10", "8.9", "NA", "+9.0", "8.8", "8.5"]
    assert column(table, "y") == ["1e1", "12", "50", "90.00", "88", "85.0"]
    assert column(table, "kind") == ["low", "low", "high", "low", "high", "new"]
    assert column(table, "category") == ["", "1", "", "2", "2", "2"]
    assert [note[:7] for note in column(table, "note")] == ["deleted", "edited", "left ou", "", "", "added"]


def test_a_cell_keeps_its_line_break(tmp_path):
    table = table_of(opened(tmp_path, 'x,y,remark\n1,2,"two\nlines"\n3,4,b\n5,9,c\n'))
    assert [line[:3] for line in table[1:3]] == [["1", "2", "two\nlines"], ["3", "4", "b"]]


def test_a_selection_has_the_rows_numbers(tmp_path):
    table = cells(row_table(at_end(opened(tmp_path)), rows=np.array([3, 1])))
    assert [line[:6] for line in table[1:]] == [FILE[2], FILE[5]]
    assert column(table, "row") == ["2", "5"]


def test_the_files_own_category_column_survives_under_another_title(tmp_path):
    text = "x,Category,match,category (file)\n1,tea,a,p\n9,tea,b,q\n"
    table = table_of(opened(tmp_path, text, columns="x"))
    assert table[0] == [
        "x",
        "Category (file 2)",
        "match (file)",
        "category (file)",
        "category",
        "match",
        "note",
    ]
    assert table[2][:5] == ["9", "tea", "b", "q", "2"]


def test_no_cell_becomes_a_formula(tmp_path):
    text = "x,y,=remark\n-1,2,=1+1\n+3,4,@x\n5,6,-2\n7,8,-cmd\n"
    table = table_of(opened(tmp_path, text, columns="x,y"))
    assert [line[2] for line in table] == ["'=remark", "'=1+1", "'@x", "-2", "'-cmd"]
    assert column(table, "x") == ["-1", "+3", "5", "7"]


def test_a_workbooks_text_is_marked_as_text(tmp_path):
    book = openpyxl.Workbook()
    for line in (["code", "x", "y", "n"], ["007", 1.5, 2, 12], ["SEPT2", 3, 4, 13], ["b", 5, 9, 15]):
        book.active.append(line)
    book.save(path := tmp_path / "a.xlsx")
    table = table_of(Experiment.of(read(path, Choices(columns="x,y")).dataset))
    assert [line[:4] for line in table[1:3]] == [["'007", "1.5", "2", "12"], ["'SEPT2", "3", "4", "13"]]


def test_a_saved_experiment_gives_the_columns_that_it_holds(tmp_path):
    save(Saved(opened(tmp_path, columns="x,y", label="kind")), path := tmp_path / "a.artsim")
    table = table_of(open_experiment(path).experiment)
    assert table[0] == ["x", "y", "name", "class", "category", "match", "note"]
    assert column(table, "x") == ["0.1", "0.2", "", "9.0", "8.8"]
    assert column(table, "category") == ["1", "1", "", "2", "2"]


def test_rows_in_mid_run_say_that_they_have_not_been_presented():
    table = cells(TABLES["rows"](navigation.frame_at(compute(example("slides")), 1, navigation.LAST)))
    assert column(table, "category") == ["1", "2", "", "", ""]
    assert column(table, "note")[2] == "not presented yet"


def test_predictions_of_a_test_file_have_its_own_columns(tmp_path):
    (path := tmp_path / "log.csv").write_text(LOG, "utf-8")
    reading = read(path, Choices(columns="x,y", label="kind"))
    (test := tmp_path / "new.csv").write_text("y,x,where\n89,8.9,attic\n,1,hall\n11,0.15,shed\n")
    rows = read_like(test, reading.layout, reading.dataset.scale).dataset
    table = table_of(with_test(Experiment.of(reading.dataset, find_model("sfam")), rows), "predictions")
    assert table[0] == ["y", "x", "where", "category", "match", "prediction", "note"]
    assert column(table, "prediction") == ["high", "", "low"]
    assert column(table, "category") == ["2", "", "1"]


def test_a_test_row_that_fits_nowhere_has_its_best_match(tmp_path):
    experiment = hold_out_rows(opened(tmp_path, "x,y\n0,0\n0.5,0.5\n1,1\n"), np.array([1]))
    assert table_of(experiment, "predictions")[1] == ["0.5", "0.5", "", "0.5", "no category fits", "2"]


def test_alarms_can_be_joined_with_the_rows_by_their_times(tmp_path):
    lines = [f"2026-03-01 04:{minute:02}:00,{9 if minute == 7 else 1},{minute % 2}" for minute in range(10)]
    experiment = opened(tmp_path, "\n".join(["time,x,y", *lines]), columns="x")
    save(Saved(experiment), path := tmp_path / "a.artsim")
    for each, title in ((experiment, "time"), (open_experiment(path).experiment, "name")):
        assert column(table_of(each, "matches"), "name") == ["2026-03-01 04:07:00"]
        assert column(table_of(each), title)[7] == "2026-03-01 04:07:00"


def test_predictions_need_test_rows():
    with pytest.raises(InputError, match="no test rows"):
        table_of(example("slides"), "predictions")


def test_categories_are_in_the_datas_units(tmp_path):
    table = table_of(opened(tmp_path), "categories")
    assert table[0][:6] == ["category", "rows", "x low", "x high", "y low", "y high"]
    assert [list(map(float, line[:6])) for line in table[1:]] == [
        [1, 2, 0.1, 0.2, 10, 12],
        [2, 2, 8.8, 9, 88, 90],
    ]
    assert column(table, "commonest class") == ["low", "high"]


@pytest.mark.parametrize("name", ["rows", "categories", "data", "labels", "top-down"])
def test_no_data_gives_a_header_alone(name):
    experiment = example("blobs")
    assert len(table_of(edits.delete(experiment, np.arange(experiment.data.rows)), name)) == 1


def test_a_file_with_decimal_commas_gives_a_table_with_one_decimal_mark(tmp_path):
    text = "code;flow;mass\n007;2,5;1.250\n008;3,25;980\n"
    table = row_table(at_end(opened(tmp_path, text, columns="flow,mass", decimal=",")))
    write_csv(table, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[1] == "007,2.5,1250,1,1.0,"
    assert cells(table)[1] == ["007", "2,5", "1250", "1", "1,0", ""]
