"""Between the unit cube, the data's own units and the canvas."""

from typing import NamedTuple, Self

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.arrays import Array, Floats
from artsim.core.geometry import Axes
from artsim.gui.panels.points.projection import Projection
from artsim.sim.experiment import Experiment
from artsim.sim.frame import Frame


def point_in_slice(frame: Frame) -> Array:
    """With more than two features, the plane on show is the one through this point."""
    return frame.presentation.values if frame.presentation and frame.data.features > 2 else frame.data.typical


class Plane(NamedTuple):
    """The part of the plotted plane that is in view."""

    rect: QRectF
    origin: tuple[float, float]  # where the unit square's lower left corner is on the canvas
    size: tuple[float, float]  # its width, and its height as a negative number
    projection: Projection
    shows_bounds: bool = True  # of the unit square

    @classmethod
    def filling(cls, rect: QRectF, axes: Axes) -> Self:
        width, height = rect.width() * 0.94, rect.height() * 0.94
        origin = rect.center().x() - width / 2, rect.center().y() + height / 2
        return cls(rect, origin, (width, -height), Projection(axes))

    @property
    def axes(self) -> Axes:
        return self.projection.axes

    @property
    def shows_features(self) -> bool:
        """Only then can a model's shapes be drawn, and a place stand for a row."""
        return not self.projection.components

    def from_unit(self, points: Floats) -> Floats:
        return np.asarray(points * self.size + self.origin)

    def from_data(self, experiment: Experiment, values: Array, labels: Array | int) -> Floats:
        return self.from_unit(self.projection.in_unit_square(experiment, values, labels))

    def to_data(self, experiment: Experiment, points: Floats) -> Floats:
        """Both coordinates in the data's units, with no more digits than the pointer can mean."""
        scale = self.projection.scale(experiment)
        values = scale.low + (points - self.origin) / self.size * scale.span
        digits = np.ceil(np.log10(np.abs(self.size) / scale.span)).astype(int).tolist()
        return np.column_stack([values[:, k].round(digits[k]) for k in range(2)])
