"""A vector on screen, whose cells can be filled, marked and pointed at."""

from abc import ABC, abstractmethod

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from artsim.core.arrays import Array
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.theme import Ramp


class Picture(ABC):
    bounds: QRectF
    cell_size: float

    @abstractmethod
    def cell(self, i: int) -> QRectF: ...

    @abstractmethod
    def at(self, point: QPointF) -> int | None: ...

    @abstractmethod
    def paint(self, pen: Pen, levels: Array, ramp: Ramp | None = None) -> None: ...

    @abstractmethod
    def mark_unmatched(self, pen: Pen, levels: Array, unmatched: Array) -> None: ...

    @abstractmethod
    def _colour_in(self, pen: Pen, chosen: Array, colour: QColor) -> None: ...

    def outline(self, pen: Pen, chosen: Array, colour: QColor) -> None:
        if self.cell_size * min(pen.density, 1.7) < 6:
            self._colour_in(pen, chosen, colour)
            return
        for i in np.flatnonzero(chosen).tolist():
            pen.box(self.cell(i), None, colour, self.cell_size / 9, width=2 if self.cell_size > 12 else 1.5)
