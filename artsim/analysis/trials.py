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

    def __init__(self, experiment: Experiment, counts_resets: bool = True) -> None:
        self.experiment = experiment.edited(vigilance_changes=())
        self.model = experiment.model
        self.lowest = lowest_vigilance(self.model)  # stands in for 0
        self.most_categories = np.inf  # a run that makes more is cut short
        self.score: Score | None = None
        self.score_tests_vigilance = False  # as a cautious prediction does
        self._network = self.experiment.network()
        self._network.counts_resets = counts_resets
        self._labels = experiment.labels if self.model.teacher else None

    def run(self, rho: float, progress: Progress, seconds: float = np.inf, **others: float) -> Trial:
        """`others` are further parameters to change."""
        experiment = self.experiment
        network = self._untrained(rho, **others)
        in_time = limited(progress, seconds)

        def check(share: float = 0, epoch: int | None = None) -> None:
            in_time(share, epoch)
            if network.count > self.most_categories:
                raise OutOfTime

        def train(epoch: int) -> Record:
            return network.train(experiment.inputs, experiment.schedule(epoch), check, self._labels)

        try:
            epochs, _ = train_epochs(experiment, network, train)
        except OutOfTime:
            return Trial(rho, nan, network.count)
        resets = sum(int(epoch.resets.sum()) for epoch in epochs)
        lowest = network.lowest_match
        score = self.score(network, self._row_labels(epochs)) if self.score else nan
        if self.score_tests_vigilance:  # so the score holds only while its own matches pass too
            lowest = -np.inf if self.model.sums_classes else network.lowest_match
        return Trial(rho, self._reach(rho, lowest), network.count, resets, len(epochs), score)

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

    def past(self, reach: Any) -> Any:
        """The first vigilance beyond a run's reach that is clear of rounding noise. It takes arrays too."""
        beyond = reach + self._unit(reach) * _PAST_AN_EDGE
        return self._without_noise(beyond) if self.model.parameters.strict else beyond

    def _unit(self, match: Any) -> Any:
        """What rounding noise is relative to."""
        return match + 1e-290 if self.model.in_logs else 1.0

    def _without_noise(self, match: Any) -> Any:
        rounded = np.round(match, 9)
        return np.where(abs(rounded - match) < self._unit(match) * TOLERANCE / 10, rounded, match)[()]

    def _reach(self, rho: float, lowest: float) -> float:
        """Under a strict test the smallest match itself fails, so the run reaches to just below it."""
        # Match tracking that lowers vigilance can accept a match below the baseline, which hides the edge.
        if not self.model.has_exact_map or lowest < rho - 2 * TOLERANCE:
            return nan
        edge = float(self._without_noise(min(lowest, 1.0)))
        return max(rho, edge - self.model.parameters.strict * self._unit(edge) * _PAST_AN_EDGE)

    def _untrained(self, rho: float, **others: float) -> Network:
        self._network.forget()
        self._network.model = self.model.changed({"rho": max(rho, self.lowest)} | others)
        return self._network

    def _row_labels(self, epochs: list[Record]) -> Ints:
        labels = np.empty(len(self.experiment.inputs), np.int32)
        labels[self.experiment.schedule(len(epochs) - 1)] = epochs[-1].winners
        return labels[: self.experiment.data.rows]
