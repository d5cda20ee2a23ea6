"""The three views of a supervised network's results."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from artsim.gui.painting.lettering import CENTRE, RIGHT, first_fitting
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp, inset
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import legible_on, mix
from artsim.gui.state.identity_key import IdentityKey
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.chart import AXIS_HEIGHT, AXIS_WIDTH, Axis, Chart, ChartPanel
from artsim.gui.widgets.table import Table
from artsim.gui.widgets.table_model import Cell, Column, Row
from artsim.narration.naming import DONT_KNOW, class_name
from artsim.sim.frame import Frame
from artsim.sim.scoring import LearningCurve, Score

_MOST_CLASSES = 40
_ERROR_COLUMNS = (Column("Row", 0.35), Column("Is", 0.24), Column("Called", 0.24), Column("", 0.17, RIGHT))


class Curve(ChartPanel):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, "Accuracy as training goes")
        self._player = player
        self.found: LearningCurve | None = None

    def paint(self, pen: Pen, scene: Scene) -> None:
        if not (found := self.found) or np.isnan(found.training).all():
            return
        theme = pen.theme
        plot = self.area.adjusted(AXIS_WIDTH, 7, -52, -AXIS_HEIGHT)
        total = int(found.done[-1])
        curves = {"training": found.training} | ({} if found.test is None else {"test": found.test})
        levels = np.concatenate([*curves.values()])
        if found.is_continuous:
            y_axis = Axis.divided("RMS error", 0, max(float(np.nanmax(levels)), 1e-9), ".2g")
        else:
            y_axis = Axis.divided("accuracy", min(0.8, math.floor(np.nanmin(levels) * 10) / 10), 1, ".0%")
        title = f"presentations. {found.note}" if found.note else "presentations"
        title = first_fitting(plot.width(), title, size=11) or found.note  # that it is a sample matters more
        chart = Chart(plot, Axis(title, 0, total), y_axis)
        self.charts = [chart]
        chart.paint(pen)
        free = -np.inf
        for name, values in sorted(curves.items(), key=lambda curve: -curve[1][-1]):
            is_main = name == "test" or len(curves) == 1
            points = np.column_stack([chart.x_of(found.done), chart.y_of(values)])[~np.isnan(values)]
            pen.stroke(points.tolist(), theme.ink if is_main else theme.idle_bar, 1.8, dash=not is_main)
            if len(points):
                free = max(points[-1, 1], free + 12)
                pen.text(plot.right() + 5, free, name, 11, theme.ink if is_main else theme.muted)
        x = chart.x_of(min(scene.frame.done, total))
        pen.box(QRectF(x - 0.5, plot.top() - 3, 1, plot.height() + 3), theme.ink)

    def drag_to(self, x: float, drag: object) -> None:
        self._player.go_to(round(self.charts[0].x.share(x) * len(self.session.frame.run)) - 1)


def _paint_class(name: str, k: int, pen: Pen, rect: QRectF) -> None:
    pen.circle(rect.left() + 9, rect.center().y(), 4, pen.theme.category(k))
    pen.text(rect.left() + 18, rect.center().y(), name, room=rect.width() - 20)


def _paint_count(count: int, total: int, is_right: bool | None, pen: Pen, rect: QRectF) -> None:
    """The more of its class it holds, the stronger its colour. `is_right` is None for "don't know"."""
    theme = pen.theme
    colour = theme.idle_bar if is_right is None else theme.verdict(is_right)
    fill = mix(theme.panel, colour, 0.12 + 0.88 * count / total if count else 0)
    pen.box(inset(rect, 1, 1.5), fill, radius=3)
    text = first_fitting(rect.width() - 3, f"{count:,}", size=11)
    ink = legible_on(fill) if count else theme.muted
    pen.text(rect.center().x(), rect.center().y(), text, 11, ink, anchor=CENTRE)


class Confusion(Table):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Confusion matrix", row_height=30)
        self.found: Score | None = None

    def fit(self) -> None:
        self.row_height = clamp(
            self.viewport().height() // max(1, self.rows.count) / self.session.zoom, 17, 30
        )
        super().fit()

    def column_widths(self, room: float) -> list[float]:
        widest = 96 * self.session.zoom
        answers = len(self.rows.columns) - 1
        return [widest, *[min(widest, (room - widest) / answers)] * answers] if answers > 0 else []

    def show_score(self, found: Score | None) -> None:
        self.found = found
        if not found:
            self.show_message("")
        elif (counts := found.confusion) is None:
            self.show_message("A continuous target has no classes to confuse.")
        elif len(counts) > _MOST_CLASSES:
            self.show_message(f"The matrix is drawn for up to {_MOST_CLASSES} classes.")
        else:
            names = found.data.class_names or ()
            answers = [*names[: counts.shape[1] - 1], DONT_KNOW]
            columns = [Column("is ↓  called →", 1), *(Column(name, 1, CENTRE) for name in answers)]
            self.show_rows(
                IdentityKey(found),
                columns,
                len(names),
                lambda k: _class_row(k, names[k], counts[k].tolist(), answers),
                "",
            )


def _class_row(truth: int, name: str, counts: list[int], answers: list[str]) -> Row:
    cells = [Cell(name, paint=partial(_paint_class, name, truth))]
    total = sum(counts)
    for k, count in enumerate(counts):
        paint = partial(_paint_count, count, total, None if k == len(counts) - 1 else k == truth)
        explanation = f"{count:,} of class {name} called {answers[k]}"
        cells.append(Cell(str(count), is_number=True, paint=paint, explanation=explanation))
    return Row(cells)


def _paint_error(name: str, pen: Pen, rect: QRectF) -> None:
    pen.sign(rect.left() + 9, rect.center().y(), 6, False)
    pen.text(rect.left() + 19, rect.center().y(), name, bold=True, room=rect.width() - 21)


class Errors(Table):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, "Errors", row_height=20)
        self._player = player
        self.found: Score | None = None

    def show_score(self, found: Score | None) -> None:
        self.found = found
        if found:
            make_row = partial(self._make_row, found, self.session.frame)
            self.show_rows(
                IdentityKey(found), _ERROR_COLUMNS, len(found.errors), make_row, "No row gets a wrong answer."
            )
        else:
            self.show_message("")

    def _make_row(self, found: Score, frame: Frame, k: int) -> Row:
        data = found.data
        row = int(found.errors[k])
        name = data.row_name(row) or f"{'' if data is frame.data else 'test '}{data.row_title(row)}"
        answer = found.predictions[row]
        is_number = found.outputs.is_continuous
        cells = (
            Cell(name, paint=partial(_paint_error, name)),
            Cell(str(data.class_name(row))),
            Cell(f"{answer:.3g}" if is_number else class_name(frame, int(answer)), is_number),
            Cell("search ›", muted=True),
        )
        return Row(
            cells,
            "Watch its search",
            partial(self._player.probe, data.values[row], name, int(data.labels[row])),
        )
