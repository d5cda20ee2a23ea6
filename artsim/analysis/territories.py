"""Which category would take each place of a plane."""

from copy import deepcopy

import numpy as np

from artsim.core.arrays import Floats, Ints
from artsim.core.geometry import Axes
from artsim.core.network import Network
from artsim.core.progress import Progress
from artsim.core.supervision import supervised

_BLOCK_VALUES = 1 << 20


def territories(
    network: Network, axes: Axes, x: Floats, y: Floats, through: Floats, progress: Progress
) -> Ints:
    """What a probe would answer at each `[y, x]` of the plane through a row, all in the data's units.

    That is a category, or a class if the network has learned classes, and negative where there is none.
    """
    network = deepcopy(network)  # even a search that learns nothing writes in its working arrays
    answer = network.classify
    if network.model.teacher and not supervised(network).outputs.is_continuous:
        answer = supervised(network).predict
    lines = y if len(axes) > 1 else y[:1]  # a lone feature is the same at every height
    places = np.stack(np.meshgrid(x, lines), axis=-1).reshape(-1, 2)[:, : len(axes)]
    owners = np.empty(len(places), np.int32)
    step = 1 + _BLOCK_VALUES // len(through)
    for start in range(0, len(places), step):
        block = places[start : start + step]
        rows = np.tile(through.astype(np.float64), (len(block), 1))
        rows[:, list(axes)] = block
        owners[start : start + step] = answer(rows, progress)
    return np.broadcast_to(owners.reshape(len(lines), len(x)), (len(y), len(x))).copy()
