"""Where the cells of a weight matrix are."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF


class MatrixLayout(NamedTuple):
    left: float
    top: float
    width: float  # of a cell
    height: float
    columns: int
    gap: float = 0  # between the two halves of a row

    def cell(self, j: int, i: int) -> QRectF:
        x = self.left + i * self.width + self.gap * (2 * i >= self.columns)
        return QRectF(x, self.top + j * self.height, self.width, self.height)

    def row(self, j: int) -> QRectF:
        return self.cell(j, 0).united(self.cell(j, self.columns - 1))

    def at(self, point: QPointF) -> tuple[int, int]:
        """The row and the column, which may lie outside the matrix."""
        x = point.x() - self.left
        x -= self.gap * (x > (self.columns * self.width + self.gap) / 2)
        return math.floor((point.y() - self.top) / self.height), math.floor(x / self.width)
