"""What the canvas's two axes show: features, principal components, or a function's target."""

from typing import NamedTuple, Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.analysis.components import Component, principal_components
from artsim.core.arrays import Array, Floats
from artsim.core.geometry import Axes, in_plane
from artsim.core.numbers import subscript
from artsim.core.scale import Scale
from artsim.gui.state.session import Session
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.feature_names import feature_names

_BLOCK = 1 << 14  # points whose intermediate values stay in the processor's cache


def plots_target(experiment: Experiment) -> bool:
    """A function of one feature has its target for the second axis."""
    return experiment.data.features == 1 and experiment.outputs.is_continuous


def feature_titles(data: Dataset) -> list[str]:
    """Features without names go by the symbols that the other panels use."""
    if data.feature_names:
        return [name.title for name in feature_names(data)]
    return [f"a{subscript(i + 1)}" for i in range(data.features)]


def components_of(experiment: Experiment) -> tuple[Component, ...]:
    return principal_components(experiment.data, experiment.scale)


class Projection(NamedTuple):
    axes: Axes
    components: tuple[tuple[int, Component], ...] = ()  # each with the axis whose feature it replaces

    @classmethod
    def of(cls, session: Session) -> Self:
        wanted = [(k, number) for k, number in enumerate(session.view.components) if number is not None]
        offered = components_of(session.frame.experiment) if wanted else ()
        return cls(session.axes, tuple((k, offered[number]) for k, number in wanted if number < len(offered)))

    def titles(self, experiment: Experiment) -> list[str]:
        data = experiment.data
        features = feature_titles(data)
        titles = [features[axis] for axis in self.axes]
        for k, component in self.components:
            titles[k] = f"{component.title} of the variance"
        return [*titles, data.class_title or "target"] if plots_target(experiment) else titles

    def scale(self, experiment: Experiment) -> Scale:
        """From the axes' own units to the unit square."""
        low = np.zeros(2)
        high = np.ones(2)
        low[: len(self.axes)] = experiment.scale.low[list(self.axes)]
        high[: len(self.axes)] = experiment.scale.high[list(self.axes)]
        for k, component in self.components:
            low[k] = component.low
            high[k] = component.high
        if plots_target(experiment) and (target := experiment.outputs.scale):
            low[1] = target.low[0]
            high[1] = target.high[0]
        return Scale(low, high)

    def in_unit_square(self, experiment: Experiment, values: Array, labels: Array | int) -> Floats:
        points = in_plane(values, self.axes)
        scale = self.scale(experiment)
        a = experiment.scale.apply(values) if self.components else values
        for k, component in self.components:
            points[..., k] = component.of(a)
        if plots_target(experiment) and (targets := experiment.outputs.values) is not None:
            points[..., 1] = np.append(targets, scale.low[1])[np.minimum(labels, len(targets))]
        return scale.apply(points)

    def points(self, experiment: Experiment) -> Floats:
        """Every input in the unit square, as two rows of coordinates."""
        inputs = experiment.inputs
        points = np.empty((2, len(inputs)))
        for start in range(0, len(inputs), _BLOCK):
            rows = slice(start, start + _BLOCK)
            points[:, rows] = self.in_unit_square(experiment, inputs[rows], experiment.labels[rows]).T
        return points

    def extent(self, experiment: Experiment, points: Floats) -> QRectF:
        """The bounds, and any of these points beyond them, in the axes' units."""
        scale = self.scale(experiment)
        corners = points.min(axis=1, initial=0), points.max(axis=1, initial=1)
        return QRectF(*(QPointF(*(scale.low + corner * scale.span)) for corner in corners))
