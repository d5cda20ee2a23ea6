"""The suggestion, orders, held-out rows, given weights, noise and reports."""

import csv
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture
def groups(artsim):
    """Three groups of thirty points, mixed."""
    rng = np.random.default_rng(0)
    groups = rng.permutation(90) % 3
    points = np.array([[0, 0], [10, 0], [5, 9]])[groups] + rng.normal(0, 0.4, (90, 2))
    lines = (f"{x:.3f},{y:.3f},{'abc'[group]}" for (x, y), group in zip(points, groups, strict=True))
    Path("points.csv").write_text("\n".join(["x,y,kind", *lines]))
    return groups.tolist()


def table(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def test_auto_finds_the_groups_and_gives_its_number(artsim, groups):
    found = artsim("run points.csv --rho auto --order nearest --json").json
    assert len(set(zip(found["labels"], groups, strict=True))) == found["categories"] == 3
    assert artsim(f"run points.csv --rho {found['parameters']['rho']} --order nearest --json").json == found


def test_the_orders(artsim):
    Path("line.csv").write_text("x,y\n4,0\n0,0\n5,0\n20,1\n")

    def order(options):
        return [
            each["row"] for each in artsim(f"run line.csv --epochs 1 --trace --json {options}").json["trace"]
        ]

    assert order("") == order("--order file") == [1, 2, 3, 4]
    assert order("--order nearest") == [4, 3, 1, 2]
    assert order("--order shuffle --seed 3") == order("--order shuffle --seed 3") != order("--order shuffle")


def test_held_out_rows_are_the_same_in_the_json_and_in_the_tables(artsim, groups):
    options = "points.csv --model sfam --hold-out 0.3 --seed 2 --order shuffle"
    found = artsim(f"run {options} --json").json
    assert (found["rows"], len(found["test_rows"]), found["accuracy"]) == (63, 27, 1)
    artsim(f"export {options} -o p.csv --view predictions")
    assert [(int(row["row"]), row["prediction"]) for row in table("p.csv")] == [
        (number, "abc"[groups[number - 1]]) for number in found["test_rows"]
    ]
    artsim(f"export {options} -o r.csv --view rows")
    assert [int(table("r.csv")[number - 1]["category"]) for number in found["row_numbers"]] == found["labels"]


def test_a_test_file_is_exported_and_never_replaced(artsim, groups):
    Path("new.csv").write_text("x,y\n10,0\n")
    command = "export points.csv --model sfam --test new.csv --view predictions -o"
    assert "being read" in artsim(f"{command} new.csv").err
    artsim(f"{command} p.csv")
    assert table("p.csv")[0]["prediction"] == "b"


def test_clusters_come_only_from_a_model_that_joins(artsim, groups):
    found = artsim("run points.csv --model dual-vigilance --rho 0.98 --set rho_low=0.8 --json").json
    assert len(set(zip(found["clusters"], groups, strict=True))) == 3 < found["categories"]
    assert "clusters" not in artsim("run points.csv --json").json


@pytest.mark.parametrize("model", ["fuzzy-art", "sfam", "dual-vigilance"])
def test_exported_weights_can_be_given_again(model, artsim, groups):
    first = artsim(f"run points.csv --model {model} --json").json
    artsim(f"export points.csv --model {model} --view top-down -o w.csv")
    again = artsim(f"run points.csv --model {model} --top-down w.csv --json").json
    assert again["epochs"] == 1
    assert all(again.get(name) == first.get(name) for name in ("top_down", "category_classes", "clusters"))


def test_given_bottom_up_weights_decide_the_winner_and_strict_resets_a_tie(artsim):
    Path("x.txt").write_text("1100\n")
    Path("t.txt").write_text("1 0 0 0\n1 1 1 1\n")
    Path("b.txt").write_text("0.67 0 0 0\n0.2 0.2 0.2 0.2\n")
    command = "run x.txt --rho 0.5 --epochs 1 --top-down t.txt --bottom-up b.txt --json"
    assert artsim(command).json["labels"] == [1]
    assert artsim(f"{command} --set strict=true").json["labels"] == [2]


def test_noise(artsim):
    command = "run example:letters --noise 0,5,25 --repeats 4"
    noise = artsim(f"{command} --json").json["noise"]
    assert [level["percent"] for level in noise] == [0, 5, 25]
    assert 1 == noise[0]["accuracy"] > noise[1]["accuracy"] > noise[2]["accuracy"]
    assert artsim(f"{command} --seed 1 --json").json["noise"] != noise
    assert "With 0% of the pixels flipped: 100.00% recognised" in artsim(command).out


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize(
    ("options", "names", "mark"),
    [
        ("-o e.html", ["e.html"], b"<html"),
        ("-o e.pdf --view solution", ["e.pdf"], b"%PDF"),
        ("-o e.pdf --exercise", ["e-answers.pdf", "e.pdf"], b"%PDF"),
        ("-o e.html --exercise --variants 2 --seed 4", ["e-answers.html", "e.html"], b"version 2"),
        ("-o e.csv --view solution", ["e.csv"], b"reset"),
    ],
)
def test_reports(options, names, mark, artsim):
    assert artsim(f"export example:slides {options}").code == 0
    assert sorted(path.name for path in Path().iterdir()) == names
    assert all(mark in Path(name).read_bytes() for name in names)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("run example:blobs --order random", "'file', 'shuffle', 'nearest'"),
        ("run example:blobs --seed -1", "--seed"),
        ("run example:blobs --hold-out 30", "from 0 to below 1"),
        ("run example:blobs --hold-out nan", "from 0 to below 1"),
        ("run example:blobs --hold-out 0.3 --test a.csv", "Give only one"),
        ("run example:blobs --noise 5", "needs patterns"),
        ("run example:letters --noise five", "such as 5,10,25"),
        ("run example:letters --noise 101", "from 0 to 100"),
        ("run example:letters --repeats 5", "needs --noise"),
        ("run example:slides --top-down none.txt", "none.txt"),
        ("export example:slides -o a.csv --view predictions", "no test rows"),
        ("export example:slides -o a.png --view solution", "is for the worked solution"),
        ("export example:slides -o a.png --variants 3", "is for the worked solution"),
        ("export example:slides -o a.html --view circuit", "--view is not for a report"),
    ],
)
def test_a_mistake_gets_a_message(command, message, artsim):
    outcome = artsim(command)
    assert outcome.code == 1
    assert message in outcome.err
    assert not list(Path().iterdir())


def test_the_help_lists_every_panel_and_table(artsim):
    shown = " ".join(artsim("export --help").out.split())
    assert all(name in shown for name in ("neurons", "matches", "predictions"))
