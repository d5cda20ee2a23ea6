"""The history of one category: its members, and each input that changed it."""

from functools import cached_property

import numpy as np

from artsim.analysis.costs import Cost, costliest
from artsim.core.arrays import Array, Ints
from artsim.core.network import Network
from artsim.sim.feature_names import are_worth_naming
from artsim.sim.frame import Frame


class CategoryHistory:
    def __init__(self, frame: Frame, category: int) -> None:
        self._frame = frame
        self.category = category

    @property
    def is_given(self) -> bool:
        """Whether it was there at the start, so that it may have no changes at all."""
        return self.category < self._frame.model.given_count

    @cached_property
    def members(self) -> Ints:
        """The inputs whose latest presentation, as of the frame, went to the category."""
        return np.flatnonzero(self._frame.labels == self.category)

    @cached_property
    def changes(self) -> Ints:
        """The presentations of the whole run that changed the category. Unless given, the first made it."""
        return self._frame.run.changes_to(self.category, len(self._frame.run))

    def column_after(self, change: int) -> Array:
        """The category's state, as a matrix of one column. Only this category is relearned."""
        run = self._frame.run
        experiment = self._frame.experiment
        applied = range(len(self.changes))[change] + 1  # a negative number counts from the end
        if applied not in self._columns:
            known = max(known for known in self._columns if known < applied)
            network = Network(experiment.model, experiment.scale, self._columns[known])
            missing = self.changes[known:applied]
            network.relearn(experiment.inputs, run.sources(missing), np.zeros(len(missing), np.int32))
            self._columns[applied] = network.weights.copy()
        return self._columns[applied]

    def causes(self, change: int) -> list[Cost]:
        """The features in which a change's input fitted the category worst, and so moved it most."""
        frame = self._frame
        if not (change or self.is_given) or not are_worth_naming(frame.data):
            return []
        source = frame.run.sources(self.changes[change : change + 1])[0]
        before = self.column_after(change - 1) if change else self._columns[0]
        return costliest(frame.model, frame.data, frame.experiment.inputs[source], before)

    @cached_property
    def _columns(self) -> dict[int, Array]:
        """The category's state by the number of its changes. It starts with the run's checkpoints."""
        run = self._frame.run
        j = self.category
        places = np.searchsorted(run.changes, self.changes)
        return {int(np.searchsorted(places, made)): W[:, j : j + 1] for made, W in run.checkpoints.items()}
