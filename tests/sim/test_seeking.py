"""Any moment of a run can be rebuilt from its record."""

import numpy as np
import pytest
from hypothesis import given

from artsim.sim import training
from artsim.sim.run import UNSEEN
from artsim.sim.training import compute
from tests.sim.strategies import cases, seeds
from tests.sim.support import SLIDES, art1, bits, searches, set_up, untrained

CHECKPOINTS = {
    "usual": {},
    "dense": {"_REPLAY_WORK": 1},
    "thinned": {"_REPLAY_WORK": 1, "_CHECKPOINT_BYTES": 300},
}


def compute_with(checkpoints, experiment):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in CHECKPOINTS[checkpoints].items():
            patch.setattr(training, name, value)
        return compute(experiment)


@pytest.mark.parametrize("checkpoints", CHECKPOINTS)
@given(cases, seeds)
def test_seeking_anywhere_equals_training_that_far(checkpoints, case, seed):
    rng = np.random.default_rng(seed)
    experiment = case.experiment(epochs=3).edited(order=rng.permutation(len(case.rows)))
    network, labels = untrained(experiment), [UNSEEN] * len(case.rows)
    history = [([], list(labels))]
    for row in np.tile(experiment.order, 3):
        labels[row] = network.train(experiment.inputs[[row]]).winners[0]
        history.append((network.weights.T.tolist(), list(labels)))

    run = compute_with(checkpoints, experiment)
    for done in rng.permutation(len(history)).tolist():
        assert (run.network_after(done).weights.T.tolist(), run.labels_after(done).tolist()) == history[done]


def test_checkpoints_are_thinned_to_their_budget():
    experiment = set_up("art1", np.eye(12))
    assert len(compute_with("dense", experiment).checkpoints) == 13
    assert len(compute_with("thinned", experiment).checkpoints) < 6


@given(cases)
def test_the_record_agrees_with_the_rebuilt_searches(case):
    run = compute(case.experiment(epochs=2))
    rebuilt = searches(run)
    assert run.record.winners.tolist() == [search.winner for search in rebuilt]
    assert run.record.resets.tolist() == [len(search.resets) for search in rebuilt]


def test_a_category_knows_the_presentations_that_shaped_it():
    run = art1(SLIDES)
    assert [run.changes_to(j, len(run)).tolist() for j in range(3)] == [[0], [1, 3], [4, 7]]
    assert run.changes_to(2, done=7).tolist() == [4]


@pytest.mark.parametrize(("epochs", "stable"), [(1, False), (2, False), (3, True), (6, True)])
def test_a_given_number_of_epochs_is_run_exactly(epochs, stable):
    run = art1(SLIDES, epochs=epochs)
    assert (run.epochs, len(run), run.stable) == (epochs, 5 * epochs, stable)


def test_progress_only_rises_and_ends_with_the_last_epoch():
    reports = []
    compute(set_up("art1", bits(SLIDES)), lambda share, epoch: reports.append((epoch, share)))
    assert reports == sorted(reports)
    assert reports[-1] == (2, 1)


def test_raising_from_progress_cancels_the_run():
    def cancel(share, epoch):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        compute(set_up("art1", bits(SLIDES)), cancel)
