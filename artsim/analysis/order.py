"""How much a result depends on the order of the rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from time import monotonic
from typing import NamedTuple

import numpy as np

from artsim.analysis.groupings import regrouped, split_share
from artsim.analysis.measures import count_clusters
from artsim.analysis.trials import Trials
from artsim.core.arrays import Floats, Ints
from artsim.core.engine import compile_now
from artsim.core.progress import Progress
from artsim.sim.experiment import Experiment
from artsim.sim.ordering import shuffled
from artsim.sim.run import Run
from artsim.sim.training import compute

INSTABILITY = (
    "The share of the shuffles in which a row ends up grouped differently than in the present order."
)

_FEWEST_FOR_A_BAND = 8  # shuffles; the first may take only this fraction of the time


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


def sensitivity(experiment: Experiment, shuffles: int, progress: Progress) -> Iterator[Sensitivity]:
    """Yield the result after each further shuffle. The seeds count from 1."""
    labels = compute(experiment, progress).clusters
    counts = []
    moves = np.zeros(len(labels))
    for seed in range(1, shuffles + 1):
        run = compute(shuffled(experiment, seed), progress)
        counts.append(count_clusters(run.network))
        moves += regrouped(labels, run.clusters)
        yield Sensitivity(np.arange(1, seed + 1), np.array(counts), moves / seed)


def dependence(run: Run, progress: Progress, shuffles: int = 20, seconds: float = 10) -> Dependence:
    """The first shuffles of `sensitivity`, in brief. Slow runs allow fewer, but at least one."""
    deadline = monotonic() + seconds
    labels = run.clusters
    counts: list[int] = []
    splits = []
    while len(counts) < shuffles and (not counts or monotonic() < deadline):
        other = compute(shuffled(run.experiment, len(counts) + 1), progress)
        counts.append(count_clusters(other.network))
        splits.append(split_share(labels, other.clusters))
    return Dependence(len(counts), min(counts), max(counts), float(np.mean(splits)))


def band(
    experiment: Experiment, progress: Progress, shuffles: int = 20, seconds: float = 20
) -> Iterator[Band]:
    """Yield the band after each further shuffle, until there are enough or time is up. Ignores turns."""
    compile_now(experiment.model)
    deadline = monotonic() + seconds
    first = _counts_within(Trials(shuffled(experiment, 1)), progress, seconds / _FEWEST_FOR_A_BAND)
    rho = sorted(first)
    counts = [[first[each] for each in rho]]
    while True:
        spread = np.array(counts, int)
        yield Band(np.array(rho), spread.min(axis=0), spread.max(axis=0), len(counts))
        if len(counts) >= shuffles or not rho:
            return
        trials = Trials(shuffled(experiment, len(counts) + 1))
        runs = (trials.run(each, progress, deadline - monotonic()) for each in rho)
        found = list(takewhile(lambda trial: trial.is_whole, runs))
        if len(found) < len(rho):
            return
        counts.append([trial.categories for trial in found])


def _counts_within(trials: Trials, progress: Progress, seconds: float) -> dict[float, float]:
    """The counts at as many hundredths as there is time for, coarse first."""
    deadline = monotonic() + seconds
    counts = {}
    too_slow = np.inf
    for stride in (20, 10, 5, 1):
        for rho in (hundredths / 100 for hundredths in range(0, 101, stride)):
            if rho not in counts and rho < too_slow:
                trial = trials.run(rho, progress, (deadline - monotonic()) / 2)
                if trial.is_whole:
                    counts[rho] = trial.categories
                else:  # higher vigilances make more categories, and would be even slower
                    too_slow = rho
    return counts
