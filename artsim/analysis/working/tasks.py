"""What the next step computes. It is asked one step early, so that no panel shows the answer."""

from typing import NamedTuple

import numpy as np

from artsim.analysis.working import slips
from artsim.analysis.working.checking import Blank
from artsim.core.numbers import subscript
from artsim.sim import navigation
from artsim.sim.frame import Frame, weight_rows
from artsim.sim.presentation import Presentation
from artsim.sim.steps import Phase

_MOST_ACTIVATIONS = 6  # of more nodes, the most active are asked


class Task(NamedTuple):
    phase: Phase  # to which the numbers belong
    question: str  # short, as a heading
    instruction: str
    blanks: tuple[Blank, ...]


def task_at(frame: Frame) -> Task | None:
    shown = frame.presentation
    if not shown or frame.is_last_step:
        return None
    following = navigation.next_phase(frame)
    j = following.active
    if j is None:
        return None
    if following.phase is Phase.CHOOSE:
        return _next_node(following, shown, j) if following.step.attempt else _activations(following, shown)
    if following.phase is Phase.MATCH:
        return _match(following, shown, j)
    return _weights(following, shown, j) if following.phase is Phase.LEARN else None


def _activations(frame: Frame, shown: Presentation) -> Task | None:
    T = frame.choices
    symbol = frame.display.symbols.choice
    nodes = np.sort(np.argsort(-T, kind="stable")[:_MOST_ACTIVATIONS]).tolist()
    blanks = tuple(
        Blank(symbol + subscript(j + 1), T[[j]], tuple(slips.activation_slips(frame, shown, j)), j)
        for j in nodes
    )
    whose = "each node's" if len(nodes) == len(T) else "these nodes'"
    instruction = f"Work out {symbol} from the input and the bottom-up weights."
    return (
        Task(Phase.CHOOSE, f"What is {whose} activation {symbol}?", instruction, blanks) if blanks else None
    )


def _next_node(frame: Frame, shown: Presentation, j: int) -> Task:
    usual = tuple(slips.next_node_slips(frame, shown, frame.step.inhibited))
    instruction = f"Node {frame.inhibited[-1] + 1} is reset. Give the number of the node that is tried next."
    return Task(Phase.RESET, "Which node is next?", instruction, (Blank("J", np.array([j + 1.0]), usual),))


def _match(frame: Frame, shown: Presentation, j: int) -> Task:
    blank = Blank("match", shown.search.M[[j]], tuple(slips.match_slips(frame, shown, j)))
    return Task(
        Phase.MATCH, f"Test node {j + 1}", f"Work out how well node {j + 1} matches the input.", (blank,)
    )


def _weights(frame: Frame, shown: Presentation, j: int) -> Task:
    """The bottom-up row is asked only where the model keeps one of its own."""
    display = frame.display
    t, b = (weight_rows(shown.after, np.array([j]), bottom_up).ravel() for bottom_up in (False, True))
    number = subscript(j + 1)
    blanks = [Blank(display.top_down_legend.symbol + number, t, tuple(slips.top_down_slips(frame, shown, j)))]
    if (symbol := display.bottom_up_legend.symbol) not in ("", display.top_down_legend.symbol):
        blanks.append(Blank(symbol + number, b, tuple(slips.bottom_up_slips(frame, shown, j))))
    instruction = f"Node {j + 1} resonates. Work out its weights after learning."
    return Task(Phase.LEARN, f"What are node {j + 1}'s new weights?", instruction, tuple(blanks))
