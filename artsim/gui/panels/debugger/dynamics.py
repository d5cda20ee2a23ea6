"""What goes on inside one presentation, as curves that are drawn as far as the phase has got."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.arrays import Floats, Ints
from artsim.core.display import Chart as Curves
from artsim.core.display import Curve, Dynamics, display_of
from artsim.core.model import AnyModel
from artsim.core.sweeps import Sweeping
from artsim.gui.painting.lettering import CENTRE, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import faded
from artsim.gui.panels.debugger.sweeps import SweepTable
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.chart import AXIS_HEIGHT, Axis, Chart, ChartPanel
from artsim.gui.widgets.controls import STRETCH, button, column, row
from artsim.sim.presentation import Presentation
from artsim.sim.steps import Phase

_FEW_POINTS = 24  # which are drawn sooner than thinned
_TEXT, _LARGE_TEXT = 11, 14  # the second, with thicker curves, is for the back row of a lecture
_MOST_POINTS = 240
_NOT_SEARCHED = "Nothing to draw: this input is not searched for by the dynamics."


def _charts_across(count: int, area: QRectF) -> int:
    """The layout whose charts come nearest to twice as wide as high, with few places left empty."""

    def misfit(across: int) -> float:
        aspect = (area.width() / across) / (area.height() / math.ceil(count / across))
        return abs(math.log(aspect / 2)) + 0.4 * (-count % across)

    return min(range(1, count + 1), key=misfit)


class Charts(ChartPanel):
    animated_phases = tuple(Phase)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Dynamics")

    def paint(self, pen: Pen, scene: Scene) -> None:
        shown = scene.frame.presentation
        area = self.area
        muted = pen.theme.muted
        if not shown or not (dynamics := shown.dynamics):
            words = _NOT_SEARCHED if shown else "Curves are drawn here as an input is presented."
            pen.text(
                area.center().x(), area.center().y(), words, colour=muted, anchor=CENTRE, room=area.width()
            )
            return
        number = scene.frame.step_number
        count = len(dynamics.charts)
        before, after = (shown.time_after(k) for k in (number - 1, number))
        now = before + (after - before) * scene.progress
        # The search fills the charts. They widen as learning, which takes far longer, goes on.
        end = max(now, min(dynamics.times[-1], dynamics.attempts[-1][1] * 1.25))
        across = _charts_across(count, area)
        width = area.width() // across
        height = (area.height() - AXIS_HEIGHT + 8) // math.ceil(count / across)
        time = Axis("", float(dynamics.times[0]), float(end))
        levels = _level_axes(shown)
        left = 7 + max(text_width(text, 11) for axis in levels for _, text in axis.ticks)
        size = _LARGE_TEXT if self.session.view.lecture else _TEXT
        for k, curves in enumerate(dynamics.charts):
            place = QRectF(k % across * width, k // across * height, width - 8, height - 8)
            pen.text(place.left(), place.top() + 7, curves.title, size, bold=True, room=place.width())
            scene.explain(place, curves.explanation)
            pen.box(place.adjusted(left, size + 5, 0, 0), pen.theme.panel, radius=4)
            # The charts of a column share a time axis, so they must be equally wide.
            labels = max(_label_width(each, size) for each in dynamics.charts[k % across :: across])
            plot = place.adjusted(left, size + 9, -2 - min(place.width() * 0.4, labels), 0)
            chart = Chart(plot, time, levels[k])
            chart.paint(pen, left, below=18 if k + across >= count else 0)
            _paint_curves(pen, scene, chart, dynamics, curves, now, place.right(), size)
        clock = f"{dynamics.unit} {now:.3g} of {dynamics.times[-1]:.3g}"  # the title of every time axis
        pen.text(area.center().x(), area.bottom() - 7, clock, 11, muted, anchor=CENTRE)


@lru_cache(maxsize=2)
def _level_axes(shown: Presentation) -> list[Axis]:
    return [_level_axis(curves) for curves in shown.dynamics.charts] if shown.dynamics else []


def _level_axis(curves: Curves) -> Axis:
    extremes = (float(bound(curve.values)) for curve in curves.curves for bound in (np.min, np.max))
    levels = [0, curves.threshold or 0, *extremes]
    low, high = min(levels), max(levels)
    return Axis.divided("", low, high, ".2g", 1) if low < high else Axis("", 0, 1, ((0, "0"),))


def _named(curves: Curves) -> list[Curve]:
    """Those that get a label. The title names a single curve."""
    count = len(curves.curves)
    return [curve for curve in curves.curves if count > 1 and (curve.category is not None or count <= 4)]


def _label_width(curves: Curves, size: int) -> float:
    return max((text_width(_label(curve), size) + 5 for curve in _named(curves)), default=0)


def _label(curve: Curve) -> str:
    return curve.brief_label or curve.label


def _extremes(values: Floats, stride: int) -> Ints | slice:
    """Each stretch of `stride` samples is shown by its extreme, so that a brief spike is not lost."""
    if stride == 1:
        return slice(len(values))
    stretches = np.abs(values[: len(values) // stride * stride]).reshape(-1, stride)
    return np.asarray(stretches.argmax(axis=1) + stride * np.arange(len(stretches)))


def _corners(x: Floats, y: Floats) -> list[list[float]]:
    """A curve without the points inside its level stretches, which are most of a long one's."""
    if len(x) <= _FEW_POINTS:
        return list(map(list, zip(x.tolist(), y.tolist(), strict=True)))
    moves = np.diff(np.round(y * 8)) != 0
    is_kept = np.ones(len(x), bool)
    is_kept[1:-1] = moves[:-1] | moves[1:]
    corners: list[list[float]] = np.column_stack([x, y])[is_kept].tolist()
    return corners


def _paint_curves(
    pen: Pen,
    scene: Scene,
    chart: Chart,
    dynamics: Dynamics,
    curves: Curves,
    now: float,
    right: float,
    size: int,
) -> None:
    theme = pen.theme
    times = dynamics.times
    plot = chart.plot
    named = _named(curves)
    width = 2.2 if size == _LARGE_TEXT else 1
    if chart.y.low < 0:
        pen.box(QRectF(plot.left(), chart.y_of(0), plot.width(), 1), theme.hairline)
    if curves.threshold is not None:
        y = chart.y_of(curves.threshold)
        pen.stroke([(plot.left(), y), (plot.right(), y)], theme.idle_bar, 1, dash=True)
    resets = len(scene.frame.presentation.search.resets) if scene.frame.presentation else 0
    for _, judged in dynamics.attempts[: min(resets, 30)]:
        if judged <= now:
            pen.box(QRectF(chart.x_of(judged), plot.top() - 4, 1, plot.height() + 4), faded(theme.reset, 0.5))

    past = int(np.searchsorted(times, now, "right"))
    stride = 1 + int(np.searchsorted(times, chart.x.high)) // _MOST_POINTS
    labelled = list[float]()
    for curve in curves.curves:
        picked = _extremes(curve.values[:past], stride)
        levels_so_far = np.append(curve.values[picked], np.interp(now, times, curve.values))
        points = _corners(chart.x_of(np.append(times[picked], now)), chart.y_of(levels_so_far))
        colour = theme.ink if curve.category is None else pen.category(curve.category)
        is_lit = curve.category is not None and curve.category == scene.focus.category
        pen.stroke(points, colour, width + is_lit)
        x, y = points[-1][0], clamp(points[-1][1], plot.top() + 2, plot.bottom() - 6)
        pen.circle(x, points[-1][1], width + 1, colour)
        if any(curve is each for each in named) and all(abs(y - other) >= size for other in labelled):
            labelled.append(y)
            pen.text(x + 4, y, _label(curve), size, room=right - x - 4)


class DynamicsTab(Tab):
    title = "Dynamics"
    explanation = "What goes on inside one presentation, over time"

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self.charts = Charts(session)
        self.sweeps = SweepTable(session)
        self._switch = button("", "F1's sublayers at each sweep, as numbers or as curves", self._swap, "link")
        self.setLayout(
            column(row(STRETCH, self._switch), self.charts, self.sweeps, spacing=0, margins=(12, 2, 4, 2))
        )
        session.edited.connect(self._show_part)
        session.watch(self, ("shows_sweeps",), self._show_part)
        self._show_part()

    @property
    def _has_sweeps(self) -> bool:
        return isinstance(display_of(self.session.experiment.model), Sweeping)

    @property
    def fills_column(self) -> bool:
        """While it lists the numbers."""
        return self._has_sweeps and self.session.view.shows_sweeps

    def _swap(self) -> None:
        self.session.change_view(shows_sweeps=not self.fills_column)

    def _show_part(self) -> None:
        self._switch.setText("Show curves" if self.fills_column else "Show numbers")
        self._switch.setVisible(self._has_sweeps)
        self.charts.setVisible(not self.fills_column)
        self.sweeps.setVisible(self.fills_column)

    @classmethod
    def suits(cls, model: AnyModel) -> bool:
        return display_of(model).has_dynamics
