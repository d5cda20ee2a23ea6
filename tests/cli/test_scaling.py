"""What the network sees of a file's values."""

from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris, load_wine
from sklearn.metrics import adjusted_rand_score

from artsim import ART2, ART2A, ART3


def run(artsim, rows, options):
    np.savetxt("rows.csv", rows, delimiter=",")
    outcome = artsim(f"run rows.csv --label none --json {options}")
    return outcome.json, outcome.err


@pytest.mark.parametrize(("name", "estimator"), [("art2", ART2), ("art2a", ART2A), ("art3", ART3)])
def test_rows_on_one_ray_share_a_category(artsim, name, estimator):
    rows = [[1, 0, 0], [2, 0, 0], [3, 4, 5], [1.5, 2, 2.5]]
    results, summary = run(artsim, rows, f"--model {name}")
    assert results["labels"] == [1, 1, 2, 2]
    assert "origin kept, one divisor for all columns (5)" in summary
    assert estimator().fit_predict(rows).tolist() == [0, 0, 1, 1]


def test_the_directions_of_iris_tell_its_species(artsim):
    X, y = load_iris(return_X_y=True)
    results, _ = run(artsim, X, "--model art2a --rho .99 --set theta=0")
    assert results["categories"] == 3
    assert adjusted_rand_score(y, results["labels"]) > 0.85
    assert (
        results["labels"]
        == run(artsim, X, "--model art2a --rho .99 --set theta=0 --set bounds=0,8")[0]["labels"]
    )


def test_columns_in_mixed_units_each_have_their_own_divisor(artsim):
    X = load_wine().data
    assert "origin kept, each column divided by its own" in run(artsim, X, "--model art2a")[1]
    assert np.array_equal(ART2A().fit(X).bounds_, [np.zeros(13), X.max(axis=0)])


def test_a_column_that_is_nearly_always_zero_is_no_other_unit():
    assert set(ART2A(epochs=1).fit(load_digits().data).bounds_[1]) == {16}


@pytest.mark.parametrize(("rows", "coding"), [([[-1, 2], [3, 8]], "raw"), ([[1, 2], [3, 8]], "lifted")])
def test_signed_data_and_lifted_coding_are_scaled_per_column(artsim, rows, coding):
    assert "scaled per column" in run(artsim, rows, f"--model art2a --set coding={coding}")[1]
    assert np.array_equal(ART2A(coding=coding).fit(rows).bounds_, rows)


@pytest.mark.parametrize("source", ["rows.csv", "rows.artsim"])
def test_grey_levels_share_one_scale_so_a_blank_pixel_stays_blank(artsim, source):
    X = load_digits().data[:20]
    run(artsim, X, "--save rows.artsim")
    options = "--label none" * (source == "rows.csv")
    templates = artsim(f"run {source} {options} --grid 8x8 --rho 1 --json").json["top_down"]
    assert np.array_equal(np.array(templates)[:, :64], X / 16)


def test_a_run_says_what_has_settled_and_what_has_not(artsim):
    X = np.random.default_rng(1).random((200, 2))
    results, _ = run(artsim, X, "--model art2a")
    elsewhere = int(np.count_nonzero(ART2A().fit(X).predict(X) + 1 != results["labels"]))
    assert (results["settled"], results["predicted_elsewhere"]) == ("labels", elsewhere)
    out = artsim("run rows.csv --model art2a").out
    assert elsewhere
    assert f"The weights still move, and now give {elsewhere} of the 200 points another answer" in out
    assert "Stable" not in out
    assert artsim("run rows.csv --json").json["settled"] == "weights"
    assert "too soon to tell" in artsim("run rows.csv --model art2a --epochs 1").out
    Path("rows.csv").write_text("1,0\n0,1\n")
    assert artsim("run rows.csv --model art2a --json").json["settled"] == "weights"
