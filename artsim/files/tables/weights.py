"""The tables `top-down` and `bottom-up`."""

import numpy as np

from artsim.core.arrays import Array
from artsim.core.progress import Progress, silent
from artsim.files.tables.columns import Numbers
from artsim.files.tables.data import feature_titles
from artsim.files.tables.table import Table
from artsim.sim.frame import Frame


def top_down_table(frame: Frame, _progress: Progress = silent) -> Table:
    return _weight_table(frame, frame.model.top_down(frame.network.weights))


def bottom_up_table(frame: Frame, _progress: Progress = silent) -> Table:
    return _weight_table(frame, frame.model.bottom_up(frame.network.weights))


def _weight_table(frame: Frame, weights: Array) -> Table:
    titles = feature_titles(frame.data)
    if frame.model.complement_coded:
        titles += [f"not {title}" for title in titles]
    if len(titles) != weights.shape[1]:
        titles = [f"I{i + 1}" for i in range(weights.shape[1])]
    numbers = "category", Numbers(np.arange(1, len(weights) + 1))
    return Table([numbers, *zip(titles, map(Numbers, weights.T), strict=True)], len(weights))
