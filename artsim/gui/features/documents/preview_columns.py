"""The preview's table of columns, in which a click changes a column's role."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView, QWidget

from artsim.files.reading import ColumnPreview, Role
from artsim.gui.painting.lettering import font, text_width
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.theme import Theme
from artsim.gui.widgets.controls import zoom_of

Index = QModelIndex | QPersistentModelIndex
_MOST_MEASURED = 50
_NARROWEST = 76
_WIDEST = 160
_ROW_HEIGHT = 26


class _Columns(QAbstractTableModel):
    """The first row is each column's role, and the rest its first cells."""

    def __init__(self, parent: QWidget, theme: Theme, mark: str) -> None:
        super().__init__(parent)
        self._theme = theme
        self._mark = mark
        self._columns: tuple[ColumnPreview, ...] = ()
        self._rows = self._text_size = 0

    def fill(self, columns: tuple[ColumnPreview, ...], zoom: float) -> None:
        self.beginResetModel()
        self._columns = columns
        self._rows = 1 + max((len(each.cells) for each in columns[:_MOST_MEASURED]), default=0)
        self._text_size = round(12 * zoom)
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return self._rows

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_name = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._columns[section].name if is_name else None

    def data(self, index: Index, role: int = 0) -> Any:
        shown = self._columns[index.column()]
        is_role = index.row() == 0
        roles = Qt.ItemDataRole
        cell = "".join(shown.cells[index.row() - 1 : index.row()])
        is_ignored = shown.role is Role.IGNORED
        answers: dict[int, Any] = {
            roles.DisplayRole: f"{shown.role.capitalize()}{self._mark}" if is_role else cell,
            roles.FontRole: font(self._text_size, is_role),
            roles.ForegroundRole: self._theme.muted if is_ignored else self._theme.ink,
            roles.BackgroundRole: self._theme.off if is_role else self._theme.panel if is_ignored else None,
        }
        return answers.get(role)


class ColumnTable(QTableView):
    roles_chosen = Signal(object)  # every column's role, by its index

    def __init__(self, theme: Theme, is_editable: bool) -> None:
        super().__init__(wordWrap=False)
        self.setTabKeyNavigation(False)
        self._model = _Columns(self, theme, "  ›" if is_editable else "")
        self.setModel(self._model)
        self._columns: tuple[ColumnPreview, ...] = ()
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setAccessibleName(
            "Columns. Press Space on one to change its role." if is_editable else "Columns"
        )
        self.wanted_width = 0
        if is_editable:
            self.clicked.connect(self._offer_roles)

    def show_columns(self, columns: tuple[ColumnPreview, ...]) -> None:
        self._columns = columns
        header = self.horizontalHeader()
        zoom = zoom_of(self)
        scrolled = self.horizontalScrollBar().value()
        self._model.fill(columns, zoom)
        self.verticalHeader().setDefaultSectionSize(round(_ROW_HEIGHT * zoom))
        header.setDefaultSectionSize(round(_NARROWEST * zoom))
        widths = [
            round(clamp(max(map(text_width, (each.name, *each.cells[:10]))) + 16, _NARROWEST, _WIDEST) * zoom)
            for each in columns[:_MOST_MEASURED]
        ]
        header.setStretchLastSection(False)  # or the last keeps its earlier width
        for k, width in enumerate(widths):
            header.resizeSection(k, width)
        header.setStretchLastSection(True)
        self.wanted_width = sum(widths) + 16  # with its frame and its scroll bar
        self.updateGeometries()
        self.horizontalScrollBar().setValue(scrolled)

    def assign(self, columns: Iterable[int], role: Role, keeps_others: bool = False) -> None:
        """The columns that gave the class or the names lose that role, unless they are to share it."""
        roles = {k: shown.role for k, shown in enumerate(self._columns)}
        if role in (Role.CLASS, Role.NAME) and not keeps_others:
            roles = {k: Role.IGNORED if held is role else held for k, held in roles.items()}
        self.roles_chosen.emit(roles | dict.fromkeys(columns, role))

    def _offer_roles(self, index: QModelIndex) -> None:
        menu = QMenu(self)
        k = index.column()
        columns = self._columns
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for role in columns[k].possible_roles:
            entry = menu.addAction(role.capitalize(), partial(self.assign, [k], role))
            entry.setCheckable(True)
            entry.setChecked(role is columns[k].role)
        menu.addSeparator()
        may_join = Role.FEATURE in columns[k].possible_roles
        if (
            may_join
            and columns[k].role is not Role.CLASS
            and any(each.role is Role.CLASS for each in columns)
        ):
            menu.addAction("Add to the Class Columns", partial(self.assign, [k], Role.CLASS, True))
        if 0 < k < len(columns) - 1:
            rest = range(k, len(columns))
            if may_join:
                menu.addAction("This and All After It Give the Class", partial(self.assign, rest, Role.CLASS))
            menu.addAction("Ignore This and All After It", partial(self.assign, rest, Role.IGNORED))
        corner = self.visualRect(index).bottomLeft()
        menu.popup(self.viewport().mapToGlobal(corner))
