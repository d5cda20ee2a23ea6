"""From an experiment to its run: epochs until the model's own rule calls it stable."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from artsim.core.arrays import Array
from artsim.core.loop import LEARNED
from artsim.core.model import Settling
from artsim.core.network import Network, Record
from artsim.core.progress import Progress, in_epoch, part_of, silent
from artsim.core.supervision import supervised
from artsim.sim.experiment import Experiment
from artsim.sim.run import Run

MAX_EPOCHS = 100

_REPLAY_WORK = 500_000  # weights relearned between checkpoints: a few milliseconds
_CHECKPOINT_BYTES = 128 << 20


class _Checkpoints:
    """Copies of the weights, spaced by how long relearning takes and thinned to fit a budget."""

    def __init__(self, network: Network) -> None:
        self.spacing = max(1, _REPLAY_WORK // network.model.state_rows)
        self.saved = {0: network.weights.copy()}
        self.changes = 0

    def update(self, network: Network, record: Record) -> None:
        self.changes += int(np.count_nonzero(record.events))
        if self.changes - max(self.saved) >= self.spacing:
            self.saved[self.changes] = network.weights.copy()
            if sum(weights.nbytes for weights in self.saved.values()) > _CHECKPOINT_BYTES:
                self.saved = dict(list(self.saved.items())[::2])
                self.spacing *= 2


def is_settled(network: Network, before: Array | None, epoch: Record, previous: Record | None) -> bool:
    """`before` is the weights at the start of the epoch, which only a model that drifts needs."""
    model = network.model
    if model.settling is Settling.LABELS:
        return previous is not None and np.array_equal(epoch.winners, previous.winners)
    if max(epoch.events.max(initial=0), epoch.artb_events.max(initial=0)) >= LEARNED:
        return False
    if before is None:
        return True
    change = np.abs(model.top_down(network.weights) - model.top_down(before))
    return bool(change.max(initial=0) <= model.drift)


def train_epochs(
    experiment: Experiment, network: Network, train: Callable[[int], Record]
) -> tuple[list[Record], bool]:
    """Call `train` for each epoch that is due. Returns their records, and whether the last was stable."""
    # Run until every inserted input and change of vigilance has happened.
    # Only an epoch wholly at the last vigilance may end it.
    fewest = max(
        (
            events[-1].epoch + 1
            for events in (experiment.inserted_inputs, experiment.vigilance_changes)
            if events
        ),
        default=0,
    )
    first_to_end = max(
        (fewest - 1, *(change.epoch + (change.place > 0) for change in experiment.vigilance_changes))
    )
    most = experiment.epochs or (1 if network.model.settling is Settling.NEVER else MAX_EPOCHS)

    epochs: list[Record] = []
    stable = False
    for epoch in range(max(most if experiment.data.rows else 0, fewest)):
        before = network.weights.copy() if network.model.drift else None
        epochs.append(train(epoch))
        stable = is_settled(network, before, epochs[-1], epochs[-2] if epoch else None)
        if stable and experiment.epochs is None and epoch >= first_to_end:
            break
    return epochs, stable


def compute(experiment: Experiment, progress: Progress = silent) -> Run:
    """Train an experiment from blank weights."""
    network = experiment.network()
    checkpoints = _Checkpoints(network)
    block_size = checkpoints.spacing
    labels = experiment.labels if network.model.teacher else None

    def train(epoch: int) -> Record:
        schedule = experiment.schedule(epoch)
        records = []
        vigilance_changes = (
            change.place
            for change in experiment.vigilance_changes
            if change.epoch == epoch and change.place < len(schedule)
        )
        for start, stop in pairwise(
            sorted({*range(0, len(schedule), block_size), *vigilance_changes, len(schedule)})
        ):
            network.model = experiment.models[experiment.period_at(epoch, start)]
            report = part_of(in_epoch(progress, epoch), start / len(schedule), stop / len(schedule))
            records.append(network.train(experiment.inputs, schedule[start:stop], report, labels))
            checkpoints.update(network, records[-1])
        return Record.joined(records)

    epochs, stable = train_epochs(experiment, network, train)
    starts = np.cumsum([0, *(len(epoch.winners) for epoch in epochs)]).tolist()
    saved = checkpoints.saved | {checkpoints.changes: network.weights}
    links = supervised(network).links if network.model.teacher else None
    run = Run(experiment, Record.joined(epochs), starts, stable, saved, links, network.lowest_match)
    if run.settled is not Settling.LABELS:
        return run
    predicted = network.classify(experiment.data.values, part_of(in_epoch(progress, run.epochs - 1), 1, 1))
    return replace(run, predicted_elsewhere=int(np.count_nonzero(predicted != run.labels)))
