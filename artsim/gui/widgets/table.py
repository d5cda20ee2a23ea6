"""The table widget: Qt's table view, whose rows can be selected, copied and read aloud."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QRect,
    QRectF,
    Qt,
)
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from artsim.gui.painting.lettering import CENTRE
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.painting.scene import Focus
from artsim.gui.state.session import Session
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.keys import BY_TAB, ENTER
from artsim.gui.widgets.table_model import Cell, Column, Index, Row, TableModel

PADDING = 4  # on each side of a cell's text


class Table(ErrorGuarded, QTableView):
    """Only the rows in view are ever made. Fill it with `show_rows`."""

    def __init__(self, session: Session, name: str, row_height: float) -> None:
        super().__init__()
        self.session = session
        self.row_height = row_height
        self.rows = TableModel(self)
        self.bar = self.verticalScrollBar()
        self._subject: object = None
        self._message = ""
        self._recorded: object = None  # the offset and the selection, as the view state last had them
        self.setModel(self.rows)
        self.setObjectName("rows")
        self.setAccessibleName(name)
        self.bar.setAccessibleName(f"Scroll {name}")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setMinimumSize(1, 1)
        self.verticalHeader().hide()
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(False)
            header.setHighlightSections(False)
        self.clicked.connect(self._follow_click)
        session.view_changed.connect(self.viewport().update)
        session.watch(self, ("zoom",), self.fit)
        self.bar.valueChanged.connect(self._record_view)
        self.selectionModel().selectionChanged.connect(self._record_view)

    def _selected_ranges(self) -> tuple[tuple[int, int], ...]:
        return tuple((each.top(), each.bottom()) for each in self.selectionModel().selection())  # type: ignore[attr-defined]

    def _record_view(self) -> None:
        if self._recorded is None:  # the view state has not been shown yet
            return
        view = self.session.view
        name = self.accessibleName()
        offset, ranges = self._recorded = self.bar.value(), self._selected_ranges()
        self.session.record_view(
            scroll={**view.scroll, name: offset}, table_selections={**view.table_selections, name: ranges}
        )

    def _follow_view(self) -> None:
        """Scroll and select as the view state says, if that was set from outside."""
        offset = self.session.view.scroll.get(self.accessibleName())
        ranges = self.session.view.table_selections.get(self.accessibleName(), ())
        if (offset, ranges) != self._recorded:
            self._recorded = offset, ranges
            selection = QItemSelection()
            for first, last in ranges:
                selection.select(self.rows.index(first, 0), self.rows.index(last, len(self.rows.columns) - 1))
            self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            if offset is not None:
                self.bar.setMaximum(max(offset, self.bar.maximum()))  # the next layout corrects it
                self.bar.setValue(offset)
        self._record_view()

    def show_rows(
        self, subject: object, columns: Sequence[Column], count: int, row: Callable[[int], Row], message: str
    ) -> None:
        """The selection stays while `subject` is unchanged. `message` is shown if there are no rows."""
        rows = self.rows
        is_new = (subject, columns, count) != (self._subject, rows.columns, rows.count)
        self._subject = subject
        self._message = "" if count else message
        self.setAccessibleDescription(self._message)
        if is_new:
            rows.beginResetModel()
        rows.columns = columns
        rows.count = count
        rows.row = lru_cache(maxsize=256)(row)
        if is_new:
            rows.endResetModel()
            self.fit()
        self.viewport().update()

    def show_message(self, message: str) -> None:
        self.show_rows(None, (), 0, self.rows.row, message)

    def row_across(self, title: str, remark: str, action: Callable[[], object] | None = None) -> Row:
        """One text over all the columns: a heading or, with an action, a line whose remark is a link."""

        def paint(pen: Pen, rect: QRectF) -> None:
            right = self.horizontalHeader().length() / self.session.zoom
            y = rect.center().y()
            x = pen.text(10, y, title, bold=not action, room=right * 0.65) + 8
            if action and self.session.view.is_figure:
                return
            end = pen.text(x, y, remark, colour=pen.theme.muted, room=right - x)
            if action:
                pen.box(QRectF(x, y + 7, end - x, 1), pen.theme.idle_wire)

        blanks = [Cell("")] * (len(self.rows.columns) - 1)
        return Row([Cell(f"{title}: {remark}", paint=paint), *blanks], action=action)

    def fold_row(self, title: str, is_open: bool, toggle: Callable[[], object]) -> Row:
        """The line that stands for rows that are left out."""
        return self.row_across(title, "Hide them" if is_open else "Show them", toggle)

    def fit(self) -> None:
        """Size the rows for the zoom, and share the width among the columns."""
        self.verticalHeader().setDefaultSectionSize(round(self.row_height * self.session.zoom))
        for k, width in enumerate(self.column_widths(self.viewport().width())):
            self.setColumnWidth(k, int(width))

    def column_widths(self, room: float) -> list[float]:
        total = sum(column.share for column in self.rows.columns) or 1  # a new panel may have no width yet
        return [room * column.share / total for column in self.rows.columns]

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self.fit()

    def pen(self, painter: QPainter) -> Pen:
        painter.scale(self.session.zoom, self.session.zoom)
        return Pen(painter, self.session.theme, self.session.frame.colour_index)

    def in_units(self, pixels: QRect) -> QRectF:
        rect = QRectF(pixels)
        return QRectF(rect.topLeft() / self.session.zoom, rect.size() / self.session.zoom)

    def paintEvent(self, event: QPaintEvent) -> None:
        """The rows are painted here with one pen. Through a delegate it takes several times as long."""
        if self.rows.count:
            self._follow_view()
        view = self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            pen = self.pen(painter)
            area = self.in_units(view)
            x, y = area.center().x(), area.center().y()
            pen.text(x, y, self._message, colour=pen.theme.muted, anchor=CENTRE, room=area.width())
            width = self.horizontalHeader().length()
            left = -self.horizontalOffset()
            for k in range(max(0, self.rowAt(0)), self.rowAt(view.bottom()) + 1 or self.rows.count):
                rect = self.in_units(QRect(left, self.rowViewportPosition(k), width, self.rowHeight(k)))
                self.paint_background(pen, inset(rect, 0, 0.5), k)
                self.paint_cells(pen, rect, k)

    def paint_cells(self, pen: Pen, row: QRectF, k: int) -> None:
        zoom = self.session.zoom
        last = self.columnAt(self.viewport().width() - 1) + 1 or len(self.rows.columns)
        for c in range(max(0, self.columnAt(0)), last):
            left, width = self.columnViewportPosition(c) / zoom, self.columnWidth(c) / zoom
            self.paint_cell(pen, QRectF(left, row.top(), width, row.height()), k, c)

    def paint_cell(self, pen: Pen, rect: QRectF, k: int, c: int) -> None:
        cell = self.rows.row(k).cells[c]
        if cell.paint:
            cell.paint(pen, rect)
            return
        anchor = self.rows.columns[c].anchor
        room = rect.width() - 2 * PADDING
        x = rect.left() + PADDING + anchor * room
        colour = pen.theme.muted if cell.muted else None
        pen.text(x, rect.center().y(), cell.text, 12, colour, cell.bold, anchor, room)

    def paint_background(self, pen: Pen, rect: QRectF, k: int) -> None:
        row = self.rows.row(k)
        is_lit = row.category is not None and row.category == self.session.lit_category
        if self.selectionModel().isSelected(self.rows.index(k, 0)):
            pen.box(rect, row.fill or pen.theme.panel, pen.theme.ink, 5)
        elif is_lit or row.is_outlined:
            pen.box(rect, row.fill, pen.theme.idle_bar, 5)
        elif row.fill:
            pen.box(rect, row.fill, None, 5)

    def _action(self, index: Index) -> Callable[[], object] | None:
        row = self.rows.row(index.row())
        return row.cells[index.column()].action or row.action

    def _follow_click(self, index: QModelIndex) -> None:
        if QApplication.keyboardModifiers():  # Shift and Ctrl only select
            return
        if action := self._action(index):
            action()
        else:
            self.session.pin(self.rows.row(index.row()).category)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        index = self.indexAt(event.position().toPoint())
        is_link = index.isValid() and self._action(index)
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if is_link else Qt.CursorShape.ArrowCursor
        )
        self.session.hover(Focus(self.rows.row(index.row()).category if index.isValid() else None))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.session.hover(Focus())
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter follows the row's link, and Shift+Enter its last cell's. Other keys are the window's."""
        current = self.currentIndex()
        if event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.selectAll()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            super().keyPressEvent(event)
        elif event.key() in ENTER and current.isValid():
            has_shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            if action := self._action(
                current.siblingAtColumn(len(self.rows.columns) - 1 if has_shift else 0)
            ):
                action()
        else:
            event.ignore()

    def focusInEvent(self, event: Any) -> None:
        """Arriving by Tab selects a row, which shows where the keys are."""
        super().focusInEvent(event)
        by_tab = event.reason() in BY_TAB
        if by_tab and not self.selectionModel().hasSelection():
            self.selectRow(max(0, self.currentIndex().row()))

    def _copy(self) -> None:
        selected = sorted({k for first, last in self._selected_ranges() for k in range(first, last + 1)})
        if selected:
            QApplication.clipboard().setText(self.rows.tab_separated(selected))
