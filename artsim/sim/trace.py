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
    learns = run.record.events | run.record.artb_events
    for epoch, start in enumerate(run.epoch_starts[:-1]):
        for place, source in enumerate(experiment.schedule(epoch).tolist()):
            network.model = experiment.models[experiment.period_at(epoch, place)]
            search = network.explain(experiment.inputs[source], label=int(experiment.labels[source]))
            yield Traced(epoch, source, network.model, search)
            if learns[start + place]:
                network.train(experiment.inputs, np.array([source]), None, experiment.labels)
