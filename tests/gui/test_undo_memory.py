import gc
import tracemalloc
from dataclasses import replace

import numpy as np

from artsim.sim import edits
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment

ROWS, FEATURES = 5000, 50


def contents(experiment):
    data = experiment.data
    arrays = data.values, data.labels, data.row_numbers, experiment.order
    return hash((*(array.tobytes() for array in arrays), data.row_names, experiment.model.parameters.rho))


def test_undo_keeps_what_was_edited_and_not_the_data_again(open_window):
    rng = np.random.default_rng(0)
    data = Dataset.of(rng.random((ROWS, FEATURES)), row_names=map(str, range(ROWS))).numbered()
    user = open_window(replace(Experiment.of(data, rho=0.0, uncommitted="last"), epochs=1))
    changes = [
        lambda it: edits.add_rows(it, rng.random((1, FEATURES))),
        lambda it: edits.set_row(it, 7, rng.random(FEATURES)),
        lambda it: edits.delete(it, rng.choice(it.data.rows, 30, replace=False)),
        lambda it: edits.tag(it, rng.choice(it.data.rows, 30), "a"),
        lambda it: edits.rename(it, 9, str(rng.random())),
        lambda it: it.with_vigilance(rng.random() / 100),
    ]
    states, sizes = [contents(user.session.experiment)], []
    tracemalloc.start()
    for _ in range(4):
        for change in changes:
            user.session.edit("Edit", change)
            user.settle()
            states.append(contents(user.session.experiment))
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[-1] - sizes[1] < data.values.nbytes

    for state in reversed(states[:-1]):
        user.menu("Edit", "Undo")
        assert contents(user.session.experiment) == state
    assert not user.window.isWindowModified()
    for state in states[1:]:
        user.menu("Edit", "Redo")
        assert contents(user.session.experiment) == state
