"""How much a suggestion may compute. It counts work, not time, so every machine gives the same answer."""

import numpy as np

from artsim.analysis.trials import Trial
from artsim.core.arrays import Ints
from artsim.core.model import AnyModel, Settling
from artsim.sim.edits import delete
from artsim.sim.experiment import Experiment

_WORK = 1_500_000_000  # reads of a weight: about half a second
_RUN_OVERHEAD = 2_500_000
_EPOCH_OVERHEAD = 300_000
_USER_MODEL_FACTOR = 50  # it may not compile
_FEWEST_ROWS = 200
_EPOCHS = {Settling.WEIGHTS: 3, Settling.LABELS: 4, Settling.NEVER: 1}
_DRIFTING_WORK = 600  # for each presentation, where weights never rest and so learn every time


class Budget:
    def __init__(self, model: AnyModel) -> None:
        self._model = model
        self._factor = _USER_MODEL_FACTOR if model.kernels.user_class else 1
        self._left = float(_WORK)

    @property
    def is_spent(self) -> bool:
        return self._left <= 0

    def charge(self, trial: Trial, rows: int) -> None:
        """A run that was cut short is not counted: how far it got depends on whether it was compiled."""
        self._left -= _RUN_OVERHEAD
        if trial.is_whole:
            self._left -= trial.epochs * (_EPOCH_OVERHEAD + rows * self._work(int(trial.categories)))

    def sample(self, experiment: Experiment, runs: int, categories: int) -> Experiment:
        """As many of its rows, in their order, as allow so many runs with so many categories."""
        epochs = experiment.epochs or _EPOCHS[self._model.settling]
        if self._model.settling is Settling.LABELS:  # which may take a hundred epochs that change little
            experiment = experiment.edited(epochs=min(epochs, _EPOCHS[Settling.LABELS]))
        rows = max(_FEWEST_ROWS, int(self._left / runs / epochs / self._work(categories)))
        if rows >= experiment.data.rows:
            return experiment
        return delete(experiment, random_order(experiment.data.rows)[rows:])

    def _work(self, categories: int) -> int:
        drifts = self._model.settling is not Settling.WEIGHTS
        return self._factor * (self._model.work(categories) + drifts * _DRIFTING_WORK)


def random_order(rows: int) -> Ints:
    """Every sample is the start of this, so a smaller one lies within a larger one."""
    return np.random.default_rng(0).permutation(rows)
