"""What a table holds: its columns, rows and cells, and Qt's model of them."""

import csv
import io
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRectF,
    Qt,
)
from PySide6.QtGui import QColor

from artsim.files.cell_text import as_text
from artsim.gui.painting.lettering import CENTRE, LEFT, RIGHT
from artsim.gui.painting.pen import Pen
from artsim.gui.widgets.panel import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_ALIGNMENTS = {
    LEFT: Qt.AlignmentFlag.AlignLeft,
    CENTRE: Qt.AlignmentFlag.AlignHCenter,
    RIGHT: Qt.AlignmentFlag.AlignRight,
}
_NO_PARENT = QModelIndex()


class Column(NamedTuple):
    title: str
    share: float  # of the width, relative to the other columns
    anchor: float = LEFT
    explanation: str = ""


class Cell(NamedTuple):
    text: str  # shown, copied and read aloud
    is_number: bool = False  # a spreadsheet may take it as one
    bold: bool = False
    muted: bool = False
    paint: Callable[[Pen, QRectF], object] | None = None  # in place of the plain text
    explanation: str = ""  # this and the action replace those of the row
    action: Callable[[], object] | None = None


class Row(NamedTuple):
    cells: Sequence[Cell]
    explanation: str = ""
    action: Callable[[], object] | None = None  # of a click, or Enter
    category: int | None = None  # lit in every panel while the row is pointed at
    fill: QColor | None = None
    is_outlined: bool = False


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self.count = 0
        self.row: Callable[[int], Row] = lambda _: Row(())

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        if not index.isValid() or role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        row = self.row(index.row())
        cell = row.cells[index.column()]
        return cell.text if role == Role.DisplayRole else tooltip(cell.explanation or row.explanation)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == Role.TextAlignmentRole:
            return _ALIGNMENTS[column.anchor] | Qt.AlignmentFlag.AlignVCenter
        if role == Role.ToolTipRole:
            return tooltip(column.explanation or column.title)
        return column.title if role == Role.DisplayRole else None

    def tab_separated(self, selected: Sequence[int]) -> str:
        """These rows under the columns' titles, for a spreadsheet."""
        text = io.StringIO()
        writer = csv.writer(text, "excel-tab", lineterminator="\n")
        writer.writerow(as_text(column.title) for column in self.columns)
        for k in selected:
            writer.writerow(cell.text if cell.is_number else as_text(cell.text) for cell in self.row(k).cells)
        return text.getvalue()
