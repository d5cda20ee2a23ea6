"""From an experiment to its run: epochs until the model's own rule calls it stable."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.limits import MAX_ROWS
from artsim.core.loop import LEARNED
from artsim.core.model import AnyModel, Settling
from artsim.core.network import Matches, Network, Record
from artsim.core.progress import Progress, in_epoch, part_of, silent
from artsim.sim.experiment import Experiment
from artsim.sim.run import Run

MAX_EPOCHS = 100

_REPLAY_WORK = 500_000  # weights relearned between checkpoints: a few milliseconds
_CHECKPOINT_BYTES = 128 << 20
_MOST_UNPACKED = 8_000_000  # presentations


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


def _changed_nothing(epoch: Record) -> bool:
    return not (epoch.events.any() or epoch.artb_events.any())


def train_epochs(
    experiment: Experiment, network: Network, train: Callable[[int], Record]
) -> tuple[list[Record], bool]:
    """Call `train` for each epoch that may differ from the one before.

    Returns all the records, and whether the last was stable.
    In a long run, the records between the first few and the last are packed.
    """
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
    last_model = experiment.models[-1] if experiment.vigilance_changes else network.model
    never_settles = last_model.settling is Settling.NEVER or last_model.passes_nothing
    most = experiment.epochs or (1 if never_settles else MAX_EPOCHS)

    epochs: list[Record] = []
    stable = False
    for epoch in range(max(most if experiment.data.rows else 0, fewest)):
        before = network.weights.copy() if network.model.drift else None
        is_repeat = epoch > fewest and _changed_nothing(epochs[-1])  # it would go just as that one did
        epochs.append(epochs[-1] if is_repeat else train(epoch))
        stable = is_settled(network, before, epochs[-1], epochs[-2] if epoch else None)
        if epoch > 1 and epoch * len(epochs[-2].winners) >= _MOST_UNPACKED:
            epochs[-2] = epochs[-2].packed(epochs[-3])
        if stable and experiment.epochs is None and epoch >= first_to_end:
            break
    return epochs, stable


def _stretches(experiment: Experiment, epoch: int, longest: int) -> Iterator[tuple[AnyModel, Ints, slice]]:
    """An epoch in stretches of one vigilance: the model, the epoch's schedule, and the places in it."""
    schedule = experiment.schedule(epoch)
    changes = (c.place for c in experiment.vigilance_changes if c.epoch == epoch and c.place < len(schedule))
    for start, stop in pairwise(sorted({*range(0, len(schedule), longest), *changes, len(schedule)})):
        yield experiment.models[experiment.period_at(epoch, start)], schedule, slice(start, stop)


def matches_on_arrival(run: Run, epoch: int = 0, progress: Progress = silent) -> Matches:
    """The best match of each presentation of an epoch, before it was learned. It trains the epoch again."""
    experiment = run.experiment
    network = run.fork().network_after(run.epoch_starts[epoch])
    matches = Matches.asked(len(experiment.schedule(epoch)))
    for model, schedule, places in _stretches(experiment, epoch, MAX_ROWS):
        network.model = model
        report = part_of(progress, places.start / len(schedule), places.stop / len(schedule))
        part = Matches(matches.categories[places], matches.values[places])
        network.train(experiment.inputs, schedule[places], report, experiment.labels, matches=part)
    return matches


def compute(experiment: Experiment, progress: Progress = silent) -> Run:
    """Train an experiment from its starting weights."""
    network = experiment.network()
    checkpoints = _Checkpoints(network)
    block_size = checkpoints.spacing
    labels = experiment.labels if network.model.teacher else None

    def train(epoch: int) -> Record:
        records = []
        for model, schedule, places in _stretches(experiment, epoch, block_size):
            network.model = model
            shares = places.start / len(schedule), places.stop / len(schedule)
            report = part_of(in_epoch(progress, epoch), *shares)
            records.append(network.train(experiment.inputs, schedule[places], report, labels))
            checkpoints.update(network, records[-1])
        return Record.joined(records)

    epochs, stable = train_epochs(experiment, network, train)
    starts = np.cumsum([0, *(len(epoch.winners) for epoch in epochs)]).tolist()
    saved = checkpoints.saved | {checkpoints.changes: network.weights}
    run = Run(experiment, Record.joined(epochs), starts, stable, saved, network.links, network.lowest_match)
    if run.settled is not Settling.LABELS:
        return run
    predicted = network.classify(experiment.data.values, part_of(in_epoch(progress, run.epochs - 1), 1, 1))
    return replace(run, predicted_elsewhere=int(np.count_nonzero(predicted != run.labels)))
