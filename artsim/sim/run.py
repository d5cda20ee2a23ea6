"""An experiment, computed: nine bytes a presentation, from which any moment can be rebuilt."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.loop import LEARNED
from artsim.core.network import Network, Record
from artsim.sim.experiment import Experiment

MAX_EPOCHS = 100
UNSEEN = -4  # the label of an input that has not been presented

_REPLAY_WORK = 500_000  # weights relearned between checkpoints: a few milliseconds
_CHECKPOINT_BYTES = 128 << 20

RunProgress = Callable[[int, float], None]  # told the epoch and the share of it done; may raise to cancel


@dataclass(frozen=True, eq=False)
class Run:
    experiment: Experiment
    record: Record
    epoch_starts: list[int]  # and the end of the last
    stable: bool
    checkpoints: dict[int, Array]  # the weights after so many changes
    _recent: dict[int, Network] = field(default_factory=dict)

    @classmethod
    def pending(cls, experiment: Experiment) -> "Run":
        """What can be shown of an experiment before any of it is computed."""
        blank = Network(experiment.model, experiment.data.scale).weights
        return cls(experiment, Record.empty(0), [0], False, {0: blank})

    def __len__(self) -> int:
        return len(self.record.winners)

    @property
    def epochs(self) -> int:
        return len(self.epoch_starts) - 1

    @cached_property
    def changes(self) -> Ints:
        """The presentations that changed a weight."""
        return np.flatnonzero(self.record.events)

    @cached_property
    def network(self) -> Network:
        return self.network_after(len(self))

    @property
    def labels(self) -> Ints:
        """Each row's winner in the last epoch."""
        return self.labels_after(len(self))[: self.experiment.data.rows]

    @cached_property
    def largest_bottom_up(self) -> float:
        return self.network.model.largest_bottom_up(self.network.weights)

    def locate(self, index: int) -> tuple[int, int]:
        """The epoch of a presentation, and its place in that epoch."""
        epoch = max(0, min(bisect_right(self.epoch_starts, index), self.epochs) - 1)
        return epoch, index - self.epoch_starts[epoch]

    def sources(self, indices: Ints) -> Ints:
        """Which inputs the presentations with these ascending indices showed."""
        by_epoch = np.split(indices, np.searchsorted(indices, self.epoch_starts[1:-1]))
        parts = [
            self.experiment.schedule(epoch)[part - self.epoch_starts[epoch]]
            for epoch, part in enumerate(by_epoch)
            if len(part)
        ]
        return np.concatenate(parts) if parts else indices

    def network_after(self, done: int) -> Network:
        """The network after so many presentations. It is shared between callers: do not train it."""
        target = int(np.searchsorted(self.changes, done))
        if target not in self._recent:
            known = self.checkpoints | {made: network.weights for made, network in self._recent.items()}
            made = max(made for made in known if made <= target)
            network = Network(self.experiment.model, self.experiment.data.scale, known[made])
            missing = self.changes[made:target]
            network.relearn(self.experiment.inputs, self.sources(missing), self.record.winners[missing])
            if len(self._recent) > 2:
                del self._recent[next(iter(self._recent))]
            self._recent[target] = network
        return self._recent[target]

    def labels_after(self, done: int) -> Ints:
        """For each input, the winner of its latest presentation among the first `done`."""
        labels = np.full(len(self.experiment.inputs), UNSEEN, np.int32)
        latest, _ = self.locate(done)
        for epoch in sorted({extra.epoch for extra in self.experiment.extras} | {latest - 1, latest}):
            if 0 <= epoch <= latest and epoch < self.epochs:
                winners = self.record.winners[
                    self.epoch_starts[epoch] : min(done, self.epoch_starts[epoch + 1])
                ]
                labels[self.experiment.schedule(epoch)[: len(winners)]] = winners
        return labels

    def changes_to(self, category: int, done: int) -> Ints:
        """The presentations among the first `done` that shaped a category."""
        earlier = self.changes[: np.searchsorted(self.changes, done)]
        return np.asarray(earlier[self.record.winners[earlier] == category])


class _Checkpoints:
    """Copies of the weights, spaced by how long relearning takes and thinned to fit a budget."""

    def __init__(self, network: Network) -> None:
        self.spacing = max(1, _REPLAY_WORK // network.model.state_rows)
        self.saved = {0: network.weights.copy()}
        self.changes = 0

    def note(self, network: Network, record: Record) -> None:
        self.changes += int(np.count_nonzero(record.events))
        if self.changes - max(self.saved) >= self.spacing:
            self.saved[self.changes] = network.weights.copy()
            if sum(weights.nbytes for weights in self.saved.values()) > _CHECKPOINT_BYTES:
                self.saved = dict(list(self.saved.items())[::2])
                self.spacing *= 2


def compute(experiment: Experiment, progress: RunProgress = lambda epoch, share: None) -> Run:
    model = experiment.model
    network = Network(model, experiment.data.scale)
    checkpoints = _Checkpoints(network)
    piece = checkpoints.spacing
    records, starts, stable = [Record.empty(0)], [0], False

    def report(rows: int) -> None:
        progress(epoch, (start + rows) / len(schedule))

    extra_epochs = max((extra.epoch + 1 for extra in experiment.extras), default=0)
    most = (experiment.epochs or MAX_EPOCHS) if experiment.data.rows else 0
    for epoch in range(max(most, extra_epochs)):
        schedule, stable = experiment.schedule(epoch), True
        before = network.weights.copy() if model.drift else None
        for start in range(0, len(schedule), piece):
            records.append(network.train(experiment.inputs, schedule[start : start + piece], report))
            checkpoints.note(network, records[-1])
            stable &= bool(records[-1].events.max() < LEARNED)
        if stable and before is not None:  # drifts can add up over an epoch
            moved = np.abs(model.top_down(network.weights) - model.top_down(before))
            stable = bool(moved.max(initial=0) <= model.drift)
        starts.append(starts[-1] + len(schedule))
        if stable and experiment.epochs is None and epoch + 1 >= extra_epochs:
            break

    record = Record(*map(np.concatenate, zip(*records, strict=True)))
    return Run(experiment, record, starts, stable, checkpoints.saved | {checkpoints.changes: network.weights})
