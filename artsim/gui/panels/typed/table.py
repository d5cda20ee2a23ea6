"""The rows in a table view, with a last line to type the next one on. `typing_table.py` does the typing."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QTableView

from artsim.core.arrays import Ints
from artsim.gui.painting.lettering import CENTRE
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.panels.typed.cells import paint_values, row_cells, unfinished_cells, value_box, value_texts
from artsim.gui.panels.typed.columns import FIRST_VALUE, NAME, PICTURE_WIDTH, Columns
from artsim.gui.panels.typed.pictures import RowPictures
from artsim.gui.panels.typed.rows import TypedRows
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.table import Table
from artsim.gui.widgets.table_model import Row
from artsim.sim.edits import place_of
from artsim.sim.run import UNSEEN

_ROW, _ROW_WITH_PICTURE = 25, 28  # heights
_FIRST_HINT = "Type a row, then Enter:", "1100,  s 0 0 1 1  or  0.8 0.6", "Or paste several rows."
_BITS_HINT = "Type a name, then 0s and 1s,", "or paste several rows."
_NUMBERS_HINT = "Type 0.8 0.6, or with a class (0.8, 0.6) A,", "or paste several rows."


class RowsTable(Table):
    refreshed = Signal()

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, "Rows", _ROW)
        self._player = player
        self.typed = TypedRows(session, self)
        self.order = self.typed.order
        self.columns = self._columns()
        self._presented: int | None = None  # the row
        self.setVerticalHeader(RowPictures(self))
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalScrollBar().setAccessibleName("Scroll Rows sideways")
        session.edited.connect(self.refresh)
        session.moved.connect(self._follow_run)
        session.watch(self, ("table_part", "typed_line", "zoom"), self.refresh)
        self.typed.line_changed.connect(self.refresh)
        self.typed.added.connect(self.go_to_new_line)
        self.refresh()

    @property
    def new_line(self) -> int:
        """The place of the line after the last row."""
        return len(self.order)

    @property
    def cursor_at(self) -> tuple[int, int]:
        """The place and the column."""
        index = self.currentIndex()
        return (index.row(), index.column()) if index.isValid() else (self.new_line, FIRST_VALUE)

    @property
    def selected_places(self) -> Ints:
        is_selected = np.zeros(self.new_line + 1, bool)
        for first, last in self._selected_ranges():
            is_selected[first : last + 1] = True
        return np.flatnonzero(is_selected[:-1])

    def go_to(self, place: int, column: int) -> None:
        """On the new line, the cursor is always where the typing goes on."""
        place = min(max(place, 0), self.new_line)
        column = self._typing_column() if place == self.new_line else min(column, len(self.rows.columns) - 1)
        flag = QItemSelectionModel.SelectionFlag
        index = self.rows.index(place, max(column, NAME))
        self.selectionModel().setCurrentIndex(index, flag.ClearAndSelect | flag.Rows)
        self.scrollTo(index.siblingAtColumn(NAME) if column <= FIRST_VALUE else index)
        self.viewport().update()

    def go_to_new_line(self) -> None:
        self.go_to(self.new_line, FIRST_VALUE)

    def _typing_column(self) -> int:
        row = self.typed.unfinished
        is_in_word = not self.typed.line.endswith(tuple(" ,;=:([{)]}"))
        if row.class_name:
            return self.columns.last_typed
        if not row.cells:
            return NAME if row.name and is_in_word else FIRST_VALUE
        return min(FIRST_VALUE + len(row.cells) - (is_in_word and not row.is_bits), self.columns.last_typed)

    def _columns(self) -> Columns:
        typed = self.typed
        return Columns.of(typed.data, typed.form, typed.unfinished, not typed.is_test)

    def refresh(self) -> None:
        place, column = self.cursor_at
        was_on_new_line = place == self.new_line
        had_cursor = self.currentIndex().isValid()
        self.order = self.typed.order
        self.columns = self._columns()
        self.row_height = _ROW_WITH_PICTURE if self.columns.grid else _ROW
        self.verticalHeader().setFixedWidth(round(PICTURE_WIDTH * self.session.zoom))
        self.verticalHeader().setVisible(bool(self.columns.grid))
        offset = self.bar.value()
        part = self.session.view.table_part
        self.show_rows(part, self.columns.headings(), self.new_line + 1, self._row, "")
        self.fit()
        self.verticalHeader().viewport().update()
        if self.hasFocus() or (had_cursor and not self.currentIndex().isValid()):
            self.updateGeometries()
            self.bar.setValue(offset)
            self.go_to(self.new_line if was_on_new_line else place, column)
        self.refreshed.emit()

    def _follow_run(self) -> None:
        """The row that is presented is shaded, and scrolled into view unless the user is typing."""
        frame = self.session.frame
        source = frame.presentation.source if frame.presentation else None
        is_ours = frame.data is self.typed.data and source is not None and source < frame.data.rows
        before = self._presented
        self._presented = source if is_ours else None
        self.rows.row.cache_clear()  # type: ignore[attr-defined]
        self.viewport().update()
        if self._presented not in (None, before) and self.isVisible() and not self.hasFocus():
            self.scrollTo(self.rows.index(place_of(self.session.experiment, self._presented or 0), NAME))

    def _row(self, place: int) -> Row:
        if place >= self.new_line:
            return Row(unfinished_cells(self.columns, self.typed.unfinished))
        data = self.typed.data
        frame = self.session.frame
        row = int(self.order[place])
        is_run = frame.data is data
        label = int(frame.labels[row]) if is_run else UNSEEN
        cells = row_cells(self.columns, data, row, label, partial(self._player.show_search, row))
        is_now = is_run and row == self._presented
        return Row(cells, fill=self.session.theme.panel if is_now else None, is_outlined=is_now)

    def column_widths(self, room: float) -> list[float]:
        return self.columns.widths(room, self.session.zoom) if self.rows.columns else []

    def paintEvent(self, event: QPaintEvent) -> None:
        self._follow_view()
        view = self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            for place in range(max(0, self.rowAt(0)), self.rowAt(view.bottom()) + 1 or self.new_line + 1):
                if place < self.new_line or self.typed.line or not self.session.view.is_figure:
                    self._paint_row(painter, place)
            pen = self.pen(painter)
            if self.hasFocus():
                self._paint_cursor(pen)
            if not self.session.view.is_figure:
                self._paint_hint(pen)

    def _span(self, place: int, first: int, last: int) -> QRect:
        return self.visualRect(self.rows.index(place, first)).united(
            self.visualRect(self.rows.index(place, last))
        )

    def _paint_row(self, painter: QPainter, place: int) -> None:
        values = self.columns.values
        last = len(self.rows.columns) - 1
        shown = range(
            max(FIRST_VALUE, self.columnAt(0)),
            min(values.stop, self.columnAt(self.viewport().width() - 1) + 1 or last),
        )
        painter.save()
        pen = self.pen(painter)
        if place < self.new_line:
            self.paint_background(pen, inset(self.in_units(self._span(place, NAME, last)), 0, 0.5), place)
        if shown:
            rect = self.in_units(self._span(place, shown[0], shown[-1]))
            paint_values(pen, self.columns, rect, shown[0] - FIRST_VALUE, self._texts(place, shown))
        for column in (NAME, *range(values.stop, last + 1)):
            self.paint_cell(pen, self.in_units(self._span(place, column, column)), place, column)
        painter.restore()

    def _texts(self, place: int, columns: range) -> tuple[str, ...]:
        features = slice(columns.start - FIRST_VALUE, columns.stop - FIRST_VALUE)
        if place < self.new_line:
            return value_texts(
                self.typed.data.values[self.order[place], features],
                self.columnWidth(FIRST_VALUE) / self.session.zoom,
            )
        cells = self.typed.unfinished.cells[features]
        return cells + ("",) * (len(columns) - len(cells))

    def _paint_cursor(self, pen: Pen) -> None:
        place, column = self.cursor_at
        if column <= self.columns.last_typed:
            box = value_box(self.in_units(self.visualRect(self.rows.index(place, column))))
            pen.box(inset(box, -2), None, pen.theme.ink, 5, 2)
            pen.box(box, None, pen.theme.window, 3)

    def _paint_hint(self, pen: Pen) -> None:
        later = _BITS_HINT if self.columns.are_bits else _NUMBERS_HINT
        lines = later if self.typed.form.width else _FIRST_HINT
        area = self.in_units(self.viewport().rect())
        top = self.rowViewportPosition(self.new_line) / self.session.zoom + self.row_height
        free = QRectF(0, top, area.width(), area.height() - top)
        if free.height() >= 18 * len(lines) + 8:
            for k, line in enumerate(lines):
                y = free.center().y() + 18 * (k - (len(lines) - 1) / 2)
                pen.text(free.center().x(), y, line, 12, pen.theme.muted, anchor=CENTRE, room=free.width())
