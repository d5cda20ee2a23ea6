"""Each step in one sentence, with its real numbers.

A sentence is HTML with three tags: <b>, <reset> and <resonance>. Users' text is escaped.
"""

from artsim.narration.ends import finish, ready
from artsim.narration.failures import no_fit
from artsim.narration.phases import choose, expect, learn, match, present, reset, resonate
from artsim.narration.phrases import escaped, plain
from artsim.sim.frame import Frame
from artsim.sim.steps import Phase

__all__ = ["escaped", "narrate", "plain"]


def narrate(frame: Frame) -> str:
    """The sentence for this frame's step."""
    shown = frame.presentation
    if not shown:
        return ready(frame) if frame.phase is Phase.READY else finish(frame)
    if not frame.attempt:
        return present(frame, shown) if frame.phase is Phase.PRESENT else no_fit(frame, shown)
    sentences = {
        Phase.CHOOSE: choose,
        Phase.EXPECT: expect,
        Phase.MATCH: match,
        Phase.RESET: reset,
        Phase.RESONATE: resonate,
        Phase.LEARN: learn,
    }
    return sentences[frame.phase](frame, shown, frame.attempt)
