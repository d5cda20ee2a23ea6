"""How a data set's vectors are drawn: as a grid of pixels for patterns, as a row of bars for points."""

import math
from typing import NamedTuple, Self

from PySide6.QtCore import QRectF

from artsim.core.model import AnyModel
from artsim.core.numbers import subscript
from artsim.gui.painting.bars import Bars
from artsim.gui.painting.grid import Grid
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.picture import Picture
from artsim.sim.dataset import Dataset

LONGEST_ROW = 12  # patterns of up to so many bits stay one row, with digits


class CellLayout(NamedTuple):
    features: int
    shape: tuple[int, int] | None  # None for bars
    halves: int = 1  # 2 with complement coding

    @classmethod
    def of(cls, data: Dataset) -> Self:
        return cls(data.features, (data.grid or _folded(data.features)) if data.is_patterns else None)

    def coded_by(self, model: AnyModel) -> Self:
        """The layout after the model codes the input. Without one entry a feature, it is bars."""
        halves = 1 + model.complement_coded
        features = model.components // halves
        return self._replace(
            features=features, shape=self.shape if features == self.features else None, halves=halves
        )

    @property
    def components(self) -> int:
        return self.features * self.halves

    @property
    def is_row(self) -> bool:
        return self.shape is None or self.shape[0] == 1

    @property
    def is_wide(self) -> bool:
        """Whether it is a row or a very flat grid. Such pictures are stacked, not set side by side."""
        return self.shape is None or self.is_row or self.shape[1] >= 5 * self.shape[0]

    def component_name(self, i: int) -> str:
        name = f"a{subscript(i % self.features + 1)}"
        return name if i < self.features else f"1−{name}"

    def fit(
        self, pen: Pen, area: QRectF, largest_cell: float = 40, align: float = 0.5, gaps: bool = True
    ) -> Picture:
        if self.shape is None:
            return Bars(self, area, largest_cell)
        return Grid(self, self.shape, pen, area, largest_cell, align, gaps)


def _folded(features: int) -> tuple[int, int]:
    """Rows of bits without a stated grid are folded into a shape that is near to a square."""
    if features <= LONGEST_ROW:
        return 1, features
    root = math.isqrt(features)
    width = next((w for w in range(root, (2 * root) // 3, -1) if features % w == 0), root + 1)
    return -(-features // width), width
