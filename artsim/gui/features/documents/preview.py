"""What was decided about a file, with the means to decide otherwise."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QHeaderView, QMenu, QTableView, QWidget

from artsim.core.limits import MAX_FEATURES
from artsim.files.reading import ColumnPreview, Role
from artsim.files.sources import Opened, Origin
from artsim.gui.painting.lettering import font, text_width
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.theme import Theme
from artsim.gui.panels.points.sample import Sample
from artsim.gui.state.worker import Worker
from artsim.gui.widgets.controls import (
    STRETCH,
    button,
    chooser,
    column,
    label,
    resize_with_text,
    row,
    zoom_of,
)
from artsim.gui.widgets.dialogs import number_box
from artsim.sim.dataset import Dataset

Index = QModelIndex | QPersistentModelIndex
_SCALINGS = {"auto": "Automatic", "column": "Each column", "shared": "The same for all", "none": "None"}
_FEW_COLUMNS = 4  # which leave the room to the picture
_MOST_MEASURED, _NARROWEST, _BESIDE_THE_TABLE = 50, 76, 320


class _Columns(QAbstractTableModel):
    """The first row is each column's role, and the rest its first cells."""

    def __init__(self, parent: QWidget, theme: Theme, columns: tuple[ColumnPreview, ...]) -> None:
        super().__init__(parent)
        self._theme, self.columns, self._text_size = theme, columns, round(12 * zoom_of(parent))

    def rowCount(self, parent: Index | None = None) -> int:
        return 1 + max((len(each.cells) for each in self.columns[:_MOST_MEASURED]), default=0)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_name = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.columns[section].name if is_name else None

    def data(self, index: Index, role: int = 0) -> Any:
        shown, is_role, roles = self.columns[index.column()], index.row() == 0, Qt.ItemDataRole
        cell = "".join(shown.cells[index.row() - 1 : index.row()])
        is_ignored = shown.role is Role.IGNORED
        answers: dict[int, Any] = {
            roles.DisplayRole: f"{shown.role.capitalize()}  ›" if is_role else cell,
            roles.FontRole: font(self._text_size, is_role),
            roles.ForegroundRole: self._theme.muted if is_ignored else self._theme.ink,
            roles.BackgroundRole: self._theme.off if is_role else self._theme.panel if is_ignored else None,
        }
        return answers.get(role)


def _likely_grid(data: Dataset) -> tuple[int, int]:
    """The one nearest to a square that has a cell for every feature, and no more."""
    width = next(w for w in range(math.isqrt(data.features), 0, -1) if data.features % w == 0)
    return data.grid or ((data.features // width, width) if width > 1 else (1, data.features))


class Preview(QDialog):
    def __init__(
        self, parent: QWidget, theme: Theme, opened: Opened, then: Callable[[Opened], object]
    ) -> None:
        super().__init__(parent)
        assert opened.origin
        self._theme, self._opened, self._origin = theme, opened, opened.origin
        self._choices, reading = opened.origin.choices, opened.origin.reading
        self.setWindowTitle(f"Open {opened.origin.source.title}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._worker = Worker(self)
        self._worker.failed.connect(self._refuse)

        self.summary, self.problem = label(wrap=True), label(style="problem", wrap=True)
        self.table, self._sample = QTableView(), Sample(theme, reading.dataset)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName("Columns. Press Space on one to change its role.")
        self.table.clicked.connect(self._offer_roles)
        self.table.setVisible(bool(reading.columns))

        grid = _likely_grid(reading.dataset)
        self.as_grid, self.grey = QCheckBox("Show as a grid,"), QCheckBox("Keep grey levels")
        self.high, self.wide = (
            number_box(grid[0], 1, MAX_FEATURES, " high"),
            number_box(grid[1], 1, MAX_FEATURES, " wide"),
        )
        self.as_grid.setChecked(reading.dataset.grid is not None)
        self.as_grid.setEnabled(bool(reading.columns) or reading.dataset.grid is None)
        self.grey.setChecked(self._choices.grey)
        self.grey.setVisible(reading.is_picture)
        self.scaling = chooser(
            "Scaling", "How values are brought between 0 and 1. Automatic leaves those that already are."
        )
        for key, title in _SCALINGS.items():
            self.scaling.addItem(title, key)
        self.scaling.setCurrentIndex(self.scaling.findData(self._choices.scaling))
        for signal in (self.as_grid.toggled, self.grey.toggled, self.scaling.activated):
            signal.connect(self._reconsider)
        self.high.valueChanged.connect(lambda height: self._reshape(height, self.wide))
        self.wide.valueChanged.connect(lambda width: self._reshape(width, self.high))

        self.confirm = button("Open", "", self.accept, "primary")
        self.confirm.setDefault(True)
        hint = label("Click a column to change its role." if reading.columns else "", "remark")
        self.setLayout(
            column(
                self.summary,
                middle := row(
                    self.table,
                    self._sample,
                    spacing=12,
                    grow=self._sample if len(reading.columns) <= _FEW_COLUMNS else self.table,
                ),
                row(
                    self.as_grid, self.high, self.wide, 12, self.grey, STRETCH, label("Scaling"), self.scaling
                ),
                self.problem,
                row(hint, STRETCH, button("Cancel", "", self.reject), self.confirm),
                spacing=12,
                margins=(20, 16, 20, 16),
                grow=middle,
            )
        )
        self.finished.connect(self._worker.close)
        self.accepted.connect(lambda: then(self._opened))
        self._show(opened)
        self._fit_columns(reading.columns)
        self.confirm.setFocus()

    def _fit_columns(self, columns: tuple[ColumnPreview, ...]) -> None:
        """As many as the window allows are in view, since a column with a wrong role spoils the run."""
        header, zoom = self.table.horizontalHeader(), zoom_of(self)
        header.setDefaultSectionSize(round(_NARROWEST * zoom))
        for k, each in enumerate(columns[:_MOST_MEASURED]):
            widest = max(map(text_width, (each.name, *each.cells)))
            header.resizeSection(k, round(clamp(widest + 16, _NARROWEST, 160) * zoom))
        if len(columns) <= _FEW_COLUMNS:
            self.table.setFixedWidth(header.length() + 2)
        header.setStretchLastSection(True)
        resize_with_text(self, clamp(header.length() / zoom + _BESIDE_THE_TABLE, 960, 1300), 460)

    def _offer_roles(self, index: QModelIndex) -> None:
        menu, k, columns = QMenu(self), index.column(), self._origin.reading.columns
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for role in columns[k].possible_roles:
            menu.addAction(role.capitalize(), partial(self.set_role, k, role))
        if 0 < k < len(columns) - 1:
            menu.addSeparator()
            menu.addAction(
                "Ignore This and All After It", partial(self._assign, range(k, len(columns)), Role.IGNORED)
            )
        corner = self.table.visualRect(index.siblingAtRow(0)).bottomLeft()
        menu.popup(self.table.viewport().mapToGlobal(corner))

    def set_role(self, k: int, role: Role) -> None:
        self._assign([k], role)

    def _assign(self, columns: Iterable[int], role: Role) -> None:
        """There is one class column and one of names, so the column that had the role loses it."""
        roles = {k: shown.role for k, shown in enumerate(self._origin.reading.columns)}
        roles.update(self._choices.roles)
        if role in (Role.CLASS, Role.NAME):
            roles = {k: Role.IGNORED if held is role else held for k, held in roles.items()}
        self._choices = replace(self._choices, roles=roles | dict.fromkeys(columns, role))
        self._reconsider()

    def _reshape(self, side: int, other: Any) -> None:
        features = self._origin.reading.dataset.features
        if not self._origin.reading.is_picture and features % side == 0:
            other.setValue(features // side)
        self._reconsider()

    def _reconsider(self) -> None:
        grid = (self.high.value(), self.wide.value()) if self.as_grid.isChecked() else None
        self._choices = replace(
            self._choices, grid=grid, grey=self.grey.isChecked(), scaling=self.scaling.currentData()
        )
        source, choices = self._origin.source, self._choices
        self.confirm.setEnabled(False)
        for box in (self.high, self.wide):
            box.setEnabled(self.as_grid.isChecked())
        self._worker.cancel()
        self._worker.submit(lambda _: Opened.of(source, choices), self._show, patience=0.1)

    def _show(self, opened: Opened) -> None:
        origin: Origin | None = opened.origin
        assert origin
        self._opened, self._origin, self._sample.data = opened, origin, origin.reading.dataset
        scrolled = self.table.horizontalScrollBar().value()
        self.table.setModel(_Columns(self, self._theme, origin.reading.columns))
        self.table.horizontalScrollBar().setValue(scrolled)
        self.summary.setText(origin.reading.summary)
        for box, side in zip((self.high, self.wide), _likely_grid(origin.reading.dataset), strict=True):
            box.setEnabled(self.as_grid.isChecked())
            if not box.isEnabled():  # the suggestion follows the columns that are left
                with QSignalBlocker(box):
                    box.setValue(side)
        self.problem.hide()
        self.confirm.setEnabled(True)
        self.update()

    def _refuse(self, message: str) -> None:
        self.problem.setText(message)
        self.problem.show()
