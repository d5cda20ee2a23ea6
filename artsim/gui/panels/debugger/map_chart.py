"""The vigilance map's curve, lined up under the slider."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.analysis.order import Band
from artsim.analysis.vigilance_map import Measure, Range, VigilanceMap
from artsim.core.arrays import Floats, Ints
from artsim.core.display import display_of
from artsim.core.numbers import counted, vigilance_text
from artsim.gui.painting.lettering import CENTRE, LEFT, RIGHT, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.scene import Hit, HitArea, Scene
from artsim.gui.painting.theme import faded
from artsim.gui.panels.debugger.chips import figure_text
from artsim.gui.panels.toolbar.vigilance import set_vigilance
from artsim.gui.state.session import Session
from artsim.gui.widgets.chart import AXIS_HEIGHT, AXIS_WIDTH, Axis, Chart, ChartPanel
from artsim.sim.training import MAX_EPOCHS

# What each of them counts. These are drawn on a logarithmic scale.
_COUNTS = {
    Measure.CATEGORIES: "category",
    Measure.CLUSTERS: "cluster",
    Measure.RESETS: "reset",
    Measure.EPOCHS: "epoch",
}


_HEADROOM = 15  # above the curve, for the value at the slider


def _tick_text(tick: float) -> str:
    if tick < 1000:
        return f"{tick:g}"
    return f"{tick / 1000:g}k" if tick < 1e6 else f"{tick / 1e6:g}M"


def _count_axis(title: str, least: float, most: float, height: float) -> Axis:
    """Logarithmic, with ticks at 1, 2, 5, 10 and so on wherever there is room."""
    axis = Axis(title, least, most, is_logarithmic=True)
    ticks = [least]
    for tick in (k * 10**power for power in range(10) for k in (1, 2, 5)):
        if least < tick <= most and (axis.share(tick) - axis.share(ticks[-1])) * height > 15:
            ticks.append(tick)
    return axis._replace(ticks=tuple((tick, _tick_text(tick)) for tick in ticks))


class MapChart(ChartPanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Vigilance map")
        self.map: VigilanceMap | None = None
        self.band: Band | None = None
        self.measure = Measure.CATEGORIES
        self.shaded: list[Range] = []
        self.suggested: float | None = None
        self.axis_ends: Callable[[], tuple[float, float]] = self.default_axis_ends  # in pixels

    def default_axis_ends(self) -> tuple[float, float]:
        """The axis's ends, if there is no slider to line up with."""
        return 48 * self.session.zoom, self.width() - 16 * self.session.zoom

    @property
    def plot(self) -> QRectF:
        left, right = (x / self.session.zoom for x in self.axis_ends())
        return QRectF(left, _HEADROOM, right - left, self.area.height() - _HEADROOM - AXIS_HEIGHT)

    def _x_of(self, rho: Floats | float) -> Floats:
        chart = self.charts[0]
        return np.asarray(chart.x_of(np.maximum(rho, chart.x.low)))

    def _rounded(self, rho: float) -> float:
        step = display_of(self.session.experiment.model).vigilance_step
        return round(rho, 1 - math.floor(math.log10(step)))

    def _y_axis(self, values: Floats) -> Axis:
        title = self.measure.name.lower()
        if np.isnan(values).all():
            return Axis(title, 0, 1, ((0, ""),))
        if self.measure in _COUNTS:
            most = max(float(np.nanmax(values)), self.band.most.max() if self.band else 0, 2)
            return _count_axis(title, min(float(np.nanmin(values)), 1), most, self.plot.height())
        if self.measure is Measure.ACCURACY:
            return Axis.divided(title, min(math.floor(np.nanmin(values) * 10) / 10, 0.9), 1, ".0%")
        if self.measure is Measure.ERROR:
            return Axis.divided(title, 0, float(np.nanmax(values)) or 1, ".2g")
        least = min(0, math.floor(np.nanmin(values) * 2) / 2)
        return Axis.divided(title, least, 1, parts=round(2 * (1 - least)))

    def paint(self, pen: Pen, scene: Scene) -> None:
        theme = pen.theme
        plot = self.plot
        found = self.map
        values = found.values[self.measure] if found else np.zeros(0)
        lowest = display_of(self.session.experiment.model).lowest_vigilance
        chart = Chart(plot, Axis.divided("vigilance ρ", lowest, 1, parts=4), self._y_axis(values))
        self.charts = [chart]
        chart.paint(pen, left=min(plot.left() - 3, AXIS_WIDTH))
        if not found or np.isnan(values).all():
            return
        y_of = chart.y_of
        for shaded in self.shaded:
            left, right = self._x_of(np.array([shaded.low, shaded.high])).tolist()
            top = y_of(shaded.categories) if self.measure is Measure.CATEGORIES else plot.top()
            top = min(top, plot.bottom() - 4)  # one category lies on the axis
            pen.box(QRectF(left, top, max(right - left - 1, 2), plot.bottom() - top), theme.plateau)
            # The marker of the present vigilance has its own label.
            is_labelled = right - left > 8 and not self.measure.is_held_out
            if is_labelled and abs((left + right) / 2 - self._x_of(self.session.rho)) > 10:
                y = top - 9 if top > plot.top() + 18 else top + 9
                pen.text((left + right) / 2, y, str(shaded.categories), 12, None, True, CENTRE)
        if self.band and self.measure is Measure.CATEGORIES:
            x = self._x_of(self.band.rho)
            outline = np.column_stack(
                [np.append(x, x[::-1]), y_of(np.append(self.band.most, self.band.fewest[::-1]))]
            )
            pen.polygon(outline.tolist(), faded(theme.idle_bar, 0.35))
        self._paint_curve(pen, found, y_of(values))
        if self.suggested is not None:
            middle = float(self._x_of(self.suggested))
            corners = [(middle - 5, plot.bottom()), (middle, plot.bottom() - 8), (middle + 5, plot.bottom())]
            pen.polygon(corners, theme.ink)
        self._paint_now(pen, found, y_of(values))

        def hit_at(point: QPointF) -> Hit:
            rho = self._rounded(chart.value_at(point.x()))
            value = self._value_text(found, found.at(rho))
            if found.is_known_at(rho):
                return Hit(value=f"ρ = {vigilance_text(rho)}: {value}")
            return Hit(value=f"ρ = {vigilance_text(rho)} was not tried. Near it: {value}")

        scene.hit_areas.append(HitArea(plot, hit_at))

    def _paint_curve(self, pen: Pen, found: VigilanceMap, y: Floats) -> None:
        """A run that was cut short gives only a lower bound. It is dashed, and never shown as a fall."""
        known = np.flatnonzero(~np.isnan(y) & ~(found.at_least & (y > np.fmin.accumulate(y))))
        for part in np.split(known, np.flatnonzero(np.diff(found.at_least[known])) + 1):
            self._paint_steps(pen, found, y, part)

    def _paint_steps(self, pen: Pen, found: VigilanceMap, y: Floats, known: Ints) -> None:
        """Never smoothed: each column of pixels spans all the values that fall into it."""
        x, y = np.round(self._x_of(found.low[known]) * pen.density) / pen.density, y[known]
        firsts = np.flatnonzero(np.diff(x, prepend=-1))
        lasts = np.append(firsts[1:], len(x)) - 1
        ends = np.append(x[firsts[1:]], self._x_of(found.high[known[-1]]))
        xs = np.column_stack([x[firsts], x[firsts], x[firsts], ends]).ravel()
        ys = np.column_stack(
            [np.maximum.reduceat(y, firsts), np.minimum.reduceat(y, firsts), y[lasts], y[lasts]]
        ).ravel()
        points = np.column_stack([xs, ys])
        corners = points[np.append(True, np.diff(points, axis=0).any(axis=1))].tolist()
        pen.stroke(corners, pen.theme.ink, 1, dash=bool(found.at_least[known[0]]))

    def _paint_now(self, pen: Pen, found: VigilanceMap, y: Floats) -> None:
        rho = self.session.experiment.model.parameters.rho
        plot = self.plot
        theme = pen.theme
        x = float(self._x_of(rho))
        k = found.at(rho)
        pen.stroke([(x, 0), (x, plot.bottom())], theme.ink, 1, dash=True)
        is_certain = found.is_known_at(rho)
        run = self.session.frame.run
        text = self._value_text(found, k) if is_certain else ""
        if (
            (not is_certain or found.at_least[k])
            and self.measure is Measure.CATEGORIES
            and not self.session.is_computing
            and not run.experiment.vigilance_changes
        ):
            text = counted(run.network.count, "category")
        if text and self.session.experiment.vigilance_changes:
            text += " without marks"
        if is_certain and not np.isnan(y[k]):
            pen.circle(x, float(y[k]), 4, theme.window, theme.ink, 2)
        is_left = x - text_width(text, 12, True) - 8 > plot.left()
        pen.text(x - 7 if is_left else x + 7, 6, text, bold=True, anchor=RIGHT if is_left else LEFT)

    def _value_text(self, found: VigilanceMap, k: int) -> str:
        value = float(found.values[self.measure][k])
        if math.isnan(value):
            return "not known"
        if self.measure.is_held_out:
            return figure_text(value, self.measure)
        if self.measure not in _COUNTS:
            return f"{value:.3f}"
        count = counted(int(value), _COUNTS[self.measure])
        never_settled = self.measure is Measure.EPOCHS and value >= MAX_EPOCHS
        return f"at least {count}" if found.at_least[k] or never_settled else count

    def drag_to(self, x: float, drag: object) -> None:
        set_vigilance(self.session, self._rounded(x), drag, from_the_start=True)
