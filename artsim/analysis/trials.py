"""One experiment, run at one vigilance after another, keeping only a few numbers of each run."""

from math import isfinite, nan
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from artsim.analysis.decimals import lowest_vigilance
from artsim.analysis.measures import Score
from artsim.core.arrays import Ints
from artsim.core.choosing import TOLERANCE
from artsim.core.network import Network, Record
from artsim.core.progress import OutOfTime, Progress, limited
from artsim.sim.experiment import Experiment
from artsim.sim.training import train_epochs

_PAST_AN_EDGE = 1e-9  # well clear of the tolerance, so that rounding noise makes no interval


class Trial(NamedTuple):
    """A few numbers of one run. If it was cut short, only `categories` is known, as a lower bound."""

    rho: float
    reach: float  # the run is the same from rho up to here; NaN if that cannot be told
    categories: float
    resets: float = nan
    epochs: float = nan
    score: float = nan

    @property
    def is_whole(self) -> bool:
        return isfinite(self.epochs)


class Trials:
    """Varies the starting vigilance, and leaves out any later changes of it."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment.edited(vigilance_changes=())
        self.model = experiment.model
        self.lowest = lowest_vigilance(self.model)  # stands in for 0
        self.score: Score | None = None
        self._network = self.experiment.network()
        self._labels = experiment.labels if self.model.teacher else None

    def run(self, rho: float, progress: Progress, seconds: float = np.inf) -> Trial:
        experiment = self.experiment
        network = self._untrained(rho)
        in_time = limited(progress, seconds)

        def train(epoch: int) -> Record:
            schedule = experiment.schedule(epoch)
            return network.train(experiment.inputs, schedule, in_time, self._labels)

        try:
            epochs, _ = train_epochs(experiment, network, train)
        except OutOfTime:
            return Trial(rho, nan, network.count)
        resets = sum(int(epoch.resets.sum()) for epoch in epochs)
        score = self.score(self._row_labels(epochs)) if self.score else nan
        return Trial(rho, self._reach(rho, network.lowest_match), network.count, resets, len(epochs), score)

    def begin(self, rho: float, until: float) -> tuple[Trial, bool]:
        """Run the first epoch, interpreted, up to the time `until`. Also returns whether it finished."""
        network = self._untrained(rho)
        schedule = self.experiment.schedule(0)
        done = 0
        while done < len(schedule) and (not done or monotonic() < until):
            rows = schedule[done : done + 1 + done // 3]
            network.train(self.experiment.inputs, rows, None, self._labels)
            done += len(rows)
        return Trial(rho, nan, network.count), done == len(schedule)

    def past(self, edge: Any) -> Any:
        """A vigilance just above an edge, by more than rounding noise. It takes a number or an array."""
        return edge + self._unit(edge) * _PAST_AN_EDGE

    def _unit(self, match: Any) -> Any:
        """What rounding noise is relative to."""
        return match + 1e-290 if self.model.in_logs else 1.0

    def _reach(self, rho: float, lowest: float) -> float:
        # Match tracking that lowers vigilance can accept a match below the baseline, which hides the edge.
        if not self.model.has_exact_map or lowest < rho - 2 * TOLERANCE:
            return nan
        edge = min(lowest, 1.0)
        rounded = round(edge, 9)
        return max(rho, rounded if abs(rounded - edge) < self._unit(edge) * TOLERANCE / 10 else edge)

    def _untrained(self, rho: float) -> Network:
        self._network.forget()
        self._network.model = self.model.changed({"rho": max(rho, self.lowest)})
        return self._network

    def _row_labels(self, epochs: list[Record]) -> Ints:
        labels = np.empty(len(self.experiment.inputs), np.int32)
        labels[self.experiment.schedule(len(epochs) - 1)] = epochs[-1].winners
        return labels[: self.experiment.data.rows]
