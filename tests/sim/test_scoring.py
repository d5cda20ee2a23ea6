"""Scores and learning curves, against answers worked by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from artsim.core.errors import InputError
from artsim.sim.dataset import Dataset
from artsim.sim.generators import generate
from artsim.sim.holdout import hold_out, with_test
from artsim.sim.run import Run
from artsim.sim.scoring import learning_curve, score
from artsim.sim.training import compute
from tests.models.teaching import labelled, teach
from tests.sim.support import fuzzy, set_up


def test_right_wrong_and_dont_know_are_counted_apart():
    network = teach("sfam", [[0.1], [0.9]], "AB", rho=0.8, prediction="cautious").network
    rows = [[0.2], [0.8], [0.1], [0.5], [0.9], [0.9]]
    found = score(network, Dataset.of(rows, class_names="ABC", classes=[0, 1, 1, 0, 2, -1]))
    assert found.predictions.tolist() == [0, 1, 0, -1, 1, 1]
    assert (found.right, found.wrong, found.unknown, found.accuracy, found.rms) == (2, 2, 1, 0.4, None)
    assert found.errors.tolist() == [2, 4]
    assert found.confusion.tolist() == [[1, 0, 1], [1, 1, 0], [0, 1, 0]]


def test_rows_without_labels_have_answers_and_no_accuracy():
    found = score(teach("sfam", [[0.1], [0.9]], "AB").network, Dataset.of([[0.7]]))
    assert (found.predictions.tolist(), found.accuracy, found.confusion.sum()) == ([1], None, 0)


def test_a_continuous_target_has_an_rms_error():
    network = teach("fuzzy-artmap", [[0.1], [0.9]], [1.5, 11.5], rho=0.8, prediction="cautious").network
    found = score(network, labelled([[0.1], [0.9], [0.5]], [2.5, 4.5, 0]))
    assert (found.rms, found.unknown) == (pytest.approx(5), 1)
    assert (found.errors.tolist(), found.accuracy, found.confusion) == ([1, 0], None, None)


def test_a_clusterer_cannot_be_scored():
    with pytest.raises(InputError, match="without a teacher"):
        score(fuzzy([[0.5]]).network, Dataset.of([[0.5]]))


def test_the_curve_follows_training():
    experiment = set_up("sfam", labelled([[0.1], [0.9], [0.3], [0.2]], "ABCA"), 1)
    curve = learning_curve(compute(with_test(experiment, labelled([[0.8], [0.35]], "BC"))))
    assert curve.done.tolist() == [1, 2, 3, 4]
    assert_allclose([curve.training, curve.test], [[0.5, 0.75, 1, 1], [0, 0.5, 1, 1]])
    assert (curve.note, curve.is_continuous) == ("", False)


def test_a_continuous_curve_is_of_rms_errors():
    curve = learning_curve(teach("fuzzy-artmap", [[0.1], [0.9]], [0.5, 2.5]))
    assert_allclose(curve.training, [np.sqrt(2), 0])
    assert (curve.test, curve.is_continuous) == (None, True)


def test_a_run_that_is_not_computed_has_an_empty_curve():
    assert learning_curve(Run.pending(set_up("sfam", [[0.5]]))).training.size == 0


def test_large_data_is_sampled_and_the_curve_says_so():
    run = compute(hold_out(set_up("sfam", generate("circle", 20_000, 0), 1), 0.1))
    curve = learning_curve(run)
    assert (len(curve.done), curve.done[-1]) == (60, 18_000)
    assert (np.diff(curve.done, 2) > 0).all()
    assert "sample of 5,000 rows" in curve.note
    assert curve.test[-1] == score(run.network, run.experiment.test).accuracy
    assert curve.training[-1] == pytest.approx(score(run.network, run.experiment.data).accuracy, abs=0.01)


def test_progress_can_cancel():
    def cancel(*_):
        raise TimeoutError

    run = teach("sfam", [[0.1], [0.9]], "AB")
    with pytest.raises(TimeoutError):
        learning_curve(run, cancel)
    with pytest.raises(TimeoutError):
        score(run.network, run.experiment.data, cancel)
