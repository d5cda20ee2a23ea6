import os
import signal
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from artsim.files.experiment_file import open_experiment, save
from artsim.sim import edits
from artsim.sim.experiment import VigilanceChange


def test_the_worked_example_as_json(artsim):
    result = artsim("run example:slides --json --trace").json
    expected = {"model": "art1", "rows": 5, "features": 7, "grid": None, "classes": None, "epochs": 3}
    assert result.items() >= (expected | {"stable": True, "categories": 3, "labels": [1, 2, 3, 2, 3]}).items()
    assert result["top_down"][0] == [1, 1, 0, 0, 0, 0, 1]
    assert result["bottom_up"][2] == pytest.approx(np.array([1, 0, 0, 1, 1, 1, 0]) / 4.5)
    assert result["trace"][4] == {
        "epoch": 1,
        "row": 5,
        "search": [
            {"category": 2, "choice": 3 / 3.5, "match": 0.6, "verdict": "reset"},
            {"category": 1, "choice": 2 / 3.5, "match": 0.4, "verdict": "reset"},
            {"category": 3, "choice": 0.625, "match": 1.0, "verdict": "new"},
        ],
    }


def test_a_readable_summary_and_trace(artsim):
    out = artsim("run example:slides --trace --epochs 1").out
    assert "category 2: y = 0.8571, match 0.60 < 0.70, reset" in out
    assert "Labels: 1 2 2 2 3" in out


def test_a_test_file_is_judged_on_the_training_scale(artsim):
    Path("train.csv").write_text("x,y\n0,0\n40,40\n70,70\n")
    Path("test.csv").write_text("y,x\n45,45\n500,500\n")
    outcome = artsim("run train.csv --rho 0,5 --set bounds=0,100 --test test.csv --json")
    assert (outcome.json["labels"], outcome.json["predictions"]) == ([1, 1, 2], [1, None])
    assert "3 rows, 2 features" in outcome.err


def test_a_teacher_gives_class_names_accuracy_and_wrong_class_verdicts(artsim):
    Path("train.csv").write_text("x,y,class\n.2,.2,A\n.6,.5,A\n.9,.8,B\n")
    Path("test.csv").write_text("x,y,class\n.3,.3,A\n.95,.9,A\n")
    result = artsim("run train.csv --model sfam --test test.csv --trace --json").json
    assert (result["predictions"], result["accuracy"]) == (["A", "B"], 0.5)
    assert [attempt["verdict"] for attempt in result["trace"][2]["search"]] == ["wrong-class", "new"]


def test_a_saved_experiment_gives_the_same_run_and_reads_test_files_alike(artsim):
    Path("train.csv").write_text("name,colour,size\na,red,big\nb,blue,big\nc,red,small\nd,blue,small\n")
    Path("test.csv").write_text("name,colour,size\ne,red,huge\n")
    first = artsim("run train.csv --label none --rho 0.9 --test test.csv --save kept.artsim --json").json
    assert artsim("run kept.artsim --test test.csv --json").json == first


def edit_saved(change):
    saved = open_experiment(Path("kept.artsim"))
    save(saved._replace(experiment=change(saved.experiment)), Path("kept.artsim"))


def test_classes_that_were_given_after_loading_are_scored_by_name(artsim):
    Path("train.csv").write_text("x,y,class\n.1,.1,\n.9,.9,\n.5,.5,mid\n")
    Path("test.csv").write_text("x,y,class\n.9,.9,high\n.1,.1,low\n")
    artsim("run train.csv --save kept.artsim")
    edit_saved(lambda experiment: edits.tag(edits.tag(experiment, [0], "low"), [1], "high"))
    result = artsim("run kept.artsim --model sfam --test test.csv --json").json
    assert (result["predictions"], result["accuracy"]) == (["high", "low"], 1)


def test_a_test_file_says_which_rows_and_classes_do_not_count(artsim):
    Path("train.csv").write_text("x,y,class\n.1,.1,cat\n.9,.9,dog\n")
    Path("test.csv").write_text("x,y,class\n.1,.1,cow\n,.5,dog\n.9,.9,dog\n")
    outcome = artsim("run train.csv --model sfam --test test.csv --json")
    assert (outcome.json["predictions"], outcome.json["test_rows"]) == (["cat", "dog"], [1, 3])
    assert 'the training data has no class "cow"' in outcome.err


def test_rho_holds_for_the_whole_of_a_saved_run(artsim):
    artsim("run example:slides --save kept.artsim")
    edit_saved(lambda experiment: experiment.edited(vigilance_changes=(VigilanceChange(0, 1, 1.0),)))
    assert artsim("run kept.artsim --json").json["categories"] == 5
    assert artsim("run kept.artsim --rho 0.7 --json").json["labels"] == [1, 2, 3, 2, 3]


@pytest.mark.parametrize(("row", "bounds"), [("-1,1,1,-1", "-1,1"), ("0,255,255,0", "0,255")])
def test_bounds_are_in_the_files_own_units(artsim, row, bounds):
    Path("a.csv").write_text(f"{row}\n{row}\n")
    outcome = artsim(f"run a.csv --grid 2x2 --set bounds={bounds} --json")
    assert outcome.json["top_down"] == [[0, 1, 1, 0, 1, 0, 0, 1]]
    assert "scaled by the given bounds" in outcome.err


def test_a_box_in_a_corner_is_not_printed_as_bits(artsim):
    Path("a.csv").write_text("x,y\n5,2\n7,1\n")
    assert "0 1 1 0\n" in artsim("run a.csv").out


def test_the_map_covers_0_to_1(artsim):
    result = artsim("map example:slides --json").json
    intervals = result["intervals"]
    assert (result["exact"], intervals[0]["from"], intervals[-1]["to"]) == (True, 0, 1)
    assert all(a["to"] == b["from"] for a, b in pairwise(intervals))
    for interval in intervals:
        assert (
            artsim(f"run example:slides --rho {interval['to']} --json").json["categories"]
            == interval["categories"]
        )
    assert "Widest plateaus" in artsim("map example:slides").out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run missing.csv", "missing.csv"),
        ("rnu data.csv", "No such command 'rnu'"),
        ("run example:slides --test kept.artsim", "It is a saved experiment"),
        ("run first.lesson", "It is a lesson"),
        ("run example:nothing", "no example “nothing”"),
        ("run example:slides --rho 2", "rho cannot be 2"),
        ("run example:slides --rho nan", "rho cannot be nan"),
        ("run example:slides --set beta=1", "no parameter “beta”"),
        ("run example:slides --set alpha", "NAME=VALUE"),
        ("run example:slides --model art9", "no model “art9”"),
        ("run example:slides --epochs 0", "--epochs"),
        ("run example:slides --grid 2x2", "4 cells"),
        ("run example:slides --model sfam", "learns from classes"),
        ("run example:blobs --model art1", "only 0 and 1"),
        ("run example:blobs --set bounds=1,0", "lower bound"),
        ("run example:slides --save notes.txt", "must end in .artsim"),
        ("run example:slides --save gone/x.artsim", "Cannot write"),
    ],
)
def test_a_mistake_gets_one_plain_line(artsim, line, cause):
    code, out, err = artsim(line)
    assert (code, out, len(err.splitlines())) == (1, "", 1)
    assert cause in err


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
@pytest.mark.parametrize("display", [{}, {"QT_QPA_PLATFORM": "no-such-platform"}])
def test_without_a_display_it_says_so(display):
    bare = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    result = subprocess.run(
        [sys.executable, "-m", "artsim"], env=bare | display, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert "display" in result.stderr
    assert len(result.stderr.splitlines()) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_long_run_shows_progress_and_stops_on_ctrl_c(tmp_path):
    np.save(tmp_path / "many.npy", np.random.default_rng(0).random((300_000, 8)))
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "artsim", "run", tmp_path / "many.npy", "--rho", "0.99", "--json"]
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, preexec_fn=heed) as process:
        os.close(theirs)
        seen = b""
        while b"Epoch 1:" not in seen:
            seen += os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        while b"Stopped." not in seen:
            seen += os.read(ours, 1000)
        assert (process.stdout.read(), process.wait()) == (b"", 130)
    os.close(ours)
    assert b"Traceback" not in seen


def test_a_small_run_imports_nothing_large_that_it_can_do_without():
    large = {"PySide6", "numba", "pandas", "numpy.random", "artsim.files.reading.formats.detection"}
    check = f"import sys; from artsim.cli import main; main(); assert not {large} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check, "run", "example:slides"], check=True, capture_output=True)


def test_without_a_teacher_test_rows_are_scored_by_class_also_where_their_ids_repeat(artsim):
    Path("train.csv").write_text("id,x,kind\nr1,0.1,a\nr2,0.12,a\nr3,0.9,b\nr4,0.92,b\n")
    Path("test.csv").write_text("id,x,kind\nr1,0.91,b\nr2,0.11,a\nr3,0.11,a\nr4,0.11,b\n")
    results = artsim("run train.csv --test test.csv --json").json
    assert (results["predictions"], results["accuracy"]) == ([2, 1, 1, 1], 0.75)


def test_a_refusal_does_not_advise_the_option_that_was_given(artsim):
    Path("rows.csv").write_text("1,2\n3,4\n")
    assert artsim("run rows.csv --skip 9").err.endswith("after 9 lines.")
    assert "is a lesson" in artsim("run lesson:course").err


def test_given_weights_are_matched_to_the_features_by_their_headers(artsim):
    Path("rows.csv").write_text("x,y\n0.15,0.65\n")
    Path("weights.csv").write_text("category,y,x,not y,not x\n1,0.6,0.1,0.3,0.8\n")
    assert artsim("run rows.csv --top-down weights.csv --json").json["top_down"] == [[0.1, 0.6, 0.8, 0.3]]
    assert "--force" in artsim("export rows.csv --top-down weights.csv -o weights.csv").err
