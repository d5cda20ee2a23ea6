"""How well a network answers: on one set of rows, and as training goes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import NO_CLASS
from artsim.core.errors import InputError
from artsim.core.network import Network
from artsim.core.progress import Progress, silent
from artsim.core.supervision import Outputs, SupervisedNetwork, supervised
from artsim.sim.dataset import Dataset
from artsim.sim.run import Run

_POSITIONS = 60
_CURVE_WORK = 1_000_000_000  # reads of a weight, for each of the two curves
_FEWEST_SAMPLED, _MOST_SAMPLED = 100, 5_000


@dataclass(frozen=True, eq=False)
class Score:
    """The counts are over the rows that have a label. "Don't know" is neither right nor wrong.

    The predictions may go through the rows several times, for copies of them.
    """

    data: Dataset
    outputs: Outputs
    predictions: Array  # a class or NO_CLASS for each row; for a continuous target, a value or NaN

    @cached_property
    def _truths(self) -> Ints:
        return np.resize(self.data.labels, len(self.predictions))

    @cached_property
    def _labelled(self) -> Array:
        return np.asarray(self._truths != NO_CLASS)

    @cached_property
    def _answered(self) -> Ints:
        known = ~np.isnan(self.predictions) if self.outputs.is_continuous else self.predictions != NO_CLASS
        return np.flatnonzero(self._labelled & known)

    @cached_property
    def _residuals(self) -> Array:
        truth = self._truths[self._answered]
        values = self.data.class_values if self.outputs.is_continuous else None
        return np.asarray(self.predictions[self._answered] - (truth if values is None else values[truth]))

    @cached_property
    def errors(self) -> Ints:
        """The rows with a wrong answer: in order, or for a continuous target the worst first."""
        misses = np.abs(self._residuals) if self.outputs.is_continuous else self._residuals != 0
        return self._answered[np.argsort(-1.0 * misses, kind="stable")[: np.count_nonzero(misses)]]

    @cached_property
    def misses(self) -> Ints:
        """The rows with a wrong answer, and after them those with none."""
        unanswered = self._labelled.copy()
        unanswered[self._answered] = False
        return np.append(self.errors, np.flatnonzero(unanswered))

    @cached_property
    def labelled(self) -> int:
        return int(np.count_nonzero(self._labelled))

    @property
    def right(self) -> int:
        return len(self._answered) - self.wrong

    @property
    def wrong(self) -> int:
        return len(self.errors)

    @property
    def unknown(self) -> int:
        return self.labelled - len(self._answered)

    @property
    def accuracy(self) -> float | None:
        return self.right / self.labelled if self.labelled and not self.outputs.is_continuous else None

    @property
    def rms(self) -> float | None:
        """For a continuous target: the root mean square error of the answers, in the target's units."""
        if not (self.outputs.is_continuous and len(self._answered)):
            return None
        return float(np.hypot.reduce(self._residuals, initial=0) / np.sqrt(len(self._answered)))

    @property
    def measure(self) -> float | None:
        """The accuracy, or for a continuous target the RMS error."""
        return self.rms if self.outputs.is_continuous else self.accuracy

    @cached_property
    def confusion(self) -> Ints | None:
        """A row for each of the data's classes; a column for each of the network's, then "don't know"."""
        if self.outputs.is_continuous:
            return None
        rows = max(len(self.data.class_names or ()), self.outputs.labels)
        counts = np.zeros((rows, self.outputs.labels + 1), np.int64)
        np.add.at(counts, (self._truths[self._labelled], self.predictions[self._labelled]), 1)
        return counts


def score(network: Network, dataset: Dataset, progress: Progress = silent) -> Score:
    """The dataset numbers its classes as the training data does, and may have more after those."""
    network = supervised(network)
    check_targets(network, dataset)
    return Score(dataset, network.outputs, network.predict(dataset.values, progress))


def check_targets(network: SupervisedNetwork, dataset: Dataset) -> None:
    if network.outputs.is_continuous and dataset.class_names and dataset.class_values is None:
        raise InputError("The target is continuous, so the labels must all be numbers.")


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """Accuracy, or for a continuous target the RMS error. It is NaN where there is nothing to measure."""

    done: Ints  # presentations
    training: Floats  # on the training rows, also those not presented yet
    test: Floats | None
    is_continuous: bool
    sample: int | None  # the sample's size, if a larger set was sampled

    @property
    def note(self) -> str:
        return f"Measured on a random sample of {self.sample:,} rows." if self.sample else ""


def learning_curve(run: Run, progress: Progress = silent) -> LearningCurve:
    experiment = run.experiment
    done = np.unique(np.ceil(len(run) * np.linspace(0, 1, _POSITIONS + 1) ** 2).astype(np.intp))[1:]
    work = max(1, len(done)) * experiment.model.work(run.network.count)
    size = int(np.clip(_CURVE_WORK // work, _FEWEST_SAMPLED, _MOST_SAMPLED))
    sets = [data for data in (experiment.data, experiment.test) if data]
    samples = [_sample(data, size) for data in sets]
    supervised(run.network).prepare_for(len(done) * sum(data.rows for data in samples))

    def measured(position: int) -> list[float | None]:
        progress()
        return [score(run.network_after(position), data, progress).measure for data in samples]

    curves = np.array([measured(position) for position in done.tolist()], float).reshape(-1, len(sets)).T
    is_sampled = any(np.count_nonzero(data.labels != NO_CLASS) > size for data in sets)
    test = curves[1] if experiment.test else None
    sample = size if is_sampled else None
    return LearningCurve(done, curves[0], test, experiment.outputs.is_continuous, sample)


def _sample(data: Dataset, size: int) -> Dataset:
    rows = np.flatnonzero(data.labels != NO_CLASS)
    return data.subset(np.random.default_rng(0).choice(rows, size, False) if len(rows) > size else rows)
