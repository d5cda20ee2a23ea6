"""Between the unit cube, the data's own units and the canvas."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.arrays import Array, Floats
from artsim.core.geometry import Axes, in_plane
from artsim.core.scale import Scale


def plotted_scale(scale: Scale, axes: Axes) -> Scale:
    low, high = np.zeros(2), np.ones(2)
    low[: len(axes)], high[: len(axes)] = scale.low[list(axes)], scale.high[list(axes)]
    return Scale(low, high)


class Plane(NamedTuple):
    """The part of the plotted plane that is in view."""

    rect: QRectF
    origin: tuple[float, float]  # where the unit square's lower left corner is on the canvas
    size: tuple[float, float]  # its width, and its height as a negative number
    scale: Scale  # of all features
    axes: Axes

    def from_unit(self, points: Floats) -> Floats:
        return np.asarray(points * self.size + self.origin)

    def from_data(self, values: Array) -> Floats:
        return self.from_unit(plotted_scale(self.scale, self.axes).apply(in_plane(values, self.axes)))

    def to_data(self, points: Floats) -> Floats:
        """The plotted features' values, with no more digits than the pointer can mean."""
        scale = plotted_scale(self.scale, self.axes)
        values = scale.low + (points - self.origin) / self.size * scale.span
        digits = np.ceil(np.log10(np.abs(self.size) / scale.span)).astype(int).tolist()
        return np.column_stack([values[:, k].round(digits[k]) for k in range(len(self.axes))])

    def holds(self, point: Array) -> bool:
        return self.rect.contains(QPointF(*point))
