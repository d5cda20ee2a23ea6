"""Every held-out tumour with the network's verdict, and accuracy against vigilance."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.arrays import Array
from artsim.core.numbers import counted, vigilance_text
from artsim.core.progress import Progress
from artsim.demos.classifying import Evaluation, evaluate, tumours
from artsim.gui.features.demos.demo import VIGILANCE, SweepingDemo, paint_titled_chart
from artsim.gui.painting.grid import mark_cell
from artsim.gui.painting.lettering import RIGHT
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.widgets.chart import Axis

WARNING = "A teaching example, and no medical tool."
_CREDIT = "Data: Wolberg, Street and Mangasarian, University of Wisconsin"
_ROWS = 9


class Diagnosis(SweepingDemo[Evaluation]):
    name = "Diagnosis on held-out cases"

    def job(self, rho: float) -> Callable[[Progress], Evaluation]:
        return lambda progress: evaluate(tumours(), rho, progress)

    def measures(self, found: Evaluation) -> tuple[float]:
        return (found.accuracy,)

    def describe(self, found: Evaluation) -> str:
        return f"{found.score.right} of {found.score.labelled} held-out cases are right. {WARNING}"

    def paint_result(self, pen: Pen, area: QRectF, found: Evaluation) -> None:
        theme = pen.theme
        test = found.score.data
        width = area.width() * 0.6
        learned = f"{counted(found.network.count, 'category')} from {found.learned} others"
        pen.heading(area.left(), area.top() + 8, f"{test.rows} held-out cases", learned, area.left() + width)
        names = test.class_names or ()
        verdicts = [found.score.predictions[test.labels == k] == k for k in range(len(names))]
        columns = [math.ceil(len(right) / _ROWS) for right in verdicts]
        cell = min(width / (sum(columns) + 1), (area.height() - 88) / _ROWS)
        x = area.left()
        top = area.top() + 44
        for k, right in enumerate(verdicts):
            pen.text(x, top - 11, f"{len(right)} are {names[k]}", 12)
            _paint_cases(pen, x, top, cell, right)
            wrong = np.count_nonzero(~right)
            text = f"{wrong} called {names[1 - k]}" if wrong else "all right"
            pen.verdict(x, top + _ROWS * cell + 12, text, not wrong, 13)
            x += (columns[k] + 1) * cell
        pen.text(area.left(), area.bottom() - 7, WARNING, 12, bold=True)
        pen.text(area.right(), area.bottom() - 7, _CREDIT, 11, theme.muted, anchor=RIGHT)

        rest = area.adjusted(width + 24, 0, 0, -24)
        accuracy = Axis.divided("accuracy", 0.5, 1, ".0%")
        remark = f"held out, at ρ = {vigilance_text(found.rho)}"
        chart = paint_titled_chart(pen, rest, VIGILANCE, accuracy, f"Accuracy {found.accuracy:.0%}", remark)
        commonest = int(np.argmax([len(right) for right in verdicts]))
        share = len(verdicts[commonest]) / test.rows
        ends = chart.at(0, share), chart.at(1, share)
        pen.stroke(ends, theme.idle_bar, 1.5, dash=True)
        pen.text(
            ends[0][0] + 2, ends[0][1] + 11, f"always “{names[commonest]}”: {share:.0%}", 11, theme.muted
        )
        self.charts = [chart]
        self.paint_sweeps(pen, found.rho, found)


def _paint_cases(pen: Pen, left: float, top: float, cell: float, right: Array) -> None:
    for k, is_right in enumerate(right.tolist()):
        rect = inset(QRectF(left + k // _ROWS * cell, top + k % _ROWS * cell, cell, cell), 1)
        if is_right:
            pen.box(rect, pen.theme.resonance_tint, radius=cell / 9)
            pen.sign(rect.center().x(), rect.center().y(), cell * 0.32, True)
        else:
            mark_cell(pen, rect)
