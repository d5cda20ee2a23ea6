"""Every search of a run, from the first to the last."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from artsim.core.model import AnyModel
from artsim.core.search import Search
from artsim.sim.run import Run


class Traced(NamedTuple):
    epoch: int
    source: int  # an index into the experiment's inputs
    model: AnyModel  # with the vigilance of that moment
    search: Search


def trace(run: Run) -> Iterator[Traced]:
    """Trains one network as it goes, which is much faster than seeking each presentation."""
    experiment = run.experiment
    network = run.experiment.network()
    inputs = experiment.inputs
    labels = experiment.labels
    learns = run.record.events | run.record.taught
    for epoch, start in enumerate(run.epoch_starts[:-1]):
        for place, source in enumerate(experiment.schedule(epoch).tolist()):
            network.model = experiment.models[experiment.stage_at(epoch, place)]
            search = network.explain(inputs[source], label=int(labels[source]))
            yield Traced(epoch, source, network.model, search)
            if learns[start + place]:
                network.train(inputs, np.array([source]), None, labels)
