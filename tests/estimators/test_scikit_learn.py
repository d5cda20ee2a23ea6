"""The estimators among scikit-learn's own checks and tools."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Binarizer, MinMaxScaler
from sklearn.utils.estimator_checks import check_estimator, estimator_checks_generator

from artsim import ART1, FuzzyART, estimators
from artsim.core.errors import InputError


def checks_of(estimator):
    checks = [check for _, check in estimator_checks_generator(estimator)]
    # This one skips itself unless SciPy was started in its array API mode.
    named = [(getattr(check, "func", check).__name__, check) for check in checks]
    return [pytest.param(check, id=name) for name, check in named if name != "check_array_api_input"]


@pytest.mark.parametrize(
    "name", [name for name in estimators.__all__ if name != "ART1" and "Own" not in name]
)
def test_the_checks_pass(name):
    excused = {"check_clustering": "a category ends without members"} if name == "ART3" else None
    check_estimator(getattr(estimators, name)(), expected_failed_checks=excused, on_skip=None)


@pytest.mark.parametrize("check", checks_of(ART1()))
def test_art1_passes_once_the_checks_real_numbers_are_made_bits(check, monkeypatch, request):
    if "check_clustering" in request.node.name:  # it wants three blobs found in two columns
        with pytest.raises(InputError, match="only 0 and 1"):
            check(ART1())
        return
    monkeypatch.setattr("artsim.estimators.inputs._bits", lambda _kind, table: table % 1 < 0.5)
    check(ART1())


def test_a_pickle_holds_the_weights_and_labels_and_no_history():
    X = np.random.default_rng(0).random((2000, 8))
    model = FuzzyART(0.5, epochs=20).fit(X)
    saved = pickle.dumps(model)
    assert len(saved) < model.labels_.nbytes + 1.1 * model.top_down_.nbytes + 2000
    copy = pickle.loads(saved)
    assert np.array_equal(copy.predict(X), model.predict(X))
    assert np.array_equal(copy.partial_fit(X * 1.1).top_down_, model.partial_fit(X * 1.1).top_down_)


def test_art1_ends_a_pipeline():
    pipeline = make_pipeline(Binarizer(threshold=5), ART1())
    assert pipeline.fit_predict([[9, 8, 0], [1, 2, 7], [6, 6, 3]]).tolist() == [0, 1, 0]
    assert pipeline.predict([[0, 0, 9]]).tolist() == [1]


def test_a_search_across_workers_finds_the_vigilance_that_separates_blobs():
    X, y = make_blobs(90, centers=[(0, 0), (10, 0), (0, 10)], cluster_std=0.3, random_state=0)
    grid = {"fuzzyart__rho": np.array([0.1, 0.75, 0.999]), "fuzzyart__max_categories": np.array([50])}
    pipeline = make_pipeline(MinMaxScaler(), FuzzyART())
    search = GridSearchCV(pipeline, grid, scoring="adjusted_rand_score", cv=2, n_jobs=2).fit(X, y)
    assert search.best_params_["fuzzyart__rho"] == 0.75
    assert search.best_score_ == 1


def test_scikit_learn_is_imported_at_first_use_and_qt_never():
    script = """
import sys, artsim, artsim.cli
assert "FuzzyART" in dir(artsim) and not hasattr(artsim, "KMeans")
artsim.show
assert "sklearn" not in sys.modules
artsim.FuzzyART().fit([[0.5]])
assert not {"PySide6", "pyqtgraph"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
