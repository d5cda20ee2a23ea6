import numpy as np
import pytest

from artsim.analysis.novelty import novelty, novelty_of_run
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment, InsertedInput, VigilanceChange
from artsim.sim.holdout import with_test
from artsim.sim.training import compute
from tests.coursework import FAULTS, LETTERS, sensor_log

POINTS = Dataset.of([[0.1, 0.1], [0.2, 0.1], [0.9, 0.1], [0.15, 0.1]], feature_names=("x", "y"))


def test_a_row_meets_the_network_as_it_stood():
    found = novelty(compute(Experiment.of(POINTS, rho=0.9)))
    assert found.matches == pytest.approx([np.nan, 0.95, 0.6, 0.95], nan_ok=True)
    (alarm,) = found.each_alarm()
    assert (alarm.row, alarm.nearest, alarm.rho) == (2, 0, 0.9)
    assert alarm.reasons == "x 0.90 (expected 0.10–0.20)"


def test_a_match_equal_to_vigilance_is_no_alarm():
    assert not len(novelty(compute(Experiment.of(Dataset.of([[0.1, 0.1], [0.3, 0.3]]), rho=0.8))).alarms)


def test_rows_keep_their_order_and_each_has_the_vigilance_of_its_time():
    experiment = Experiment.of(POINTS, rho=0.5).edited(
        order=np.array([3, 2, 1, 0]),
        inserted_inputs=(InsertedInput(0, 1, np.array([0.15, 0.1])),),
        vigilance_changes=(VigilanceChange(0, 4, 0.99),),
    )
    found = novelty(compute(experiment))
    assert (found.rows.tolist(), found.presentations.tolist()) == ([3, 2, 1, 0], [0, 2, 3, 4])
    assert [(alarm.row, alarm.rho) for alarm in found.each_alarm()] == [(0, 0.99)]


def test_the_faults_of_a_drifting_log_are_its_deepest_dips():
    found = novelty_of_run(compute(Experiment.of(sensor_log(), rho=0.9)))
    assert sorted(np.argsort(found.matches)[: len(FAULTS)].tolist()) == sorted(FAULTS)
    culprits = {alarm.row: alarm.costs[0].feature for alarm in found.each_alarm() if alarm.row in FAULTS}
    assert culprits == FAULTS


def test_test_rows_are_judged_by_their_true_distance_and_learn_nothing():
    test = Dataset.of([[0.15, 0.1], [0.5, 0.5], [0.5, 0.5], [30, 0.1]])
    found = novelty(compute(with_test(Experiment.of(POINTS, rho=0.9), test)))
    assert found.matches == pytest.approx([0.95, 0.6, 0.6, 0])
    assert found.alarms.tolist() == [1, 2, 3]


def test_a_blank_pattern_and_an_empty_run_raise_no_alarm():
    assert not len(novelty(compute(Experiment.of(Dataset.of([[1, 0], [0, 0]])))).alarms)
    assert not len(novelty(compute(Experiment.of(Dataset.of(np.zeros((0, 2)))))).alarms)


@pytest.mark.parametrize("name", [name for name, kind in MODELS.items() if not kind.teacher])
def test_an_alarm_makes_a_new_category_in_every_model(name):
    run = compute(Experiment.of(LETTERS, MODELS[name], rho=0.95))
    found = novelty(run)
    assert len(found.alarms)
    for alarm in found.each_alarm():
        assert run.record.winners[alarm.row] == run.network_after(alarm.row).count
        assert alarm.reasons


def test_a_numbered_feature_does_not_run_into_its_value():
    (alarm,) = novelty(compute(Experiment.of(Dataset.of(POINTS.values), rho=0.9))).each_alarm()
    assert alarm.reasons == "feature 1 is 0.90 (expected 0.10–0.20)"
    assert alarm.briefer_reasons == ("feature 1 is 0.90", "feature 1")
