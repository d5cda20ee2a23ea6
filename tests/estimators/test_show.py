"""What `artsim.show` hands to the window."""

import numpy as np
import pandas as pd
import pytest

from artsim import ART1, ARTMAP, SFAM, FuzzyART, FuzzyARTMAP, FuzzyARTMAPRegressor, show
from artsim.core.errors import InputError
from artsim.sim.training import compute

pytestmark = pytest.mark.usefixtures("no_window")

FRAME = pd.DataFrame({"length": [0, 4, 10], "mass": [0.0, 40.0, 100.0]})
SIGNS = [[1, -1, 1], [-1, 1, 1]]


def test_examples_and_files(tmp_path):
    assert show().data.grid
    assert compute(show("example:slides")).labels.tolist() == [0, 1, 2, 1, 2]
    assert show(ART1(0.2), "example:slides", grid=(1, 7)).model.parameters.rho == 0.2
    (path := tmp_path / "points.csv").write_text("x,y\n0.5,2.5\n1.5,0.5\n")
    assert show(path).data.values.tolist() == show(str(path)).data.values.tolist() == [[0.5, 2.5], [1.5, 0.5]]


def test_the_data_chooses_the_model():
    assert show(FRAME).model.name == "fuzzy-art"
    assert show(SIGNS).model.name == "art1"
    assert show(ART1(), SIGNS).data.values.tolist() == [[1, 0, 1], [0, 1, 1]]


def test_grids():
    images = np.arange(12).reshape(2, 2, 3)
    assert show(images).data.grid == (2, 3)
    assert show(images.reshape(2, 6), grid=(3, 2)).data.grid == (3, 2)


@pytest.mark.parametrize("keyword", ["y", "labels"])
def test_names_and_classes(keyword):
    data = show(FuzzyART(), FRAME, **{keyword: ["pike", None, "carp"]}).data
    assert data.feature_names == ("length", "mass")
    assert [data.class_name(row) for row in range(3)] == ["pike", "", "carp"]


@pytest.mark.parametrize("X", [FRAME, [[0, 1], [1, 1], [1, 0]]])
@pytest.mark.parametrize("estimator", [ARTMAP, FuzzyARTMAP])
def test_a_classifiers_run_has_its_classes(estimator, X):
    y = [10, -1, 2]
    for model in estimator(), estimator().fit(X, y):
        run = compute(show(model, X, y))
        assert [run.experiment.data.class_names[k] for k in run.network.answers()] == ["10", "-1", "2"]
        assert run.network.model.top_down(run.network.weights).tolist() == model.fit(X, y).top_down_.tolist()


def test_a_regressors_target_is_continuous_even_if_whole():
    network = compute(show(FuzzyARTMAPRegressor(), FRAME, [1, 5, 9])).network
    assert network.answers().tolist() == [1, 5, 9]
    assert network.outputs.is_continuous


def test_an_examples_test_rows_are_kept():
    assert show(SFAM(), "example:circle").test.rows == 180


def test_a_fitted_model_brings_parameters_epochs_and_bounds():
    experiment = show(FuzzyART(0.5, beta=0.9, epochs=4).fit(FRAME), FRAME[:2])
    assert (experiment.model.parameters.rho, experiment.model.parameters.beta) == (0.5, 0.9)
    assert experiment.epochs == 4
    assert experiment.data.scale.high.tolist() == [10, 100]


@pytest.mark.parametrize("X", [FRAME, SIGNS, np.random.default_rng(0).normal(size=(50, 3))])
def test_the_run_is_the_estimators(X):
    model = FuzzyART(0.6)
    before = compute(show(model, X))
    model.fit(X)
    for run in before, compute(show(model, X)):
        assert run.labels.tolist() == model.labels_.tolist()
        assert run.network.model.top_down(run.network.weights).tolist() == model.top_down_.tolist()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: show(FuzzyART()), "does not keep its data"),
        (lambda: show(FRAME, [1, 2, 3]), "given as y="),
        (lambda: show(FRAME, y=[1, 2]), "each of the 3 rows"),
        (lambda: show(FRAME, y=[1, 2, 3], labels=[1, 2, 3]), "only one"),
        (lambda: show(FRAME, grid="1x2"), "height, width"),
        (lambda: show(FRAME, grid=(2, 2)), "4 cells"),
        (lambda: show(FRAME.assign(kind="fish")), "“kind” is not numeric"),
        (lambda: show(FRAME.assign(age=[1, np.nan, 2])), "Row 2"),
        (lambda: show(ART1(), FRAME), "only 0 and 1"),
        (lambda: show(FuzzyART().fit(FRAME), SIGNS), "3 features"),
        (lambda: show(FuzzyART().fit(FRAME), FRAME[["mass", "length"]]), "length, mass"),
    ],
)
def test_mistakes_get_a_plain_message(call, message):
    with pytest.raises(InputError, match=message):
        call()
