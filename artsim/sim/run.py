"""An experiment, computed: at most ten bytes a presentation, from which any moment can be rebuilt."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.display import display_of
from artsim.core.loop import CREATED
from artsim.core.model import Settling
from artsim.core.network import Network, Record
from artsim.core.supervision import supervised
from artsim.sim.experiment import Experiment

UNSEEN = -9  # the label of an input that has not been presented


@dataclass(frozen=True, eq=False)
class Run:
    """Its networks are cached and have working arrays, so each thread needs its own `fork`."""

    experiment: Experiment
    record: Record
    epoch_starts: list[int]  # and the end of the last
    stable: bool
    checkpoints: dict[int, Array]  # number of changes → the weights after them
    links: Ints | None = None  # the map field, or each category's cluster, at the end
    lowest_match: float = np.inf  # up to this vigilance the run stays the same
    predicted_elsewhere: int = 0  # rows that the final weights classify otherwise than the last epoch did
    _recent: dict[tuple[int, int, int], Network] = field(default_factory=dict, init=False)

    @classmethod
    def pending(cls, experiment: Experiment) -> Self:
        """What can be shown of an experiment before any of it is computed."""
        return cls(experiment, Record.empty(0), [0], False, {0: experiment.network().weights})

    def fork(self) -> Self:
        return replace(self)

    def __len__(self) -> int:
        return len(self.record.winners)

    @property
    def epochs(self) -> int:
        return len(self.epoch_starts) - 1

    @property
    def settled(self) -> Settling:
        """What had stopped changing when the run ended."""
        if not self.stable:
            return Settling.NEVER
        return Settling.LABELS if self._last_epoch_learned else Settling.WEIGHTS

    @cached_property
    def _last_epoch_learned(self) -> bool:
        by_labels = self.experiment.model.settling is Settling.LABELS
        return by_labels and bool(self.record.events[self.epoch_starts[-2] :].any())

    @cached_property
    def changes(self) -> Ints:
        """The presentations that changed a weight."""
        return self.record.events.nonzero()[0]

    @cached_property
    def creations(self) -> Ints:
        """The presentations that made a category."""
        return np.asarray(self.changes[self.record.events[self.changes] == CREATED])

    @cached_property
    def _artb_changes(self) -> Ints:
        return self.record.artb_events.nonzero()[0]

    @cached_property
    def network(self) -> Network:
        return self.network_after(len(self))

    @cached_property
    def largest_bottom_up(self) -> float:
        return display_of(self.network.model).largest_bottom_up(self.network.weights)

    @cached_property
    def colour_indices(self) -> Ints:
        """Under a teacher, each category's class, or its node of the map field; else any cluster."""
        if self.experiment.model.joins:
            return self.network.clusters
        if not self.experiment.model.teacher:
            return np.zeros(0, int)
        network = supervised(self.network)
        return network.links if network.outputs.is_continuous else np.maximum(network.answers(), 0)

    @property
    def labels(self) -> Ints:
        """Each row's winner in the last epoch."""
        return self.labels_after(len(self))[: self.experiment.data.rows]

    @property
    def clusters(self) -> Ints:
        """Each row's cluster in the last epoch. Unless the model joins categories, that is its label."""
        return self.network.cluster_labels(self.labels)

    def locate(self, index: int) -> tuple[int, int]:
        """The epoch of a presentation, and its place in that epoch."""
        epoch = max(0, min(bisect_right(self.epoch_starts, index), self.epochs) - 1)
        return epoch, index - self.epoch_starts[epoch]

    def sources(self, indices: Ints) -> Ints:
        """Which inputs the presentations with these ascending indices showed."""
        if not self.experiment.inserted_inputs:
            return np.asarray(self.experiment.order[indices % max(1, len(self.experiment.order))])
        by_epoch = np.split(indices, np.searchsorted(indices, self.epoch_starts[1:-1]))
        parts = [
            self.experiment.schedule(epoch)[part - self.epoch_starts[epoch]]
            for epoch, part in enumerate(by_epoch)
            if len(part)
        ]
        return np.concatenate(parts) if parts else indices

    def network_after(self, done: int) -> Network:
        """The network after `done` presentations, with the next one's vigilance. Do not train it."""
        changes = int(np.searchsorted(self.changes, done))
        artb_changes = int(np.searchsorted(self._artb_changes, done))
        key = changes, artb_changes, self.experiment.period_at(*self.locate(done))
        if key not in self._recent:
            network = self._rebuild(*key)
            if len(self._recent) > 2:
                del self._recent[next(iter(self._recent))]
            self._recent[key] = network
        return self._recent[key]

    def _rebuild(self, changes: int, artb_changes: int, period: int) -> Network:
        known = self.checkpoints | {key[0]: network.weights for key, network in self._recent.items()}
        made = max(made for made in known if made <= changes)
        experiment = self.experiment
        missing = self.changes[made:changes]
        network = experiment.network(period, known[made], self.links)
        network.relearn(experiment.inputs, self.sources(missing), self.record.winners[missing])
        if experiment.model.teacher and (artb := supervised(network).artb):
            labels = experiment.labels[self.sources(self._artb_changes[:artb_changes])]
            artb.train(experiment.outputs.table, labels, None)
        return network

    def labels_after(self, done: int) -> Ints:
        """For each input, the winner of its latest presentation among the first `done`."""
        labels = np.full(len(self.experiment.inputs), UNSEEN, np.int32)
        latest, _ = self.locate(done)
        for epoch in sorted(
            {inserted.epoch for inserted in self.experiment.inserted_inputs} | {latest - 1, latest}
        ):
            if 0 <= epoch <= latest and epoch < self.epochs:
                stop = min(done, self.epoch_starts[epoch + 1])
                winners = self.record.winners[self.epoch_starts[epoch] : stop]
                labels[self.experiment.schedule(epoch)[: len(winners)]] = winners
        return labels

    def changes_to(self, category: int, done: int) -> Ints:
        """The presentations among the first `done` that changed a category."""
        earlier = self.changes[: np.searchsorted(self.changes, done)]
        return np.asarray(earlier[self.record.winners[earlier] == category])
