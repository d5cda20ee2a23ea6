"""Tests of a trained network, with or without a teacher: on rows or on noisy copies, at each vigilance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from artsim.analysis.marking import Basis, Marking, marking_of_copies, marking_of_rows
from artsim.analysis.noise import Copies, Noise
from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.core.network import Network
from artsim.core.progress import Progress, part_of, silent
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.run import Run
from artsim.sim.scoring import Score
from artsim.sim.training import compute

MOST_VIGILANCES = 8
_MOST_ANSWERS = 20_000_000


@dataclass(frozen=True)
class Conditions:
    """What is tested. Without noise it is the test rows, or if there are none the training rows."""

    noise: Noise | None = None
    vigilances: tuple[float, ...] = ()  # the network is trained afresh at each, if there are any

    def __post_init__(self) -> None:
        if len(self.vigilances) > MOST_VIGILANCES:
            raise InputError(f"Give at most {MOST_VIGILANCES} vigilances.")
        for rho in self.vigilances:
            if not 0 <= rho <= 1:
                raise InputError(f"Vigilance is from 0 to 1, and not {rho:g}.")

    @property
    def is_series(self) -> bool:
        """Whether the result is a table."""
        return bool(self.noise or self.vigilances)


def conditions_for(experiment: Experiment, chosen: Conditions | None) -> Conditions:
    """Until the user chooses, patterns with neither test rows nor a teacher are tested with noise."""
    takes_noise = experiment.data.is_patterns
    if chosen:
        return chosen if takes_noise else replace(chosen, noise=None)
    return Conditions(Noise() if takes_noise and not (experiment.test or experiment.model.teacher) else None)


@dataclass(frozen=True, eq=False)
class Outcome:
    """One network's answers to one set of inputs, which count from 0."""

    rho: float
    categories: int
    basis: Basis
    rows: Dataset  # as the experiment holds them; the score's data has the right answers for classes
    copies: Copies | None
    score: Score

    @property
    def percent(self) -> float | None:
        return None if self.copies is None else self.copies.percent

    @property
    def measure_name(self) -> str:
        if self.score.outputs.is_continuous:
            return "RMS error"
        return "recognised" if self.basis is Basis.ORIGINAL else "accuracy"

    @property
    def title(self) -> str:
        """Of its column in a table, such as "5% flipped"."""
        return self.measure_name if self.copies is None else f"{self.percent:g}% {self.copies.noise.damage}"

    def __len__(self) -> int:
        return len(self.score.predictions)

    def row(self, k: int) -> int:
        return k % self.rows.rows

    def values(self, k: int) -> Array:
        return self.rows.values[k] if self.copies is None else self.copies[k]

    def copy_number(self, k: int) -> int:
        return k // self.rows.rows + 1

    def truth(self, k: int) -> str:
        """The right answer, or "" if there is none."""
        return self.score.data.class_name(self.row(k))

    def answer(self, k: int) -> str:
        answer = self.score.predictions[k]
        if not self.score.outputs.is_continuous:
            return self.answers[int(answer)]
        return self.basis.no_answer if np.isnan(answer) else f"{answer:.6g}"

    def is_right(self, k: int) -> bool | None:
        """None if there is no right answer, or the target is continuous."""
        truth = self.score.data.classes
        if truth is None or truth[self.row(k)] < 0 or self.score.outputs.is_continuous:
            return None
        return bool(truth[self.row(k)] == self.score.predictions[k])

    @cached_property
    def answers(self) -> tuple[str, ...]:
        """The titles of the confusion matrix's columns."""
        return *(self.score.data.class_names or ())[: self.score.outputs.labels], self.basis.no_answer


def outcomes(run: Run, conditions: Conditions, progress: Progress = silent) -> Iterator[Outcome]:
    """For each vigilance in turn, an outcome at each percentage. All vigilances get the same copies."""
    experiment = run.experiment
    noise = conditions.noise
    levels = [Copies(experiment.data, noise, percent) for percent in noise.percents] if noise else []
    vigilances: tuple[float | None, ...] = conditions.vigilances or (None,)
    if (answers := sum(map(len, levels)) * len(vigilances)) > _MOST_ANSWERS:
        raise InputError(f"This test takes {answers:,} searches; the limit is {_MOST_ANSWERS:,}.")
    for k, rho in enumerate(vigilances):
        report = part_of(progress, k / len(vigilances), (k + 1) / len(vigilances))
        trained = run if rho is None else compute(at_vigilance(experiment, rho), part_of(report, 0, 0))
        if not levels:
            yield outcome_on_rows(experiment, trained.network, report)
            continue
        marking = marking_of_copies(trained.network, experiment.data, part_of(report, 0, 0))
        for level, copies in enumerate(levels):
            yield _on_copies(marking, copies, part_of(report, level / len(levels), (level + 1) / len(levels)))


def by_vigilance(found: Sequence[Outcome]) -> list[list[Outcome]]:
    """The lines of the table. The last is short while the outcomes are still coming."""
    copies = found[0].copies if found else None
    width = 1 if copies is None else len(copies.noise.percents)
    return [list(found[start : start + width]) for start in range(0, len(found), width)]


def at_vigilance(experiment: Experiment, rho: float) -> Experiment:
    """The experiment with this vigilance from start to end."""
    return experiment.edited(vigilance_changes=()).with_vigilance(rho)


def outcome_on_rows(experiment: Experiment, network: Network, progress: Progress = silent) -> Outcome:
    """On the test rows, or if there are none on the training rows."""
    rows = experiment.test or experiment.data
    marking = marking_of_rows(network, experiment.data, rows, part_of(progress, 0, 0))
    return _outcome(marking, rows, None, marking.answer(rows.values, progress))


def _on_copies(marking: Marking, copies: Copies, progress: Progress) -> Outcome:
    parts = [marking.answer(copies.data.values[:0], progress)]
    done = 0
    for block in copies.blocks():
        report = part_of(progress, done / len(copies), (done + len(block)) / len(copies))
        parts.append(marking.answer(block, report))
        done += len(block)
    return _outcome(marking, copies.data, copies, np.concatenate(parts))


def _outcome(marking: Marking, rows: Dataset, copies: Copies | None, answers: Array) -> Outcome:
    network = marking.network
    score = Score(marking.rows, marking.outputs, answers)
    _ = score.misses  # counted here, on the caller's worker
    return Outcome(float(network.model.parameters.rho), network.count, marking.basis, rows, copies, score)
