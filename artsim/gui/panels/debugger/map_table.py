"""The vigilance map as a table, in a window of its own that follows the experiment."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from artsim.analysis.map_table import MOST_LABELLED, Line, by_ranges, by_steps
from artsim.gui.painting.lettering import CENTRE, RIGHT
from artsim.gui.painting.pen import Pen
from artsim.gui.panels.debugger.tab import apart_from_vigilance
from artsim.gui.panels.toolbar.vigilance import set_vigilance
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.controls import STRETCH, Segments, button, column, label, resize_with_text, row
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.table import Table
from artsim.gui.widgets.table_model import Cell, Column, Row

_PITCH = 18
_RANGES = "Ranges"
_STEPS = {"By 0.1": 10, "By 0.05": 20, "By 0.01": 100}


def _paint_labels(names: list[str], pen: Pen, rect: QRectF) -> None:
    """Evenly spaced, so that each row's categories line up from line to line."""
    pitch = min(_PITCH, rect.width() / len(names))
    for k, name in enumerate(reversed(names)):
        pen.text(rect.right() - (k + 0.5) * pitch, rect.center().y(), name, anchor=CENTRE)


class MapTable(ErrorGuarded, QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._subject: object = None
        self._worker = Worker(self)
        self._worker.failed.connect(session.show_error)
        self.setWindowTitle("Vigilance Table")
        explanations = {name: f"A line for each 1/{steps} of vigilance" for name, steps in _STEPS.items()}
        self.lines = Segments({_RANGES: "A line for each range of vigilance with one result"} | explanations)
        self.table = Table(session, "Vigilance table", row_height=24)
        self.copy = button("Copy", "Copy the table, for a spreadsheet or a report", self._copy)
        self.setLayout(
            column(
                row(self.lines, STRETCH, self.copy),
                self.table,
                label("Click a line to take that vigilance.", "remark"),
                margins=(16, 12, 16, 12),
                grow=self.table,
            )
        )
        rows = session.experiment.data.rows
        resize_with_text(self, 360 + _PITCH * max(10, rows if rows <= MOST_LABELLED else 0), 420)
        self.lines.chosen.connect(self._refresh)
        session.edited.connect(self._refresh)

    def showEvent(self, event: object) -> None:
        self._refresh()

    def hideEvent(self, event: object) -> None:
        self._subject = None
        self._worker.cancel()

    def _refresh(self) -> None:
        experiment = self._session.experiment
        subject = apart_from_vigilance(experiment), experiment.test, self.lines.current
        if not self.isVisible() or subject == self._subject:
            return
        self._subject = subject
        self._show([])
        steps = _STEPS.get(self.lines.current)
        work = partial(by_steps, experiment, steps) if steps else partial(by_ranges, experiment)
        self._worker.stream(work, self._show)

    def _show(self, lines: list[Line]) -> None:
        experiment = self._session.experiment
        is_continuous = experiment.outputs.is_continuous
        columns = [Column("Vigilance", 3), Column("Categories", 1.6, RIGHT)]
        if lines and lines[0].figure is not None:
            columns.append(Column("Test error" if is_continuous else "Test accuracy", 2, RIGHT))
        if lines and lines[0].labels:
            title = f"Category of each {experiment.data.noun}"
            columns.append(Column(title, max(4, len(lines[0].labels) / 2.6), RIGHT))

        def make_row(k: int) -> Row:
            line = lines[k]
            cells = [Cell(line.vigilance, is_number=True), Cell(str(line.categories), is_number=True)]
            if line.figure is not None:
                cells.append(Cell(format(line.figure, ".4g" if is_continuous else ".1%"), is_number=True))
            if line.labels:
                names = [str(j + 1) if j >= 0 else "–" for j in line.labels]
                cells.append(Cell(" ".join(names), is_number=True, paint=partial(_paint_labels, names)))
            return Row(cells, action=partial(set_vigilance, self._session, line.rho, from_the_start=True))

        self.table.show_rows(self._subject, columns, len(lines), make_row, "Computing…")
        self.copy.setEnabled(bool(lines))

    def _copy(self) -> None:
        rows = self.table.rows
        QApplication.clipboard().setText(rows.tab_separated(range(rows.count)))
