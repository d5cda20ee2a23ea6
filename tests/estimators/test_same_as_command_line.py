"""`artsim run FILE --json` and the estimators agree, bit for bit."""

import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from artsim import ART1, FuzzyART
from artsim.cli.commands import commands

rng = np.random.default_rng(0)
POINTS = rng.normal([5, -200, 0], [1, 50, 0.01], (60, 3))
BITS = (rng.random((60, 6)) < 0.4).astype(int)  # some rows are blank
SIGNS = np.column_stack([2 * BITS - 1, np.ones(60, int)])


@pytest.mark.parametrize(
    ("model", "rows", "options"),
    [
        (FuzzyART(), POINTS, ""),
        (FuzzyART(0.8, beta=0.5), rng.random((20, 2)), "--rho 0.8 --set beta=0.5"),
        (FuzzyART(bounds=(-99, 99), epochs=1), POINTS, "--set bounds=-99,99 --epochs 1"),
        (FuzzyART(complement=False), SIGNS, "--model fuzzy-art --set complement=false"),
        (ART1(), BITS, ""),
        (ART1(L=3, max_categories=5), BITS, "--set L=3 --set max_categories=5"),
        (ART1(0.3, preset="hagan"), SIGNS, "--rho 0.3 --set preset=hagan"),
    ],
)
def test_labels_weights_and_epochs_agree(model, rows, options, tmp_path):
    frame, path = pd.DataFrame(rows).add_prefix("x"), str(tmp_path / "rows.csv")
    frame.to_csv(path, index=False)
    result = CliRunner().invoke(commands, ["run", path, "--json", *options.split()], catch_exceptions=False)
    printed = json.loads(result.stdout)
    assert model.fit_predict(frame).tolist() == [(label or 0) - 1 for label in printed["labels"]]
    assert model.top_down_.tolist() == printed["top_down"]
    assert model.bottom_up_.tolist() == printed["bottom_up"]
    assert (model.n_epochs_, model.stable_) == (printed["epochs"], printed["stable"])
