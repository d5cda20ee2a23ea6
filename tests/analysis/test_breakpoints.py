"""Breakpoints stop where a person stepping through every frame would."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from artsim.analysis import breakpoints
from artsim.analysis.breakpoints import Breakpoint, find
from artsim.core.search import Verdict
from artsim.models import MODELS
from artsim.sim.steps import Phase
from artsim.sim.training import compute
from tests.analysis.cases import Cancelled, cancel, experiments, sample, silent, slides
from tests.sim.support import frames, position

MARGIN = 0.1


def is_near_miss(frame):
    if frame.phase not in (Phase.RESET, Phase.RESONATE):
        return False
    search = frame.presentation.search
    attempts = list(search)
    for k in range(frame.step.attempt, max(frame.step.inhibited, frame.step.attempt + 1)):
        is_tracked = search.rules.tracks and Verdict.WRONG_CLASS in [each.verdict for each in attempts[:k]]
        is_close = abs(attempts[k].match - frame.rho) <= MARGIN + 1e-12
        if is_close and not is_tracked and attempts[k].verdict is not Verdict.NEW:
            return True
    return False


def moves_a_row(frame):
    shown, run = frame.presentation, frame.run
    is_decided = frame.phase is Phase.RESONATE if shown.search.winner >= 0 else frame.is_last_step
    if not is_decided or not run.locate(frame.index)[0] or shown.source >= frame.data.rows:
        return False
    return run.labels_after(frame.index)[shown.source] != shown.search.winner


def changes_the_first(frame):
    shown = frame.presentation
    return frame.phase is Phase.LEARN and not np.array_equal(shown.column(0), shown.after.weights[:, :1])


SHOWS = {
    Breakpoint.RESET: lambda frame: frame.phase is Phase.RESET,
    Breakpoint.NEW_CATEGORY: lambda frame: frame.phase is Phase.LEARN and frame.presentation.search.is_new,
    Breakpoint.CATEGORY_CHANGE: changes_the_first,
    Breakpoint.ROW_MOVES: moves_a_row,
    Breakpoint.NEAR_MISS: is_near_miss,
}


def stops(run, kind, direction):
    here = (-1 if direction > 0 else len(run)), 0
    while here := find(run, *here, kind, direction, 0, MARGIN, silent):
        yield here


@example(sample(MODELS["gaussian-art"], 0, rho=0), 2048)
@given(experiments(), st.sampled_from([3, 2048]))
def test_every_stop_is_real_and_none_is_missed(experiment, block):
    run = compute(experiment)
    every_frame = [frame for frame in frames(run) if frame.presentation]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(breakpoints, "_BLOCK", block)
        for kind, shows in SHOWS.items():
            expected = [position(frame) for frame in every_frame if shows(frame)]
            assert list(stops(run, kind, 1)) == expected
            assert list(stops(run, kind, -1)) == expected[::-1]


def test_the_slides_example():
    run = compute(slides(epochs=1))
    assert [index for index, _ in stops(run, Breakpoint.NEW_CATEGORY, 1)] == [0, 1, 4]
    assert list(stops(run, Breakpoint.NEAR_MISS, 1)) == [(2, 4), (4, 4)]  # 4/5 and 3/5 at 0.7


def test_cancelling():
    with pytest.raises(Cancelled):
        find(compute(slides()), -1, 0, Breakpoint.NEAR_MISS, 1, 0, 0.01, cancel)
