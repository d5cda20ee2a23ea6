"""The tables `top-down` and `bottom-up`."""

import numpy as np

from artsim.core.arrays import Array
from artsim.core.progress import Progress, silent
from artsim.core.supervision import supervised
from artsim.files.tables.columns import Numbers, Text
from artsim.files.tables.table import Columns, Table
from artsim.sim.feature_names import weight_headers
from artsim.sim.frame import Frame


def top_down_table(frame: Frame, _progress: Progress = silent) -> Table:
    return _weight_table(frame, frame.model.top_down(frame.network.weights))


def bottom_up_table(frame: Frame, _progress: Progress = silent) -> Table:
    return _weight_table(frame, frame.model.bottom_up(frame.network.weights))


def _weight_table(frame: Frame, weights: Array) -> Table:
    numbers = "category", Numbers(np.arange(1, len(weights) + 1))
    columns = zip(weight_headers(frame.data, frame.model), map(Numbers, weights.T), strict=True)
    return Table([numbers, *columns, *_link_column(frame)], len(weights))


def _link_column(frame: Frame) -> Columns:
    """Each category's class or cluster, without which a run could not start from these weights."""
    network = frame.network
    if frame.model.joins:
        return [("cluster", Numbers(network.clusters + 1))]
    if frame.model.teacher and not frame.experiment.outputs.is_continuous:
        return [("class", Text(frame.data.class_names or (), supervised(network).answers()))]
    return []
