"""Moving through a run: by phase, pattern or epoch, or to a bookmark."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Array
from artsim.core.choosing import NO_CLASS, UNLABELLED
from artsim.core.errors import InputError
from artsim.core.limits import MAX_ROWS
from artsim.core.loop import CREATED
from artsim.sim.frame import Frame
from artsim.sim.presentation import Presentation
from artsim.sim.run import Run
from artsim.sim.steps import MOST_RESETS_SHOWN, Phase, plan

LAST = -1  # as a step number


def frame_at(run: Run, index: int, step: int = 0) -> Frame:
    """Positions beyond either end give that end."""
    if index < 0 or not len(run):
        return Frame(run, -1)
    if index >= len(run):
        return Frame(run, len(run))
    presentation = Presentation.of(run, index)
    last = len(presentation.steps) - 1
    return Frame(run, index, presentation, last if step == LAST else min(step, last))


def start(frame: Frame) -> Frame:
    return frame_at(frame.run, -1)


def end(frame: Frame) -> Frame:
    return frame_at(frame.run, len(frame.run))


def next_phase(frame: Frame) -> Frame:
    if not frame.is_last_step:
        return replace(frame, step_number=frame.step_number + 1)
    return frame.probed or frame_at(frame.run, frame.index + 1)


def previous_phase(frame: Frame) -> Frame:
    if frame.step_number:
        return replace(frame, step_number=frame.step_number - 1)
    return frame.probed or frame_at(frame.run, frame.index - 1, LAST)


def next_pattern(frame: Frame) -> Frame:
    """Go to the end of this presentation. From there, go to the end of the next."""
    if frame.presentation and not frame.is_last_step:
        return replace(frame, step_number=len(frame.presentation.steps) - 1)
    return frame.probed or frame_at(frame.run, frame.index + 1, LAST)


def previous_pattern(frame: Frame) -> Frame:
    return frame.probed or frame_at(frame.run, frame.index - 1, LAST)


def next_epoch(frame: Frame) -> Frame:
    later = [start for start in frame.run.epoch_starts if start > frame.done]
    return frame_at(frame.run, later[0] - 1, LAST) if later else end(frame)


def previous_epoch(frame: Frame) -> Frame:
    earlier = [start for start in frame.run.epoch_starts if start <= frame.index]
    return frame_at(frame.run, earlier[-1] - 1, LAST) if earlier else start(frame)


def next_eventful(frame: Frame) -> int:
    """The next presentation with a reset or a new category, or else the end."""
    record = frame.run.record
    for first in range(frame.index + 1, len(frame.run), MAX_ROWS):  # a long record is packed
        part = slice(first, first + MAX_ROWS)
        eventful = (record.resets[part] > 0) | (record.events[part] == CREATED)
        if eventful.any():
            return first + int(eventful.argmax())
    return len(frame.run)


def upcoming(frame: Frame) -> Phase | None:
    """The phase that `next_phase` leads to. None at the end of the run or of a probe."""
    if frame.presentation and not frame.is_last_step:
        return frame.presentation.steps[frame.step_number + 1].phase
    if frame.probed or frame.index >= len(frame.run) or not len(frame.run):
        return None
    return Phase.PRESENT if frame.index + 1 < len(frame.run) else Phase.FINISH


def probe(frame: Frame, values: Array, name: str = "", label: int = NO_CLASS) -> Frame:
    """Show an input to the frame's network, without learning."""
    frame = frame.probed or frame
    return Frame(frame.run, frame.index, Presentation.probe(frame.network, values, name, label), probed=frame)


def _first_steps(run: Run) -> Array:
    """The number of each presentation's first step, and then that of the end."""
    supervised = bool(run.experiment.model.teacher)
    lengths = np.array(  # of a presentation, by its resets and by how it ends
        [
            [len(plan(resets, winner, supervised=supervised)) for winner in range(UNLABELLED, 1)]
            for resets in range(MOST_RESETS_SHOWN + 2)
        ]
    )
    resets = np.minimum(run.record.resets, MOST_RESETS_SHOWN + 1)
    winners = np.minimum(run.record.winners, 0)
    return np.concatenate([[1], 1 + np.cumsum(lengths[resets, winners - UNLABELLED])])


def step_number(frame: Frame) -> int:
    """The inverse of `numbered_step`."""
    return int(_first_steps(frame.run)[frame.index]) + frame.step_number if frame.index >= 0 else 0


def numbered_step(run: Run, number: int) -> Frame:
    """Step 0 is the start, and each phase of each presentation is one more."""
    firsts = _first_steps(run)
    if not 0 <= number <= firsts[-1]:
        raise InputError(f"There is no step {number}: this run has the steps 0 to {firsts[-1]}.")
    index = int(np.searchsorted(firsts, number, side="right")) - 1
    return frame_at(run, index, number - int(firsts[index]))


class Bookmark(NamedTuple):
    """A position that keeps its meaning in another run of the same data."""

    epoch: int = 0
    place: int = -1
    step: int = 0
    at_end: bool = False

    @classmethod
    def of(cls, frame: Frame) -> "Bookmark":
        frame = frame.probed or frame
        step = LAST if frame.is_last_step else frame.step_number
        return cls(*frame.run.locate(frame.index), step, at_end=frame.phase is Phase.FINISH)

    def frame_in(self, run: Run) -> Frame:
        if self.at_end or self.epoch >= run.epochs:
            return frame_at(run, len(run))
        index = min(run.epoch_starts[self.epoch] + self.place, run.epoch_starts[self.epoch + 1] - 1)
        return frame_at(run, index, self.step)
