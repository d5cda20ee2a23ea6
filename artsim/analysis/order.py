"""How much a result depends on the order of the rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from artsim.analysis.groupings import regrouped, split_share
from artsim.analysis.measures import count_clusters
from artsim.analysis.parallel import FEW_CATEGORIES, Result, in_batches, prepare_runs
from artsim.analysis.trials import Trial, Trials
from artsim.core.arrays import Array, Floats, Ints
from artsim.core.progress import Progress
from artsim.sim.experiment import Experiment
from artsim.sim.ordering import shuffled
from artsim.sim.run import Run
from artsim.sim.training import compute

SHUFFLES = 40
INSTABILITY = (
    "The share of the shuffles in which a row ends up grouped differently than in the present order."
)

_DEPENDENCE_COST = 1.0  # see Trials.cost. It is small, since nobody has asked for these runs.
_BAND_COST = 10.0
_BAND_STEPS = 100, 20, 10, 5  # of vigilance; large data gets fewer
_FEWEST_FOR_A_BAND = 8  # shuffles


@dataclass(frozen=True, eq=False)
class Sensitivity:
    seeds: Ints
    counts: Ints  # of categories for each seed, or of clusters if the model joins categories
    instability: Floats  # for each row: see INSTABILITY


class Dependence(NamedTuple):
    shuffles: int
    fewest: int  # categories, or clusters if the model joins categories
    most: int
    split: float  # the mean share of the run's pairs of rows in one group that a shuffle parts


@dataclass(frozen=True, eq=False)
class Band:
    """The spread of the count of categories. Vigilances whose runs take too long are left out."""

    rho: Floats
    fewest: Ints
    most: Ints
    shuffles: int  # with the seeds from 1 to this


def over_shuffles(
    run: Run, shuffles: int, result_of: Callable[[Run, Progress], Result], progress: Progress
) -> Iterator[list[Result]]:
    """Repeat a run in the orders with the seeds from 1 to `shuffles`. Yields the results a few at a time."""
    experiment = run.experiment
    prepare_runs(experiment, shuffles, run.network.count)

    def result_for(seed: int, report: Progress) -> Result:
        return result_of(compute(shuffled(experiment, seed), report), report)

    return in_batches(experiment, result_for, range(1, shuffles + 1), progress)


def sensitivity(run: Run, shuffles: int, progress: Progress) -> Iterator[Sensitivity]:
    """Yield the result of more and more shuffles."""
    labels = run.clusters
    counts = []
    moves = np.zeros(len(labels))

    def compared(other: Run, _: Progress) -> tuple[int, Array]:
        return count_clusters(other.network), regrouped(labels, other.clusters)

    for results in over_shuffles(run, shuffles, compared, progress):
        for count, moved in results:
            counts.append(count)
            moves += moved
        yield Sensitivity(np.arange(1, len(counts) + 1), np.array(counts), moves / len(counts))


def dependence(run: Run, progress: Progress, shuffles: int = SHUFFLES) -> Dependence:
    """The shuffles of `sensitivity`, in brief. Slow runs allow fewer, but at least one."""
    labels = run.clusters
    cost = Trials(run.experiment, counts_resets=True).cost(run.network.count, max(run.epochs, 1))
    shuffles = min(shuffles, 1 + int(_DEPENDENCE_COST / cost))

    def compared(other: Run, _: Progress) -> tuple[int, float]:
        return count_clusters(other.network), split_share(labels, other.clusters)

    counts, splits = zip(*chain(*over_shuffles(run, shuffles, compared, progress)), strict=True)
    return Dependence(shuffles, min(counts), max(counts), float(np.mean(splits)))


def band(experiment: Experiment, progress: Progress, shuffles: int = SHUFFLES) -> Iterator[Band]:
    """Yield the band of more and more shuffles. Slow runs allow fewer of them, at fewer vigilances."""
    prepare_runs(experiment, shuffles * min(_BAND_STEPS[0], experiment.data.rows))
    usual_cost = Trials(experiment).cost(FEW_CATEGORIES, 2)
    allowed = _BAND_COST / _FEWEST_FOR_A_BAND  # for one shuffle
    steps = next((steps for steps in _BAND_STEPS if steps * usual_cost < allowed / 2), _BAND_STEPS[-1])
    rho = np.arange(steps + 1) / steps
    first = Trials(shuffled(experiment, 1)).run_each(rho, progress, 5 * allowed / steps)
    rho = rho[[trial.is_whole for trial in first]]
    whole = [trial for trial in first if trial.is_whole]
    affordable = int(_BAND_COST / sum(trial.cost for trial in whole)) if whole else 0

    def trials_of(seed: int, report: Progress) -> list[Trial]:
        return Trials(shuffled(experiment, seed)).run_each(rho, report)

    others = in_batches(experiment, trials_of, range(2, min(shuffles, affordable) + 1), progress)
    for found in accumulate(others, initial=[whole]):
        counts = np.array([[trial.categories for trial in trials] for trials in found], int)
        yield Band(rho, counts.min(axis=0), counts.max(axis=0), len(counts))
