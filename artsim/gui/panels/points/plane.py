"""Between the unit cube, the data's own units and the canvas."""

from typing import NamedTuple, Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.arrays import Array, Floats
from artsim.core.geometry import Axes, in_plane
from artsim.core.scale import Scale
from artsim.sim.experiment import Experiment
from artsim.sim.frame import Frame


def plots_target(experiment: Experiment) -> bool:
    """A function of one feature has its target for the second axis."""
    return experiment.data.features == 1 and experiment.outputs.is_continuous


def point_in_slice(frame: Frame) -> Array:
    """With more than two features, the plane on show is the one through this point."""
    return frame.presentation.values if frame.presentation and frame.data.features > 2 else frame.data.typical


def plotted_scale(experiment: Experiment, axes: Axes) -> Scale:
    low = np.zeros(2)
    high = np.ones(2)
    scale = experiment.scale
    low[: len(axes)] = scale.low[list(axes)]
    high[: len(axes)] = scale.high[list(axes)]
    if plots_target(experiment) and (target := experiment.outputs.scale):
        low[1] = target.low[0]
        high[1] = target.high[0]
    return Scale(low, high)


def extent(experiment: Experiment, axes: Axes) -> QRectF:
    """The bounds, and any points beyond them."""
    scale = plotted_scale(experiment, axes)
    low, high = scale.low.copy(), scale.high.copy()
    for k, axis in enumerate(axes):
        values = np.asarray(experiment.inputs[:, axis], float)
        low[k] = values.min(initial=low[k])
        high[k] = values.max(initial=high[k])
    return QRectF(QPointF(*low), QPointF(*high))


def in_unit_square(experiment: Experiment, axes: Axes, values: Array, labels: Array | int) -> Floats:
    points = in_plane(values, axes)
    scale = plotted_scale(experiment, axes)
    if plots_target(experiment) and (targets := experiment.outputs.values) is not None:
        points[..., 1] = np.append(targets, scale.low[1])[np.minimum(labels, len(targets))]
    return scale.apply(points)


class Plane(NamedTuple):
    """The part of the plotted plane that is in view."""

    rect: QRectF
    origin: tuple[float, float]  # where the unit square's lower left corner is on the canvas
    size: tuple[float, float]  # its width, and its height as a negative number
    axes: Axes

    @classmethod
    def filling(cls, rect: QRectF, axes: Axes) -> Self:
        width, height = rect.width() * 0.94, rect.height() * 0.94
        return cls(
            rect, (rect.center().x() - width / 2, rect.center().y() + height / 2), (width, -height), axes
        )

    def from_unit(self, points: Floats) -> Floats:
        return np.asarray(points * self.size + self.origin)

    def from_data(self, experiment: Experiment, values: Array, labels: Array | int) -> Floats:
        return self.from_unit(in_unit_square(experiment, self.axes, values, labels))

    def to_data(self, experiment: Experiment, points: Floats) -> Floats:
        """Both coordinates in the data's units, with no more digits than the pointer can mean."""
        scale = plotted_scale(experiment, self.axes)
        values = scale.low + (points - self.origin) / self.size * scale.span
        digits = np.ceil(np.log10(np.abs(self.size) / scale.span)).astype(int).tolist()
        return np.column_stack([values[:, k].round(digits[k]) for k in range(2)])
