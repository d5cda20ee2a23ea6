"""The vigilance that the data suggests."""

from typing import NamedTuple

import numpy as np

from artsim.analysis.trials import Trials
from artsim.core.arrays import Ints
from artsim.core.model import AnyModel
from artsim.core.progress import Progress, silent
from artsim.sim.experiment import Experiment


class Suggestion(NamedTuple):
    parameters: dict[str, float]  # `rho`, and any other threshold that goes with it

    @property
    def rho(self) -> float:
        return self.parameters["rho"]


def thresholds(model: AnyModel) -> dict[str, float]:
    """The present values of the parameters that a suggestion sets."""
    return {"rho": model.parameters.rho}


def with_suggested_vigilance(experiment: Experiment, progress: Progress = silent) -> Experiment:
    """Call it last: the suggestion depends on the order, the held-out rows and the other parameters."""
    return experiment.with_parameters(suggest(experiment, progress).parameters)


def suggest(experiment: Experiment, progress: Progress = silent) -> Suggestion:
    rows = experiment.scale.apply(experiment.data.values).astype(np.float64)
    most = 2 * np.sqrt(len(rows))
    best = -np.inf, experiment.model.parameters.rho
    if experiment.model.teacher or len(rows) < 3:
        return Suggestion({"rho": best[1]})

    def separation(labels: Ints) -> float:
        groups = np.unique(labels, return_inverse=True)[1]
        sizes = np.bincount(groups)
        sums = np.array([np.bincount(groups, column) for column in (rows - rows.mean(axis=0)).T])
        between = (sums**2 / sizes).sum()
        within = max(len(rows) * rows.var(axis=0).sum() - between, 1e-12)
        return float(between / within * (len(rows) - len(sizes)) / max(len(sizes) - 1, 1))

    trials = Trials(experiment)
    trials.score = separation
    for hundredths in range(2, 100, 2):
        trial = trials.run(hundredths / 100, progress)
        if trial.categories > most:
            break
        if trial.categories > 1:
            best = max(best, (trial.score, trial.rho))
    return Suggestion({"rho": best[1]})
