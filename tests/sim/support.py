"""Short ways to set up a run and to read it. As on screen, traces and labels count from 1."""

import numpy as np

from artsim.core.network import Network
from artsim.models import find_model
from artsim.narration import narrate, plain
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.presentation import Presentation
from artsim.sim.steps import Phase
from artsim.sim.training import compute

SLIDES = "1100001 0011110 1011110 0001110 1101110"


def bits(text):
    return np.array([[int(bit) for bit in word] for word in text.split()], np.uint8)


def set_up(model, data, epochs=None, **parameters):
    data = data if isinstance(data, Dataset) else Dataset.of(data)
    return Experiment.of(data, find_model(model), **parameters).edited(epochs=epochs)


def art1(patterns, **settings):
    return compute(set_up("art1", bits(patterns), **settings))


def fuzzy(points, **settings):
    return compute(set_up("fuzzy-art", points, **settings))


def untrained(experiment):
    return Network(experiment.model, experiment.data.scale)


def searches(run):
    return [Presentation.of(run, index).search for index in range(len(run))]


def trace(search):
    """The nodes tried, as in "2>1>3". A final 0 means that none accepted."""
    return ">".join([str(attempt.category + 1) for attempt in search] + ["0"] * (search.winner < 0))


def traces(run):
    """One string per epoch."""
    tried = [trace(search) for search in searches(run)]
    return [" ".join(tried[run.epoch_starts[e] : run.epoch_starts[e + 1]]) for e in range(run.epochs)]


def labels(run):
    return [int(winner) + 1 if winner >= 0 else None for winner in run.labels]


def top_down(network):
    return network.model.top_down(network.weights)


def bottom_up(network):
    return network.model.bottom_up(network.weights)


def templates(network):
    return " ".join("".join(str(int(bit)) for bit in row) for row in top_down(network))


def walk(frame):
    """This frame and all later ones, a phase at a time."""
    yield frame
    while navigation.upcoming(frame):
        frame = navigation.next_phase(frame)
        yield frame


def frames(run):
    return list(walk(navigation.frame_at(run, -1)))


def frame_of(run, index, phase):
    """The first frame of a presentation that is in that phase."""
    return next(
        f for f in walk(navigation.frame_at(run, index)) if (f.index, f.phase) == (index, Phase(phase))
    )


def end_of(run):
    return navigation.frame_at(run, len(run))


def position(frame):
    return frame.index, frame.step_number


def told(frame):
    return plain(narrate(frame))
