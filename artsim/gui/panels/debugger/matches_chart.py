"""The chart of each row's best match, with vigilance as a line."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.analysis.novelty import Novelty
from artsim.core.arrays import Array, Floats
from artsim.core.numbers import match_text, vigilance_text
from artsim.gui.painting.lettering import text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp, inset
from artsim.gui.painting.scene import Focus, Hit, HitArea, Scene
from artsim.gui.state.session import Session
from artsim.gui.widgets.chart import AXIS_HEIGHT, AXIS_WIDTH, Axis, Chart, ChartPanel
from artsim.sim.text import shortened

_REACH = 5  # of the pointer, which takes the lowest match so near
_LOWEST_WITH_AXIS = 110
_ROOM_FOR_A_DOT = 7
_LONGEST_TICK = 20
_LABEL_WIDTH = 54


class MatchRanges(NamedTuple):
    """The lowest and highest match at each pixel, so that painting costs the same for any number of rows."""

    middles: Floats  # as places
    lows: Floats
    highs: Floats
    has_alarm: Array

    @classmethod
    def of(cls, found: Novelty, columns: int) -> "MatchRanges":
        edges = np.unique(np.linspace(0, len(found.rows), columns + 1).astype(np.intp))
        lows = np.fmin.reduceat(found.matches, edges[:-1])
        highs = np.fmax.reduceat(found.matches, edges[:-1])
        has_alarm = np.diff(np.searchsorted(found.alarms, edges)) > 0
        middles = (edges[:-1] + edges[1:] - 1) / 2
        known = ~np.isnan(lows)
        return cls(middles[known], lows[known], highs[known], has_alarm[known])


def _match_axis(found: Novelty) -> Axis:
    """From a round number under the lowest match and under vigilance."""
    lowest = min(float(np.fmin.reduce(found.matches, initial=1)), *(each.rho for each in found.stretches))
    steps = (0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.25)
    step = next((step for step in steps if 1 - 4 * step < lowest - step / 8), 0.25)
    parts = min(4, max(2, math.ceil((1 - lowest) / step + 1 / 8)))
    return Axis.divided("best match", 1 - parts * step, 1, ".3g", parts)


def _row_axis(found: Novelty, width: float) -> Axis:
    """The rows' names or times if they have them, and otherwise their numbers."""
    data = found.data
    count = len(found.rows)

    def name(place: int) -> str:
        return shortened(data.row_name(int(found.rows[place])), _LONGEST_TICK)

    if not (name(0) and name(count - 1)):
        first, last = (data.row_number(int(found.rows[place])) for place in (0, -1))
        title = "test row" if found.presentations is None else "row"
        if found.is_in_file_order and last - first == count - 1:
            return Axis(title, first - 0.5, last + 0.5, _round_ticks(first, last, width))
        return Axis(f"{title}s, counted as they came", 0.5, count + 0.5, _round_ticks(1, count, width))
    widest = max(text_width(name(place), 11) for place in (0, count // 2, count - 1))
    step = math.ceil(count / max(1, width // (1.5 * widest + 12)))
    ticks = tuple((place, name(place)) for place in range(step // 2, count, step))
    return Axis(
        "test rows" if found.presentations is None else "rows, as they came", -0.5, count - 0.5, ticks
    )


def _round_ticks(first: int, last: int, width: float) -> tuple[tuple[float, str], ...]:
    least = (last - first + 1) * (text_width(f"{last:,}", 11) + 36) / max(width, 1)
    step = next(k * 10**power for power in range(12) for k in (1, 2, 5) if k * 10**power >= least)
    numbers = range(-(-first // step) * step, last + 1, step) or (first,)
    return tuple((number, f"{number:,}") for number in numbers)


class MatchesChart(ChartPanel):
    def __init__(self, session: Session, show_search: Callable[[int], None]) -> None:
        super().__init__(session, "Best match of each row")
        self._show_search = show_search
        self._found: Novelty | None = None
        self._identity = object()  # of what was found, for the cache of images
        self._match_axis = Axis("", 0, 1)
        self.chart: Chart | None = None

    def show_matches(self, found: Novelty | None) -> None:
        self._found = found if found and len(found.rows) else None
        self._identity = object()
        if self._found:
            self._match_axis = _match_axis(self._found)
        self.update()

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (found := self._found):
            return
        below = AXIS_HEIGHT if self.area.height() >= _LOWEST_WITH_AXIS else 0
        plot = self.area.adjusted(AXIS_WIDTH, 7, -_LABEL_WIDTH, -(below or 7))
        if plot.isEmpty():
            return
        y = self._match_axis
        y = y if below else y._replace(title="", ticks=(y.ticks[0], y.ticks[-1]))
        chart = Chart(plot, Axis("", -0.5, len(found.rows) - 0.5), y)
        self.chart = chart
        for start, stop, rho, _ in found.stretches:
            corner = QPointF(*chart.at(start - 0.5, rho))
            pen.box(QRectF(corner, QPointF(chart.x_of(stop - 0.5), plot.bottom())), pen.theme.reset_tint)
        chart._replace(x=_row_axis(found, plot.width())).paint(pen, below=below)
        pen.cached_image(inset(plot, -4), self._identity, partial(_paint_matches, found, chart))
        _paint_vigilance(pen, chart, found)
        if (place := found.place_of(scene.frame)) is not None:
            chart.paint_cursor(pen, place)
            match = float(found.matches[place])
            if not math.isnan(match):
                pen.circle(chart.x_of(place), chart.y_of(match), 5.5, None, pen.theme.ink, 1.8)
        scene.hit_areas.append(HitArea(inset(plot, -4), partial(self._hit, found, chart)))

    def _hit(self, found: Novelty, chart: Chart, point: QPointF) -> Hit:
        first, last = (
            min(max(0, round(chart.value_at(point.x() + reach))), len(found.rows) - 1)
            for reach in (-_REACH, _REACH)
        )
        place = first + int(np.nan_to_num(found.matches[first : last + 1], nan=2).argmin())
        row = int(found.rows[place])
        j = int(found.nearest[place])
        names = ", ".join(filter(None, (f"Row {found.data.row_number(row):,}", found.data.row_name(row))))
        match = match_text(float(found.matches[place]), found.rho_at(place)) if j >= 0 else ""
        words = f"matches category {j + 1} with {match}" if match else "no match"
        return Hit(Focus(j if match else None), f"{names}: {words}", action=partial(self._show_search, place))


def _band(lows: Floats, highs: Floats) -> Floats:
    """The outline of each pixel's range, stretched to meet the one before. A zigzag is slow to stroke."""
    x = lows[:, 0]
    top = np.minimum(highs[:, 1], np.append(highs[0, 1], lows[:-1, 1])) - 0.5
    bottom = np.maximum(lows[:, 1], np.append(lows[0, 1], highs[:-1, 1])) + 0.5
    middles = (x[:-1] + x[1:]) / 2
    steps = np.concatenate([[x[0] - 0.5], middles.repeat(2), [x[-1] + 0.5]])
    return np.vstack(
        [np.column_stack([steps, top.repeat(2)]), np.column_stack([steps, bottom.repeat(2)])[::-1]]
    )


def _paint_matches(found: Novelty, chart: Chart, pen: Pen) -> None:
    theme = pen.theme
    plot = chart.plot
    ranges = MatchRanges.of(found, max(1, round(plot.width() * min(pen.density, 2))))
    x = chart.x_of(ranges.middles)
    lows = np.column_stack([x, chart.y_of(ranges.lows)])
    highs = np.column_stack([x, chart.y_of(ranges.highs)])
    has_dots = len(found.rows) * _ROOM_FOR_A_DOT <= plot.width()
    if (lows != highs).any():
        pen.polygon(_band(lows, highs).tolist(), theme.muted)
    else:
        pen.stroke(lows.tolist(), theme.idle_bar if has_dots else theme.muted, 1.4 if has_dots else 1)
    for start, stop, rho, _ in found.stretches:
        ends = [chart.at(place - 0.5, rho) for place in (start, stop)]
        pen.stroke(ends, theme.ink, 1.2, dash=True)
    for (x, y), is_alarm in zip(lows.tolist(), ranges.has_alarm.tolist(), strict=True):
        if is_alarm or has_dots:
            pen.circle(x, y, 3.2, theme.reset if is_alarm else theme.muted, theme.window, 0.8)


def _paint_vigilance(pen: Pen, chart: Chart, found: Novelty) -> None:
    """Beside the plot, where it covers no match."""
    rho = found.stretches[-1].rho
    plot = chart.plot
    y = clamp(chart.y_of(rho), plot.top() + 6, plot.bottom() - 6)
    symbol = "lower ρ" if found.run.experiment.model.joins else "vigilance"
    pen.text(plot.right() + 5, y - 6, symbol, 11, pen.theme.muted)
    pen.text(plot.right() + 5, y + 6, vigilance_text(rho), 11, bold=True, room=_LABEL_WIDTH - 5)
