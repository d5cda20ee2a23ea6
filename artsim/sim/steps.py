"""The steps into which a presentation is cut for showing."""

from typing import NamedTuple

from artsim.core.choosing import CONFLICT, NO_WINNER
from artsim.core.phase import Phase as Phase

MOST_RESETS_SHOWN = 5  # more than these play as one step


class Step(NamedTuple):
    phase: Phase
    attempt: int | None = None  # which of the search's attempts is on show
    inhibited: int = 0  # how many of its resets have taken effect


def plan(
    resets: int, winner: int, learns: bool = True, supervised: bool = False, attempts: int = 0
) -> tuple[Step, ...]:
    """The steps of a presentation with this many resets and this winner.

    A join has one more of the `attempts`: the category that passes is not the one that learns.
    """

    def attempt(k: int, verdict: Phase) -> list[Step]:
        return [Step(phase, k, k) for phase in (Phase.CHOOSE, Phase.EXPECT, Phase.MATCH, verdict)]

    steps = [Step(Phase.PRESENT)]
    for k in range(resets if resets <= MOST_RESETS_SHOWN else 1):
        steps += attempt(k, Phase.RESET)
    if resets > MOST_RESETS_SHOWN:
        # Under a teacher the first reset keeps its own step: it is where match tracking begins.
        if not supervised:
            steps.pop()
        steps.append(Step(Phase.RESET, 1 if supervised else 0, resets))
    if winner >= 0:
        steps += attempt(resets, Phase.RESONATE)
        if learns:
            steps.append(Step(Phase.LEARN, max(resets, attempts - 1), resets))
    elif winner in (NO_WINNER, CONFLICT):
        steps.append(Step(Phase.NO_FIT, None, resets))
    return tuple(steps)
