"""The next step, forward or backward, at which something of a chosen kind happens."""

from collections.abc import Iterator
from copy import deepcopy
from enum import StrEnum
from itertools import pairwise

import numpy as np

from artsim.analysis.why import verdict_step
from artsim.core.arrays import Ints
from artsim.core.choosing import TOLERANCE
from artsim.core.limits import MAX_ROWS
from artsim.core.loop import CREATED
from artsim.core.progress import Progress
from artsim.sim.presentation import Presentation
from artsim.sim.run import Run
from artsim.sim.steps import MOST_RESETS_SHOWN, Phase

_BLOCK = 2048  # presentations that are searched again at a time


class Breakpoint(StrEnum):
    RESET = "Reset"
    NEW_CATEGORY = "New category"
    CATEGORY_CHANGE = "Change of a category"
    ROW_MOVES = "Row that changes category"
    NEAR_MISS = "Near miss"


def find(
    run: Run,
    frame_index: int,
    step_number: int,
    kind: Breakpoint,
    direction: int,
    category: int,
    margin: float,
    progress: Progress,
) -> tuple[int, int] | None:
    """The nearest such step beyond the given one, as a presentation's index and a step number.

    `category` is the one whose changes count. A near miss is a match within `margin` of the baseline
    vigilance, on either side.
    """
    here = frame_index, step_number
    if kind is Breakpoint.NEAR_MISS:
        blocks = _possible_near_misses(run, frame_index, direction, margin, progress)
    else:
        starts = range(0, len(run), MAX_ROWS)  # a long record is packed, and too large to unpack at once
        part = max(frame_index, 0) // MAX_ROWS
        ahead = starts[part:] if direction > 0 else starts[: part + 1]
        blocks = (_recorded(run, kind, category, start) for start in ahead[::direction])
    for indices in blocks:
        progress()
        for index in map(int, indices[(indices - frame_index) * direction >= 0][::direction]):
            progress()
            for step in _steps(Presentation.of(run, index), kind, margin)[::direction]:
                if (index, step) > here if direction > 0 else (index, step) < here:
                    return index, step
    return None


def _recorded(run: Run, kind: Breakpoint, category: int, start: int) -> Ints:
    """Those of MAX_ROWS presentations from `start` that the record shows to be of this kind."""
    stop = min(start + MAX_ROWS, len(run))
    if kind is Breakpoint.CATEGORY_CHANGE:
        changes = run.changes_to(category, stop)
        return np.asarray(changes[changes >= start])
    if kind is Breakpoint.RESET:
        return start + np.flatnonzero(run.record.resets[start:stop])
    if kind is not Breakpoint.ROW_MOVES:
        return start + np.flatnonzero(run.record.events[start:stop] == CREATED)
    # Apart from inserted inputs, every epoch presents the same rows in the same order.
    rows = run.experiment.data.rows
    indices = np.arange(max(0, start - len(run.experiment.inputs)), stop)
    indices = indices[run.sources(indices) < rows]
    winners = run.record.winners[indices]
    moves = indices[rows:].compress(winners[rows:] != winners[: max(0, len(winners) - rows)])
    return np.asarray(moves[moves >= start])


def _possible_near_misses(
    run: Run, index: int, direction: int, margin: float, progress: Progress
) -> Iterator[Ints]:
    """Presentations that may hold a near miss. A run keeps no matches, so its searches are made again."""
    experiment = run.experiment
    model = run.experiment.model
    vigilance_changes = (
        run.epoch_starts[turn.epoch] + turn.place
        for turn in experiment.vigilance_changes
        if turn.epoch < run.epochs
    )
    bounds = sorted(
        {*range(0, len(run), _BLOCK), *(turn for turn in vigilance_changes if turn < len(run)), len(run)}
    )
    # In these models `closest` can miss a rejected match, so check every presentation with a reset.
    looks_at_all_resets = bool(model.teacher or model.in_logs or model.kernels.decide)
    for start, stop in list(pairwise(bounds))[::direction]:
        if stop <= index if direction > 0 else start > index:
            continue
        network = deepcopy(run.network_after(start))
        indices = np.arange(start, stop)
        closest = np.full(len(indices), np.inf)
        network.train(experiment.inputs, run.sources(indices), progress, experiment.labels, closest)
        is_close = np.abs(model.as_match(closest) - network.model.parameters.rho) <= margin + TOLERANCE
        is_close |= network.model.rules().rho == -np.inf  # nothing is near the logarithm of 0
        yield indices[is_close | (looks_at_all_resets & (run.record.resets[indices] > 0))]


def _steps(shown: Presentation, kind: Breakpoint, margin: float) -> list[int]:
    """The steps of a presentation that show the event."""
    search = shown.search
    if kind is Breakpoint.RESET:
        return [number for number, step in enumerate(shown.steps) if step.phase is Phase.RESET]
    if kind is Breakpoint.ROW_MOVES:
        return [verdict_step(shown, len(search.resets))]
    if kind is not Breakpoint.NEAR_MISS:
        return [len(shown.steps) - 1]
    tested = search.tested[: len(search) - search.is_new]
    if search.rules.tracks and len(search.wrong):  # later tests no longer use the baseline
        tested = tested[: np.argmax(tested == search.wrong[0]) + 1]
    close = np.flatnonzero(np.abs(search.M[tested] - shown.before.model.parameters.rho) <= margin + TOLERANCE)
    # The resets in the middle of a long series share one step.
    return sorted({verdict_step(shown, k) for k in (*close[: MOST_RESETS_SHOWN + 1], *close[-1:])})
