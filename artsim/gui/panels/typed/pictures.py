"""Each row as a grid, at the table's left edge, where it stays while the values scroll."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView

from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.rects import inset

if TYPE_CHECKING:
    from artsim.gui.panels.typed.table import RowsTable


class RowPictures(QHeaderView):
    def __init__(self, table: "RowsTable") -> None:
        super().__init__(Qt.Orientation.Vertical, table)
        self._table = table
        self.setMinimumSectionSize(1)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setAccessibleName("The rows as grids")

    def paintSection(self, painter: QPainter, rect: QRect, place: int) -> None:
        table = self._table
        data = table.typed.data
        if place < data.rows:
            levels = data.scale.apply(data.values[table.order[place]])
        else:
            bits = [cell == "1" for cell in table.typed.unfinished.cells[: data.features]]
            levels = np.pad(np.array(bits, float), (0, data.features - len(bits)))
        pen = table.pen(painter)
        CellLayout.of(data).fit(pen, inset(table.in_units(rect), 1, 1.5), gaps=False).paint(pen, levels)
