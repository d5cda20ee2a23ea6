"""ART1 in continuous time: the textbook's neurons, and their traces under one cursor."""

from dataclasses import replace

import numpy as np

from artsim.core.arrays import Floats, Ints
from artsim.core.diagram.architecture import architecture_of
from artsim.core.diagram.diagram import Diagram
from artsim.core.diagram.figures import Line, Mark, Plot, Tone, Words
from artsim.core.diagram.moment import Moment
from artsim.core.diagram.parts import Card
from artsim.core.display import Chart
from artsim.models.art1_continuous.model import ContinuousArt1
from artsim.models.diagrams.textbook import TextbookArchitecture
from artsim.models.display.intersection import ContinuousDisplay

_LOOK_AHEAD = 0.7  # past a node's coming on. It is the same for any verdict, so the axis tells nothing.
_ROOM_FOR_NAMES = 1.2
_SEARCH_SAMPLES, _LEARNING_SAMPLES = 240, 40


@architecture_of.register(ContinuousArt1)
class ContinuousArchitecture(TextbookArchitecture[ContinuousDisplay]):
    needs_dynamics = True
    choice_rule = ("a race: the largest sum rises first", "a race")

    def alone(self, m: Moment) -> Diagram:
        neurons = super().alone(m)
        grids = tuple(grid.with_column("traces", "150+12") for grid in neurons.grids)
        stages = tuple(f"{stage} traces" for stage in neurons.stages)
        return Diagram({**neurons.elements, "traces": self._traces(m)}, grids, stages)

    def _traces(self, m: Moment) -> Card:
        f1, f2, _, reset, *_ = m.history.dynamics.charts if m.history.dynamics else [Chart("", "", ())] * 4
        figures = (
            _trace(m, f2, ("F2: the race, y", "F2"), (-1.0, 1.05)),
            _trace(m, f1, ("F1: each bit's x", "F1"), (-0.8, 0.6)),
            replace(
                _trace(m, reset._replace(curves=reset.curves[:1]), "Orienting: r", (-1.0, 0.45)),
                marks=_resets(m),
                foot="time",
            ),
        )
        explanation = (
            "Each neuron's activity over time. It is on above the dashed level. F2's neurons rise together "
            "until one silences the others, and a reset comes when r crosses its level."
        )
        return Card(
            "Time", f"{m.time:.2f}" if m.history.dynamics else "", figures=figures, explanation=explanation
        )


def _resets(m: Moment) -> tuple[Mark, ...]:
    attempts = m.history.dynamics.attempts[: m.resets] if m.history.dynamics else ()
    return tuple(Mark(judged, 0.0, tone=Tone.RESET) for _, judged in attempts)


def _trace(m: Moment, chart: Chart, caption: Words, up: tuple[float, float]) -> Plot:
    if not m.history.dynamics:
        return Plot((), up=up, cursor=0.0, is_framed=True, caption=caption)
    times = m.history.dynamics.times
    came_on, _ = m.history.dynamics.attempts[max(m.attempt or 0, m.resets - 1)]
    end = max(m.time, came_on + _LOOK_AHEAD) * _ROOM_FOR_NAMES
    samples = _samples(times, m.history.dynamics.attempts[-1][0] + _LOOK_AHEAD)
    lines = [Line(np.array([(0.0, chart.threshold), (times[-1] + end, chart.threshold)]), tone=Tone.SILENT)]
    for curve in chart.curves:
        points = np.column_stack([times[samples], curve.values[samples]])
        is_uncommitted = curve.category == m.count
        colour = (None, Tone.IDLE) if is_uncommitted else (curve.category, Tone.LIVE)
        lines.append(Line(points, *colour, words=curve.brief_label))
    return Plot(
        tuple(lines), across=(0.0, float(end)), up=up, cursor=float(m.time), is_framed=True, caption=caption
    )


def _samples(times: Floats, search_ends: float) -> Ints:
    """Most are spent on the search. Learning takes far longer, and is smooth."""
    last = len(times) - 1
    middle = min(int(np.searchsorted(times, search_ends)), last)
    places = np.linspace(0, middle, _SEARCH_SAMPLES), np.linspace(middle, last, _LEARNING_SAMPLES)
    return np.unique(np.concatenate(places).astype(int))
