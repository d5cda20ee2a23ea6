"""Two runs of the same rows, A and B: where they first differ, why, and how differently they end."""

from dataclasses import dataclass

import numpy as np

from artsim.analysis.groupings import agreement, first_members, regrouped
from artsim.analysis.why import verdict_step, why_not
from artsim.core.arrays import Array, Ints
from artsim.core.errors import InputError
from artsim.core.progress import Progress
from artsim.narration import naming
from artsim.narration.phrases import input_name
from artsim.sim.experiment import Experiment
from artsim.sim.frame import Frame
from artsim.sim.navigation import frame_at
from artsim.sim.presentation import Presentation
from artsim.sim.run import Run


@dataclass(frozen=True, eq=False)
class Difference:
    regrouped: Array  # per row
    agreement: float  # the adjusted Rand index of the final labels
    sentence: str
    first: int | None = None  # the presentation in A
    first_in_b: int | None = None  # that of the same row in B: another index only under another schedule
    steps: tuple[int, int] = (0, 0)


def compare(a: Run, b: Run, progress: Progress) -> Difference:
    """Under one schedule, the runs diverge at the first presentation that has different winners.

    Under two orders neither positions nor category numbers correspond. They then diverge at the first row
    of A that goes with other earlier rows than it does in the same epoch of B.
    """
    if a.experiment.data.rows != b.experiment.data.rows:
        raise InputError("Only runs with the same number of rows can be compared.")
    progress()
    ending = regrouped(a.clusters, b.clusters), agreement(a.clusters, b.clusters)
    progress()
    if _have_one_schedule(a.experiment, b.experiment):
        return _compare_same_order(a, b, ending)
    for epoch in range(max(a.epochs, b.epochs) if len(a) and len(b) else 0):
        progress()
        if difference := _compare_other_order(a, b, epoch, ending):
            return difference
    sentence = "The orders differ, but every epoch groups the rows <b>the same</b> in both runs."
    return Difference(*ending, sentence)


def _have_one_schedule(a: Experiment, b: Experiment) -> bool:
    slots = [[extra[:2] for extra in experiment.inserted_inputs] for experiment in (a, b)]
    return np.array_equal(a.order, b.order) and slots[0] == slots[1]


def _compare_same_order(a: Run, b: Run, ending: tuple[Array, float]) -> Difference:
    shared = min(len(a), len(b))
    differing = np.flatnonzero(a.record.winners[:shared] != b.record.winners[:shared])
    if not len(differing):
        longer = "" if len(a) == len(b) else f" until {'A' if len(a) < len(b) else 'B'} stops"
        return Difference(*ending, f"Both runs give every input <b>the same</b> category{longer}.")
    first = int(differing[0])
    in_a, in_b = frame_at(a, first), frame_at(b, first)

    # Explain by a category that wins in one run, preferably one that the other run resets.
    def is_pivot(sides: tuple[Frame, Frame, str]) -> tuple[bool, bool]:
        taken = _shown(sides[0]).search
        other = _shown(sides[1]).search
        return taken.winner in other.resets, 0 <= taken.winner < taken.count

    taker, other, side = max((in_a, in_b, "B"), (in_b, in_a, "A"), key=is_pivot)
    j = _shown(taker).search.winner
    sentence = f"The runs part at {_name(in_a)}: {_outcome(in_a)} in A, {_outcome(in_b)} in B."
    if 0 <= j < _shown(other).search.count:
        reason = why_not(other, j)
        sentence += f" In {side}, {reason[0].lower()}{reason[1:]}"
    return Difference(*ending, sentence, first, first, (_step(in_a, j), _step(in_b, j)))


def _compare_other_order(a: Run, b: Run, epoch: int, ending: tuple[Array, float]) -> Difference | None:
    """The first difference in one epoch, going through the rows in A's order."""
    indices = [_presentations(run, epoch)[a.experiment.order] for run in (a, b)]
    mates_a, mates_b = (
        first_members(run.record.winners[own]) for run, own in zip((a, b), indices, strict=True)
    )
    differing = np.flatnonzero(mates_a != mates_b)
    if not len(differing):
        return None
    k = int(differing[0])
    frames = frame_at(a, int(indices[0][k])), frame_at(b, int(indices[1][k]))
    sentence = f"The runs part at {_name(frames[0])}: {_outcome(frames[0])} in A, {_outcome(frames[1])} in B."
    pivots = [-1, -1]
    mates = [(int(mate), side) for side, mate in enumerate((mates_a[k], mates_b[k])) if 0 <= mate < k]
    if mates:
        mate, together = mates[0]  # an earlier row, and the run in which both share a category
        runs = a, b
        apart = 1 - together
        index = int(indices[apart][mate])
        pivots[apart] = int(runs[apart].record.winners[index])
        sentence += f" Only in {'AB'[together]} is it with {_name(frame_at(runs[apart], index))}"
        if index > frames[apart].index:
            sentence += f", which in {'AB'[apart]} comes after it."
        elif pivots[apart] < 0:
            sentence += f", which in {'AB'[apart]} gets no category."
        else:
            sentence += f", which in {'AB'[apart]} went to category {pivots[apart] + 1}. "
            sentence += why_not(frames[apart], pivots[apart])
    steps = _step(frames[0], pivots[0]), _step(frames[1], pivots[1])
    return Difference(*ending, sentence, frames[0].index, frames[1].index, steps)


def _presentations(run: Run, epoch: int) -> Ints:
    """Each row's presentation in an epoch, or in the last if the run is shorter."""
    epoch = min(epoch, run.epochs - 1)
    return run.epoch_starts[epoch] + np.argsort(run.experiment.schedule(epoch))[: run.experiment.data.rows]


def _shown(frame: Frame) -> Presentation:
    assert frame.presentation
    return frame.presentation


def _name(frame: Frame) -> str:
    return input_name(frame, _shown(frame))


def _outcome(frame: Frame) -> str:
    search = _shown(frame).search
    if search.winner < 0:
        return f"<b>no category</b> ({naming.NO_CATEGORY[search.winner]})"
    return f"<b>{'new ' if search.is_new else ''}category {search.winner + 1}</b>"


def _step(frame: Frame, j: int) -> int:
    """Where category `j` is reset, or else where the search ends."""
    resets = _shown(frame).search.resets
    return verdict_step(_shown(frame), int(np.argmax(resets == j)) if j in resets else len(resets))
