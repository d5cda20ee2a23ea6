"""With a teacher: the vigilance that is most accurate on training rows that are set aside in turn."""

import numpy as np

from artsim.analysis.measures import Scoring
from artsim.analysis.suggestion.budget import Budget, random_order
from artsim.analysis.suggestion.candidates import coarse_vigilances
from artsim.analysis.trials import Trials
from artsim.core.arrays import Floats, Ints
from artsim.core.choosing import NO_CLASS
from artsim.core.network import Network
from artsim.core.progress import Progress
from artsim.core.supervision import supervised
from artsim.sim.dataset import Dataset
from artsim.sim.edits import delete
from artsim.sim.experiment import Experiment

_FOLDS = 4
_ENOUGH_SET_ASIDE = (
    1500  # rows. Small data is divided several times over, and of large data one fold will do.
)
_MOST_FOLDS = 12
_USUAL_CATEGORIES = 100
_MOST_CATEGORIES = 0.6  # for each row; beyond that the network only stores its rows


def by_accuracy(experiment: Experiment, progress: Progress) -> dict[str, float] | None:
    """The lowest vigilance that is about as good as the best, since it makes the fewest categories."""
    model = experiment.model
    budget = Budget(model)
    unlabelled = np.flatnonzero(experiment.data.labels == NO_CLASS)
    labelled = delete(experiment.edited(test=None, vigilance_changes=()), unlabelled)
    if labelled.data.rows < 2 * _FOLDS:
        return None
    sample = budget.sample(labelled, 15, _USUAL_CATEGORIES)
    folds = [_Fold(sample, rows) for rows in _set_aside(sample)]
    losses: dict[float, Floats] = {}
    for rho in coarse_vigilances(model.in_logs):
        trials = [fold.trials.run(rho, progress) for fold in folds]
        for trial in trials:
            budget.charge(trial, sample.data.rows)
        losses[max(rho, folds[0].trials.lowest)] = np.concatenate([fold.losses for fold in folds])
        if budget.is_spent or trials[0].categories > _MOST_CATEGORIES * folds[0].trials.experiment.data.rows:
            break
    best = min(losses.values(), key=np.mean)
    distinct_rows = min(len(best), sample.data.rows)
    return next(
        {"rho": rho}
        for rho, loss in losses.items()
        if (loss - best).mean() <= 0.25 * (loss - best).std() / np.sqrt(distinct_rows)
    )


def _set_aside(experiment: Experiment) -> list[Ints]:
    """Each fold has its share of every class, or of every part of a continuous target's range."""
    data = experiment.data
    keys = data.labels if data.class_values is None else data.class_values[data.labels]
    count = min(_MOST_FOLDS, -(-_ENOUGH_SET_ASIDE * _FOLDS // data.rows))
    folds: list[Ints] = []
    mixed = np.arange(data.rows)
    while len(folds) < count:
        mixed = mixed[random_order(data.rows)]
        by_class = mixed[np.argsort(keys[mixed], kind="stable")]
        folds += [by_class[start::_FOLDS] for start in range(_FOLDS)]
    return folds[:count]


class _Fold:
    def __init__(self, experiment: Experiment, rows: Ints) -> None:
        self._rows: Dataset = experiment.data.subset(rows)
        self.trials = Trials(delete(experiment, rows), Scoring(self._score))
        self.losses = np.zeros(0)  # of the latest run, for each row that is set aside

    def _score(self, network: Network, _labels: Ints) -> float:
        """A wrong class costs 1, and a wrong value its squared error. "Don't know" is a wrong answer."""
        network = supervised(network)
        answers = network.predict(self._rows.values)
        if (values := network.outputs.values) is None:
            self.losses = (answers != self._rows.labels).astype(float)
        else:
            errors = (answers - values[self._rows.labels]) / (np.ptp(values) or 1)
            self.losses = np.nan_to_num(errors, nan=1) ** 2
        return float(self.losses.mean())
