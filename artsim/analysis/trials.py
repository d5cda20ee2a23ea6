"""One experiment, run at one vigilance after another, keeping only a few numbers of each run."""

from functools import partial
from math import inf, isfinite, nan, sqrt
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from artsim.analysis.decimals import lowest_vigilance
from artsim.analysis.measures import Scoring
from artsim.core.arrays import Floats, Ints
from artsim.core.choosing import TOLERANCE
from artsim.core.model import Settling
from artsim.core.network import Coded, Network, Record
from artsim.core.progress import OutOfTime, Progress
from artsim.sim.experiment import Experiment
from artsim.sim.training import train_epochs

_PAST_AN_EDGE = 1e-9  # well clear of the tolerance, so that rounding noise makes no interval
_MOST_CODED = 1_000_000  # numbers; larger data is coded again in each epoch

# A cost is about the seconds on one core, but it is counted and not timed, so that every machine agrees.
_EPOCH_COST = 25e-6
_ROW_COST = 60e-9
_READ_COST = 0.06e-9  # of a weight
_DYNAMICS_FACTOR = 8
_FILTERED_COST = 3e-9  # times the square root of the reads that the filter replaces


class Trial(NamedTuple):
    """A few numbers of one run. If it was cut short, `categories` is a lower bound and the rest unknown."""

    rho: float
    reach: float  # the run is the same from rho up to here; NaN if that cannot be told
    categories: float
    cost: float
    resets: float = nan
    epochs: float = nan
    score: float = nan

    @property
    def is_whole(self) -> bool:
        return isfinite(self.epochs)


class _Trainer:
    """Trains one network again and again, with as little Python as it can, since that holds the GIL.

    It has its own copy of the coded rows, in which a model's dynamics may write.
    """

    def __init__(self, experiment: Experiment) -> None:
        self.network = experiment.network()
        self.epochs_begun = 0
        self._experiment = experiment
        self._labels = experiment.labels if experiment.model.teacher else None
        self._coded: dict[int, tuple[Coded, Ints | None]] = {}  # by the number of epochs that it holds
        self._second_epoch: Record | None = None
        model = experiment.model
        is_small = experiment.data.rows * model.state_rows <= _MOST_CODED
        # A user's model may alter the row that it is given.
        self._keeps_coded = is_small and not (experiment.inserted_inputs or model.kernels.user_class)
        # The second epoch is then due, or else changes nothing.
        self._pairs_epochs = (
            not model.drift and model.settling is not Settling.NEVER and experiment.epochs != 1
        )

    def train(self, rows: Ints, progress: Progress | None) -> Record:
        return self.network.train(self._experiment.inputs, rows, progress, self._labels)

    def train_epoch(self, progress: Progress, epoch: int) -> Record:
        if epoch == 1 and self._second_epoch:
            return self._second_epoch
        self.epochs_begun = epoch + 1
        self._second_epoch = None
        if not self._keeps_coded:
            return self.train(self._experiment.schedule(epoch), progress)
        if epoch or not self._pairs_epochs or self.network.model.passes_nothing:
            return self._train_coded(1, progress)
        self.epochs_begun = 2
        both = self._train_coded(2, progress)
        rows = len(both.winners) // 2
        self._second_epoch = Record(*[column[rows:] for column in both])
        return Record(*[column[:rows] for column in both])

    def _train_coded(self, epochs: int, progress: Progress) -> Record:
        if epochs not in self._coded:
            order = np.tile(self._experiment.order, epochs)
            labels = None if self._labels is None else self._labels[order]
            self._coded[epochs] = self.network.code(self._experiment.inputs[order]), labels
        rows, labels = self._coded[epochs]
        return self.network.train(rows, None, progress, labels)


class Trials:
    """Varies the starting vigilance, and leaves out any later changes of it. Threads may share it."""

    def __init__(
        self, experiment: Experiment, scoring: Scoring | None = None, counts_resets: bool = False
    ) -> None:
        self.experiment = experiment.edited(vigilance_changes=())
        self.model = experiment.model
        self.lowest = lowest_vigilance(self.model)  # stands in for 0
        self._scoring = scoring
        self._counts_resets = counts_resets
        self._idle: list[_Trainer] = []

    def run(
        self,
        rho: float,
        progress: Progress,
        most_cost: float = inf,
        most_categories: float = inf,
        **others: float,
    ) -> Trial:
        """A limit, or OutOfTime from `progress`, cuts it short. `others` are further parameters to change."""
        trainer = self._untrained(rho, others)
        network = trainer.network

        def check(share: float = 0, epoch: int | None = None) -> None:
            progress()
            is_too_costly = most_cost < inf and self.cost(network.count, trainer.epochs_begun) > most_cost
            if is_too_costly or network.count > most_categories:
                raise OutOfTime

        try:
            epochs, _ = train_epochs(self.experiment, network, partial(trainer.train_epoch, check))
        except OutOfTime:
            return Trial(rho, nan, network.count, self.cost(network.count, trainer.epochs_begun))
        else:
            return self._trial_of(rho, network, epochs)
        finally:
            self._idle.append(trainer)

    def run_each(self, vigilances: Floats, progress: Progress, most_cost: float = inf) -> list[Trial]:
        """For rising vigilances. A run stands for all those that it reaches, at no further cost."""
        trials: list[Trial] = []
        for rho in vigilances.tolist():
            is_known = trials and rho <= trials[-1].reach
            trials.append(
                trials[-1]._replace(rho=rho, cost=0) if is_known else self.run(rho, progress, most_cost)
            )
        return trials

    def begin(self, rho: float, until: float) -> Trial:
        """Run the first epoch, without waiting for the compiler, up to the time `until`."""
        trainer = self._untrained(rho, {})
        schedule = self.experiment.schedule(0)
        done = 0
        while done < len(schedule) and (not done or monotonic() < until):
            rows = schedule[done : done + 1 + done // 3]
            trainer.train(rows, None)
            done += len(rows)
        categories = trainer.network.count
        self._idle.append(trainer)
        return Trial(rho, nan, categories, self.cost(categories, 1))

    def cost(self, categories: int, epochs: int) -> float:
        """Of a run that ends with so many categories."""
        kernels = self.model.kernels
        reads = self.model.work(categories)
        search = reads * _READ_COST * (_DYNAMICS_FACTOR if kernels.decide else 1)
        if kernels.filter and not self._counts_resets:
            search = min(search, sqrt(reads) * _FILTERED_COST)
        training = epochs * (_EPOCH_COST + self.experiment.data.rows * (_ROW_COST + search))
        return training + (self._scoring.cost if self._scoring else 0)

    def past(self, reach: Any) -> Any:
        """The first vigilance beyond a run's reach that is clear of rounding noise. It takes arrays too."""
        beyond = reach + self._unit(reach) * _PAST_AN_EDGE
        return self._without_noise(beyond) if self.model.parameters.strict else beyond

    def _untrained(self, rho: float, others: dict[str, float]) -> _Trainer:
        try:
            trainer = self._idle.pop()
        except IndexError:
            trainer = _Trainer(self.experiment)
        network = trainer.network
        network.forget()
        network.counts_resets = self._counts_resets
        rho = max(rho, self.lowest)
        network.model = self.model.changed({"rho": rho} | others) if others else self.model.at_vigilance(rho)
        return trainer

    def _trial_of(self, rho: float, network: Network, epochs: list[Record]) -> Trial:
        resets = sum(int(epoch.resets.sum()) for epoch in epochs) if self._counts_resets else nan
        lowest = network.lowest_match
        score = nan
        if self._scoring:
            score = self._scoring.score(network, self._row_labels(epochs))
            if self._scoring.tests_vigilance:  # so the score holds only while its own matches pass too
                lowest = -inf if self.model.sums_classes else network.lowest_match
        cost = self.cost(network.count, len(epochs))
        return Trial(rho, self._reach(rho, lowest), network.count, cost, resets, len(epochs), score)

    def _row_labels(self, epochs: list[Record]) -> Ints:
        labels = np.empty(len(self.experiment.inputs), np.int32)
        labels[self.experiment.schedule(len(epochs) - 1)] = epochs[-1].winners
        return labels[: self.experiment.data.rows]

    def _reach(self, rho: float, lowest: float) -> float:
        """Under a strict test the smallest match itself fails, so the run reaches to just below it."""
        # Match tracking that lowers vigilance can accept a match below the baseline, which hides the edge.
        if not self.model.has_exact_map or lowest < rho - 2 * TOLERANCE:
            return nan
        edge = self._without_noise(min(lowest, 1.0))
        return float(max(rho, edge - self.model.parameters.strict * self._unit(edge) * _PAST_AN_EDGE))

    def _unit(self, match: Any) -> Any:
        """What rounding noise is relative to."""
        return match + 1e-290 if self.model.in_logs else 1.0

    def _without_noise(self, match: Any) -> Any:
        rounded = (match * 1e9 + 0.5) // 1 / 1e9  # these operators take one number, quickly, or an array
        is_noise = abs(rounded - match) < self._unit(match) * TOLERANCE / 10
        return rounded * is_noise + match * (1 - is_noise)
