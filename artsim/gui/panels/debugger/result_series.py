"""A series of tests, over noise and vigilance, as a table and as a chart."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from artsim.analysis.noise import Damage, pixels_damaged
from artsim.analysis.recognition import Outcome, by_vigilance
from artsim.core.numbers import counted, vigilance_text
from artsim.gui.painting.lettering import CENTRE, RIGHT, first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset, square
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import Theme, legible_on, mix
from artsim.gui.state.session import Session
from artsim.gui.widgets.chart import AXIS_HEIGHT, AXIS_WIDTH, Axis, Chart, ChartPanel
from artsim.gui.widgets.table import Table
from artsim.gui.widgets.table_model import Cell, Column, Row

_ROW_HEIGHT = 22
_MOST_ROWS_SHOWN = 5
_MOST_LONG_TITLES = 5
_LABEL_PITCH = 13
_ACCURACY_AXES = (0.8, 4), (0.6, 4), (0.5, 2), (0, 4)  # where one starts, and its parts: all ticks are round

Choose = Callable[[int], None]  # an outcome, by its index


def measure_text(outcome: Outcome) -> str:
    if (measure := outcome.score.measure) is None:
        return "–"
    return f"{measure:.3g}" if outcome.score.outputs.is_continuous else f"{measure:.1%}"


def _brief_measure_text(outcome: Outcome) -> str:
    """An error to one digit, or an accuracy without its decimal."""
    if outcome.score.outputs.is_continuous and outcome.score.measure is not None:
        return f"{outcome.score.measure:.1g}"
    return re.sub(r"\.\d", "", measure_text(outcome))


def _flipped_pixels(outcome: Outcome) -> str:
    copies = outcome.copies
    if copies is None or copies.noise.damage is Damage.MISSING:
        return ""
    return counted(int(pixels_damaged(copies.percent, copies.data.features)), "pixel")


def conditions_text(outcome: Outcome) -> str:
    """Such as "5% flipped (3 pixels), vigilance 0.70"."""
    vigilance = f"vigilance {vigilance_text(outcome.rho)}"
    if outcome.copies is None:
        return vigilance
    pixels = _flipped_pixels(outcome)
    return f"{outcome.title} ({pixels}), {vigilance}" if pixels else f"{outcome.title}, {vigilance}"


def _level_titles(line: Sequence[Outcome]) -> list[str]:
    """In a small pattern, several percentages flip the same number of pixels, and the titles say so."""
    percents = [each.title.split()[0] for each in line]
    if len(line) > _MOST_LONG_TITLES:
        return percents
    pixels = [_flipped_pixels(each) for each in line]
    if all(pixels) and len(set(pixels)) < len(line):
        return [f"{percent}: {count}" for percent, count in zip(percents, pixels, strict=True)]
    return [each.title for each in line]


def _line_colour(theme: Theme, line: int, lines: int) -> QColor:
    """A higher vigilance is stronger."""
    return theme.bottom_up.colour(0.38 + 0.62 * line / (lines - 1) if lines > 1 else 0.85)


def _paint_measure(outcome: Outcome, is_chosen: bool, pen: Pen, rect: QRectF) -> None:
    theme = pen.theme
    fill = mix(theme.panel, theme.resonance, 0.4 * (outcome.score.accuracy or 0) ** 2)
    pen.box(inset(rect, 1.5), fill, theme.ink if is_chosen else None, 4, 2)
    text = first_fitting(rect.width() - 6, measure_text(outcome), _brief_measure_text(outcome), bold=True)
    pen.text(rect.center().x(), rect.center().y(), text, 12, legible_on(fill), is_chosen, CENTRE)


class SeriesTable(Table):
    def __init__(self, session: Session, choose: Choose) -> None:
        super().__init__(session, "Results by vigilance and noise", row_height=_ROW_HEIGHT)
        self._choose = choose
        self.setSelectionMode(Table.SelectionMode.NoSelection)  # the chosen cell is outlined instead

    def fit(self) -> None:
        super().fit()
        rows = min(max(1, self.rows.count), _MOST_ROWS_SHOWN + 0.5)
        header = self.horizontalHeader().sizeHint().height()
        self.setFixedHeight(header + round(rows * self.verticalHeader().defaultSectionSize()) + 1)

    def column_widths(self, room: float) -> list[float]:
        first = 68 * self.session.zoom
        levels = len(self.rows.columns) - 2
        return [first, first, *[min(2 * first, (room - 2 * first) / levels)] * levels] if levels > 0 else []

    def show_series(self, found: Sequence[Outcome], chosen: Outcome | None) -> None:
        if not (lines := by_vigilance(found)):
            self.show_message("")
            return
        columns = (
            Column("Vigilance", 1),
            Column("Categories", 1, CENTRE),
            *(Column(title, 1, CENTRE) for title in _level_titles(lines[0])),
        )

        def make_cell(outcome: Outcome, index: int) -> Cell:
            return Cell(
                measure_text(outcome),
                is_number=True,
                paint=partial(_paint_measure, outcome, outcome is chosen),
                explanation=f"{conditions_text(outcome)}\nClick for its confusions and errors.",
                action=partial(self._choose, index),
            )

        def make_row(k: int) -> Row:
            first = lines[k][0]
            cells = [
                Cell(vigilance_text(first.rho), is_number=True, bold=True),
                Cell(f"{first.categories:,}", is_number=True),
                *(make_cell(each, k * len(lines[0]) + level) for level, each in enumerate(lines[k])),
            ]
            return Row(cells + [Cell("")] * (len(columns) - len(cells)), action=cells[-1].action)

        self.show_rows("series", columns, len(lines), make_row, "")


class _Line(NamedTuple):
    label: str
    points: list[tuple[float, float, int]]  # x, the measure, and the outcome's index


def _lines(found: Sequence[Outcome]) -> list[_Line]:
    """One for each vigilance against noise, or without noise one against vigilance."""
    lines: dict[str, _Line] = {}
    for index, outcome in enumerate(found):
        label = "" if outcome.percent is None else f"ρ = {vigilance_text(outcome.rho)}"
        x = outcome.rho if outcome.percent is None else outcome.percent
        if (measure := outcome.score.measure) is not None:
            lines.setdefault(label, _Line(label, [])).points.append((x, measure, index))
    return list(lines.values())


def accuracy_axis(title: str, lowest: float) -> Axis:
    floor, parts = next(each for each in _ACCURACY_AXES if each[0] <= lowest)
    return Axis.divided(title, floor, 1, ".0%", parts)


def _axes(first: Outcome, lines: list[_Line]) -> tuple[Axis, Axis]:
    xs = sorted({x for line in lines for x, _, _ in line.points})
    margin = (xs[-1] - xs[0]) * 0.04 or 1
    if first.copies is None:
        title, ticks = "vigilance", tuple((x, vigilance_text(x)) for x in xs)
    else:
        title, ticks = f"pixels {first.copies.noise.damage}", tuple((x, f"{x:g}%") for x in xs)
    across = Axis(title, xs[0] - margin, xs[-1] + margin, ticks)
    measures = [y for line in lines for _, y, _ in line.points]
    if not first.score.outputs.is_continuous:
        return across, accuracy_axis(first.measure_name, min(measures))
    return across, Axis.divided(first.measure_name, 0, max(*measures, 1e-9), ".2g")


class SeriesChart(ChartPanel):
    def __init__(self, session: Session, choose: Choose) -> None:
        super().__init__(session, "Results against noise or vigilance", has_links=True)
        self._choose = choose
        self._found: Sequence[Outcome] = ()
        self._chosen: Outcome | None = None

    def show_series(self, found: Sequence[Outcome], chosen: Outcome | None) -> None:
        self._found = found
        self._chosen = chosen
        self.update()

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (lines := _lines(self._found)):
            return
        labels = max(text_width(line.label, 11, True) for line in lines)
        plot = self.area.adjusted(AXIS_WIDTH, 9, -labels - 8, -AXIS_HEIGHT)
        across, up = _axes(self._found[0], lines)
        chart = Chart(plot, across, up if plot.height() > 70 else up._replace(ticks=up.ticks[::2]))
        chart.paint(pen)
        colours = [_line_colour(pen.theme, k, len(lines)) for k in range(len(lines))]
        for line, colour in zip(lines, colours, strict=True):
            self._paint_line(pen, scene, chart, line, colour)
        ends = sorted((chart.y_of(line.points[-1][1]), k) for k, line in enumerate(lines))
        free = plot.top() - _LABEL_PITCH
        for place, (y, k) in enumerate(ends):
            lowest = plot.bottom() - (len(ends) - 1 - place) * _LABEL_PITCH
            free = min(max(y, free + _LABEL_PITCH), lowest)
            colour = mix(colours[k], pen.theme.ink, 0.25)
            pen.text(self.area.right() - 2, free, lines[k].label, 11, colour, True, RIGHT)

    def _paint_line(self, pen: Pen, scene: Scene, chart: Chart, line: _Line, colour: QColor) -> None:
        places = [chart.at(x, y) for x, y, _ in line.points]
        pen.stroke(places, colour, 2)
        for (x, y), (_, _, index) in zip(places, line.points, strict=True):
            outcome = self._found[index]
            pen.circle(x, y, 4, colour, pen.theme.window, 1.2)
            if outcome is self._chosen:
                pen.circle(x, y, 7, None, pen.theme.ink, 1.6)
            words = f"{conditions_text(outcome)}: {measure_text(outcome)}"
            scene.link(square(x, y, 16), partial(self._choose, index), words)
