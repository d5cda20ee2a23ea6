"""artsim.run."""

import io
import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageSequence

import artsim
from artsim import SFAM, FuzzyART
from artsim.files.tables import TABLES
from artsim.gui.features.export.spec import TITLES
from artsim.models import MODELS

FISH = "id,length,mass,kind\n01,1,10,sprat\n02,2,15,sprat\n03,,50,pike\n04,9,90,pike\n05,8,80,pike\n"
X = np.array([[1, 10], [2, 15], [9, 90], [8, 80]])


@pytest.fixture
def fish():
    Path("fish.csv").write_text(FISH)
    return "fish.csv"


@pytest.fixture
def blobs():
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=90)
    return np.array([[0, 0], [10, 0], [5, 9]])[y] + rng.normal(0, 0.4, (90, 2)), 10 * y


def picture(figure):
    return np.asarray(Image.open(io.BytesIO(figure._repr_png_())))


def test_a_file_a_frame_and_an_array_give_the_same_run(fish):
    frame = pd.read_csv(fish)
    for source in (fish, Path(fish), frame, frame[["length", "mass"]].to_numpy()):
        run = artsim.run(source, rho=0.75)
        assert run.labels.tolist() == [0, 0, 1, 1]
        assert run.row_numbers.tolist() == [1, 2, 4, 5]
        assert run.rows["category"].tolist() == [1, 1, pd.NA, 2, 2]


def test_the_frames_are_the_csv_views(fish):
    run = artsim.run(fish, rho=0.75)
    assert run.rows["id"].tolist() == ["01", "02", "03", "04", "05"]
    for name in ("rows", "categories"):
        run.export("out.csv", name)
        written = pd.read_csv("out.csv", dtype={"id": str, "category": "Int64"})
        pd.testing.assert_frame_equal(written, getattr(run, name), check_dtype=False)


def test_a_frames_rows_keep_its_index_and_types():
    frame = pd.DataFrame(X, index=list("abcd"), columns=["length", "mass"])
    frame = frame.assign(day=pd.date_range("2024-01-01", periods=4), category=list("wxyz"))
    rows = artsim.run(frame, rho=0.75, order="shuffle", seed=3).rows
    pd.testing.assert_frame_equal(rows.iloc[:, :4], frame.rename(columns={"category": "category (file)"}))
    assert rows["category"]["a"] == rows["category"]["b"] != rows["category"]["c"]


def test_with_y_every_number_of_a_frame_is_a_feature():
    frame = pd.DataFrame({"id": [1, 2, 3, 4], "size": [0.5, 0.7, 3.0, 3.5], "class": [0, 0, 1, 1]})
    assert "class low" in artsim.run(frame, list("aabb")).categories
    assert "class low" not in artsim.run(frame).categories


def test_a_row_without_a_category_has_the_label_minus_one():
    assert artsim.run([[1, 0], [0, 0], [0, 1]], max_categories=1).labels.tolist() == [0, -1, -1]


def test_auto_nearest_and_the_number_that_was_taken(blobs):
    run = artsim.run(blobs[0], rho="auto", order="nearest")
    assert len(set(zip(run.labels, blobs[1], strict=True))) == 3 == len(run.categories)
    assert (artsim.run(blobs[0], rho=run.parameters["rho"], order="nearest").labels == run.labels).all()


def test_a_classifier_is_tested_and_taken_away(blobs):
    run = artsim.run(*blobs, model="sfam", hold_out=0.3)
    assert (len(run.labels), len(run.predictions), run.accuracy) == (63, 27, 1)
    assert run.estimator().predict([[10, 0], [5, 9]]).tolist() == [10, 20]


def test_the_estimator_of_a_file_without_a_header_takes_plain_rows():
    Path("fish.data").write_text("sprat,1,10\nsprat,2,15\npike,9,90\npike,8,80\n")
    assert artsim.run("fish.data", model="sfam").estimator().predict([[8.5, 85]]).tolist() == ["pike"]


def test_test_rows_as_a_file_an_array_and_a_pair(fish):
    Path("new.csv").write_text("mass,length\n85,8.5\n12,1.5\n")
    rows = [[8.5, 85], [1.5, 12]]
    for test in ("new.csv", pd.read_csv("new.csv"), rows):
        assert artsim.run(fish, model="sfam", test=test).predictions["prediction"].tolist() == [
            "pike",
            "sprat",
        ]
    assert artsim.run(fish, model="sfam", test=(rows, ["pike", "eel"])).accuracy == 0.5


def test_an_estimator_as_the_model(blobs):
    model = FuzzyART(0.9, beta=0.8, order="shuffle", random_state=2)
    assert (artsim.run(blobs[0], model=model).labels == model.fit(blobs[0]).labels_).all()
    assert artsim.run(blobs[0], model=model, rho=0.1).parameters["beta"] == 0.8
    assert artsim.run(*blobs, model=SFAM(), hold_out=0.3).accuracy == 1


def test_held_out_rows_have_no_say_in_an_estimators_scale():
    run = artsim.run([*X.tolist(), [100, 1000]], list("aabbb"), model=SFAM(), hold_out=[5])
    assert run.estimator().bounds_[1].tolist() == [9, 90]


@pytest.mark.parametrize("model", MODELS)
def test_every_model_gives_every_table(model):
    bits = [[1, 1, 0, 0], [1, 1, 1, 0], [0, 0, 1, 1], [0, 0, 0, 1]]
    run = artsim.run(bits, list("aabb"), model=model, test=bits[:2], epochs=1)
    assert run.rows["category"].fillna(0).tolist() == (run.labels + 1).tolist()
    assert run.categories["rows"].sum() == (run.labels >= 0).sum()
    assert all(len(run.table(name).columns) > 1 for name in TABLES)


def test_the_trace_and_the_map_of_the_slides():
    run = artsim.run("example:slides")
    fifth = run.trace.query("epoch == 1 and row == 5")
    assert fifth[["category", "match", "verdict"]].to_numpy().tolist() == [
        [2, 0.6, "reset"],
        [1, 0.4, "reset"],
        [3, 1, "new"],
    ]
    assert run.map().query("`from` < 0.7 <= to")["categories"].tolist() == [3]


def test_given_weights_and_noise():
    run = artsim.run([[1, 1, 0, 0], [0, 0, 1, 1]], top_down=[[0, 0, 1, 1]], noise=[0, 100], repeats=3)
    assert run.labels.tolist() == [1, 0]
    assert run.noise.to_dict("list") == {"percent": [0, 100], "accuracy": [1, 0]}


def test_a_saved_run_comes_back(blobs):
    run = artsim.run(blobs[0], rho=0.9, order="shuffle", seed=5)
    run.save("blobs.artsim")
    assert (artsim.run("blobs.artsim").labels == run.labels).all()


@pytest.mark.usefixtures("qapp")
def test_figures_follow_their_keywords():
    run = artsim.run("example:slides")
    plain = picture(run.figure("window", step=20, size=(1280, 720)))
    assert plain.shape[:2] == (720, 1280)
    assert picture(run.figure(step=20, dark=True)).mean() < 100 < plain.mean()
    pinned = picture(run.figure(step=20, pin=1))
    assert (pinned != plain).any()
    assert (pinned == picture(run.figure(step=20, pinned=0))).all()
    assert (picture(run) == picture(run.figure())).all()
    assert (picture(run) == picture(run.figure(centre="categories"))).all()
    assert (picture(run) != picture(run.figure(centre="circuit"))).any()
    run.figure("circuit", step=20).save("circuit.svg")
    assert "<svg" in Path("circuit.svg").read_text("utf-8")


@pytest.mark.usefixtures("qapp")
def test_exports_by_their_endings():
    run = artsim.run("example:slides")
    run.export("search.gif", steps=(1, 2), size=(320, 180))
    with Image.open("search.gif") as gif:
        assert (gif.size, len(list(ImageSequence.Iterator(gif))) > 2) == ((320, 180), True)
    run.export("sheet.md", exercise=True, variants=2)
    assert "Version 2" in Path("sheet-answers.md").read_text("utf-8")


def test_the_data_file_is_not_replaced(fish):
    run = artsim.run(fish)
    with pytest.raises(ValueError, match="or give force="):
        run.export(fish, "rows")
    assert Path(fish).read_text() == FISH
    run.export(fish, "rows", force=True)
    assert "category" in Path(fish).read_text()


@pytest.mark.parametrize(
    ("source", "keywords", "message"),
    [
        (X, {"roh": 0.5}, "no keyword “roh”. Did you mean rho?"),
        (X, {"holdout": 0.5}, "Did you mean hold_out?"),
        (X, {"order": "random"}, "order must be one of file, shuffle, nearest"),
        (X, {"order": [1, 2]}, "must list all 4"),
        (X, {"order": [1, 2, 2, 3]}, "names row 2 twice"),
        (X, {"rho": 2}, "rho cannot be 2"),
        (X, {"epochs": 0}, "epochs must be from 1"),
        (X, {"seed": -1}, "seed must be a whole number"),
        (X, {"hold_out": 30}, "from 0 to below 1"),
        (X, {"hold_out": 0.5, "test": X}, "Give only one"),
        (X, {"model": "fuzzy"}, "There is no model"),
        (X, {"model": object()}, "model must be"),
        (X, {"model": "sfam"}, "Name their column with label="),
        (X, {"y": [1, 2]}, "each of the 4 rows"),
        (X, {"skip": 1}, "how to read a data file"),
        (X, {"noise": [5]}, "needs patterns"),
        (X, {"repeats": 5}, "needs noise="),
        (X, {"test": [[1, 2, 3]]}, "3 features"),
        (X, {"vigilance_changes": [(1, 9, 0.5)]}, "no place 9"),
        ([1, 2, 3], {}, "rows of equal length"),
        ([[1, 2], [3]], {}, "rows of equal length"),
        (pd.DataFrame({"a": []}), {}, "no rows"),
        ("nowhere.csv", {}, "nowhere.csv"),
    ],
)
def test_a_mistake_in_the_call_is_named(source, keywords, message):
    with pytest.raises(ValueError, match=message):
        artsim.run(source, **keywords)


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda run: run.figure("circus"), ", ".join(TITLES)),
        (lambda run: run.figure(drak=True), "Did you mean dark?"),
        (lambda run: run.figure(dark="very"), "dark cannot be 'very'"),
        (lambda run: run.figure(tab="who"), "tab cannot be “who”"),
        (lambda run: run.figure(weights_mode="matrix"), "'Tiles' or 'Matrix'"),
        (lambda run: run.figure(pin=9), "no category 9"),
        (lambda run: run.figure(axes=(0, 9)), "axes counts from 0 to 6"),
        (lambda run: run.figure(step=999), "no step 999"),
        (lambda run: run.figure(size=500), "width, height"),
        (lambda run: run.export("a.png", steps=(1, 2)), "steps= is for a video"),
        (lambda run: run.export("a.docx"), "must end in"),
        (lambda run: run.save("a.csv"), "must end in .artsim"),
        (lambda run: run.table("row"), "Did you mean rows?"),
    ],
)
def test_a_mistake_in_a_figure_or_an_export_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(artsim.run("example:slides"))
    assert not list(Path().iterdir())


def test_only_a_figure_imports_qt_and_it_needs_no_display():
    script = (
        "import sys, artsim; run = artsim.run('example:slides'); run.rows; run.export('a.csv', 'rows');"
        "assert not {'PySide6', 'sklearn'} & set(sys.modules); assert run._repr_png_()[1:4] == b'PNG'"
    )
    without = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in without}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)


def test_test_classes_need_not_be_written_as_the_training_ones(blobs):
    X, y = blobs
    assert artsim.run(X, y, model="sfam", test=(X, y.astype(float))).accuracy == 1
    assert artsim.run(X, y.astype(float), model="sfam", test=[X.tolist(), y]).accuracy == 1


def test_masked_values_are_missing_and_a_name_may_be_zero():
    run = artsim.run(np.ma.masked_equal(X, 15), names=[0, 1, None, 3], rho=np.float32(0.7))
    assert run.row_numbers.tolist() == [1, 3, 4]
    assert run.table("labels")["name"].fillna("").tolist() == ["0", "", "3"]
    assert run.parameters["rho"] == 0.7


def test_a_run_starts_from_the_table_of_another_runs_weights(blobs):
    first = artsim.run(*blobs, model="sfam").table("top-down")
    again = artsim.run(*blobs, model="sfam", top_down=first)
    pd.testing.assert_frame_equal(again.table("top-down", step=0), first)


def test_paths_may_start_at_the_home_folder(fish, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(Path.cwd()))
    run = artsim.run("~/fish.csv", test="~/fish.csv")
    run.export("~/weights.csv", "top-down")
    run.save("~/fish.artsim")
    again = artsim.run("~/fish.artsim", top_down="~/weights.csv")
    assert again.labels.tolist() == [0, 0, 1, 1]
    with pytest.raises(ValueError, match="force"):
        again.export("weights.csv", "rows")


def test_a_result_can_go_to_another_process(fish):
    for source in (fish, pd.read_csv(fish)):
        run = artsim.run(source)
        pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(run)).rows, run.rows)


@pytest.mark.parametrize(
    ("y", "keywords", "cause"),
    [
        ("kind", {}, "give label"),
        ([[1], [2, 3], [4], [5]], {}, "one number or one text"),
        (None, {"links": [1]}, "needs top_down"),
        (None, {"hold_out": 0.01}, "holds out none of the 4 rows"),
        (None, {"test": [[1, 2, 3]]}, "Test rows: It has 3 features"),
        (None, {"test": ([[1, 2], [3]], [0, 1])}, "rows of equal length"),
    ],
)
def test_arguments_that_cannot_be_used_are_not_passed_over(y, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        artsim.run(X, y, **keywords)
