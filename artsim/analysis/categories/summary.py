"""The categories at one frame. Each part is computed when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from artsim.analysis.categories.class_mix import ClassMix
from artsim.analysis.categories.members import Members
from artsim.analysis.categories.ranges import Ranges, ranges_of
from artsim.analysis.categories.units import Units, units_of
from artsim.core.arrays import Array, Floats, Ints
from artsim.core.supervision import supervised
from artsim.narration.naming import node_name
from artsim.sim.frame import Frame


@dataclass(frozen=True, eq=False)
class Categories:
    frame: Frame

    @cached_property
    def count(self) -> int:
        return self.frame.network.count

    @cached_property
    def members(self) -> Members:
        """Indices of the experiment's inputs."""
        return Members(self.frame.labels, self.count)

    @cached_property
    def ranges(self) -> Ranges:
        return ranges_of(self.frame.network, self.members, self.frame.experiment.inputs)

    @cached_property
    def units(self) -> Units:
        return units_of(self.frame.data)

    @cached_property
    def class_mix(self) -> ClassMix | None:
        """None without classes, and for a continuous target."""
        experiment = self.frame.experiment
        if not experiment.data.class_names or experiment.outputs.is_continuous:
            return None
        return ClassMix(self.members.labels, experiment.labels, self.count)

    @cached_property
    def links(self) -> Ints | None:
        """Under a teacher, each category's node of the map field."""
        return supervised(self.frame.network).links if self.frame.model.teacher else None

    @cached_property
    def answers(self) -> Array | None:
        """Under a teacher, each category's class, or the middle of its range of a continuous target."""
        return supervised(self.frame.network).answers() if self.frame.model.teacher else None

    @cached_property
    def predictions(self) -> list[str] | None:
        """Under a teacher, each category's class, or its range of a continuous target."""
        if self.links is None:
            return None
        names = {node: node_name(self.frame, self.frame.network, node) for node in set(self.links.tolist())}
        return [names[node] for node in self.links.tolist()]

    @cached_property
    def right(self) -> Ints | None:
        """Under a teacher of classes, how many of each category's members have the class that it predicts."""
        if self.answers is None or not self.class_mix:
            return None
        labels = self.members.labels
        joined = labels >= 0
        agrees = self.answers[labels[joined]] == self.frame.experiment.labels[joined]
        return np.bincount(labels[joined][agrees], minlength=self.count)

    @cached_property
    def clusters(self) -> Ints | None:
        """Each category's cluster, from 0, where the model joins categories."""
        return self.frame.network.clusters if self.frame.model.joins else None

    @cached_property
    def separations(self) -> Floats:
        """For each feature, the share of its variance that lies between the categories, from 0 to 1."""
        low, high = ((end - self.units.low) / self.units.span for end in self.ranges.bars)
        weights = self.members.sizes / max(self.members.total, 1)
        middles = np.nan_to_num((low + high) / 2)
        between = weights @ (middles - weights @ middles) ** 2
        within = weights @ np.nan_to_num(high - low) ** 2 / 12
        return np.asarray(between / np.maximum(between + within, 1e-12))

    def others_inside(self, j: int) -> int:
        """How many rows inside this category's ranges went to other categories. It reads every row."""
        values = self.frame.experiment.inputs
        low, high = self.ranges.low[j], self.ranges.high[j]
        rows = np.flatnonzero((self.members.labels >= 0) & (self.members.labels != j))
        for i in np.argsort((high - low) / self.units.span).tolist():
            if not len(rows):
                break
            column = values[rows, i]
            rows = rows[(column >= low[i]) & (column <= high[i])]
        return len(rows)
