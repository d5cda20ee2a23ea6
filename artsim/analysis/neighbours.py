"""The nearest vigilance, up or down, that gives a different run."""

from collections.abc import Callable
from functools import cache
from math import isnan

from artsim.analysis.decimals import MOST_PLACES, shortest_between
from artsim.analysis.measures import Scoring
from artsim.analysis.trials import Trial, Trials
from artsim.core.display import display_of
from artsim.core.progress import Progress
from artsim.sim.experiment import Experiment


class _NoEdge(Exception):
    """It is unknown up to which vigilance a run stays the same."""


def next_change(experiment: Experiment, direction: int, progress: Progress) -> float | None:
    """A short decimal in the neighbouring interval of the map, or None at either end."""
    trials = Trials(experiment)
    rho = experiment.model.parameters.rho

    @cache
    def reach(rho: float) -> float:
        edge = trials.run(rho, progress).reach
        if isnan(edge):
            raise _NoEdge
        return edge

    def past(edge: float | None) -> float:
        return 0.0 if edge is None else min(1.0, float(trials.past(edge)))

    try:
        if direction > 0:
            start = past(reach(rho))
            return shortest_between(start, reach(start)) if reach(rho) < 1 else None
        edge = _edge_below(rho, reach, past)
        if edge is None:
            return None
        return shortest_between(past(_edge_below(edge, reach, past)), edge)
    except _NoEdge:
        return _by_slider_steps(experiment, direction, progress)


def _edge_below(rho: float, reach: Callable[[float], float], past: Callable[[float], float]) -> float | None:
    """A run gives only its upper edge. So step down until the run differs, and then bisect."""
    top = reach(rho)
    inside = rho
    stride = max(reach(rho) - rho, 1e-6)
    while True:
        lower = max(0.0, inside - stride)
        edge = reach(lower)
        if edge < top:
            break
        if not lower:
            return None
        inside = lower
        stride *= 4
    while (further := reach(past(edge))) < top:
        edge = further
        middle = (further + inside) / 2
        if reach(middle) < top:
            edge = reach(middle)
        else:
            inside = middle
    return edge


def _by_slider_steps(experiment: Experiment, direction: int, progress: Progress) -> float | None:
    trials = Trials(experiment, Scoring(lambda _, labels: hash(labels.tobytes())), counts_resets=True)

    def outcome(rho: float) -> Trial:
        return trials.run(rho, progress)._replace(rho=0, reach=0)

    rho = experiment.model.parameters.rho
    here = outcome(rho)
    step = direction * display_of(trials.model).vigilance_step
    while rho != (1.0 if direction > 0 else trials.lowest):
        rho = min(1.0, max(trials.lowest, round(rho + step, MOST_PLACES)))
        if outcome(rho) != here:
            return rho
    return None
