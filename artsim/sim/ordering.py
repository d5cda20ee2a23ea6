"""The orders that have a name: the file's, a seeded shuffle, and nearest first."""

from dataclasses import replace
from enum import StrEnum, auto
from math import isqrt

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.errors import InputError
from artsim.core.numbers import counted
from artsim.core.progress import Progress, silent
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import HeldRows, seeded

# Nearest first compares every pair of rows, feature by feature. This much takes about ten seconds.
_MOST_COMPARED = 12_500_000_000
_OVERHEAD = 3  # of one pair, in features


class Order(StrEnum):
    FILE = auto()
    SHUFFLE = auto()
    NEAREST = auto()


def in_order(experiment: Experiment, order: Order, seed: int = 0, progress: Progress = silent) -> Experiment:
    """The same name and seed give the same order, whatever the present one is. Hold rows out first."""
    if order is Order.NEAREST:
        return experiment.edited(order=nearest_first(experiment.data, progress))
    if order is Order.SHUFFLE:
        return shuffled(experiment, seed)
    return _in_order_of_all(experiment, np.arange(_all_rows(experiment)))


def shuffled(experiment: Experiment, seed: int) -> Experiment:
    order = seeded(seed).permutation(_all_rows(experiment))
    return _in_order_of_all(experiment, order).edited(shuffle_seed=seed)


def _all_rows(experiment: Experiment) -> int:
    return experiment.data.rows + (experiment.test.rows if isinstance(experiment.test, HeldRows) else 0)


def _in_order_of_all(experiment: Experiment, order: Ints) -> Experiment:
    """`order` includes the held-out rows, so that they may be taken out before or after it is set."""
    held = experiment.test
    if not isinstance(held, HeldRows):
        return experiment.edited(order=order)
    indices = held.positions_among(experiment.data.rows)
    is_trained = np.ones(len(order), bool)
    is_trained[indices] = False
    return experiment.edited(
        order=(np.cumsum(is_trained) - 1)[order[is_trained[order]]],
        test=replace(held, places=np.argsort(order)[indices]),
    )


def most_rows_nearest_first(features: int) -> int:
    """The limit of that order, as a round number."""
    return int(float(f"{isqrt(_MOST_COMPARED // (features + _OVERHEAD)):.2g}"))


def nearest_first(data: Dataset, progress: Progress = silent) -> Ints:
    """Start at the row farthest from the mean, and take next the row nearest to any that was taken.

    Distances are Euclidean, between the scaled rows. A tie goes to the earlier row.
    """
    limit = most_rows_nearest_first(data.features)
    if data.rows > limit:
        raise InputError(
            f"The nearest-first order takes at most {limit:,} rows of {counted(data.features, 'feature')}, "
            f"and this data has {data.rows:,}."
        )
    order = np.arange(data.rows)
    if not data.rows:
        return order
    columns = np.array(data.scale.apply(data.values).T, np.float64, order="C")
    waiting = order.copy()
    gaps = np.full(data.rows, np.inf)  # from each waiting row to the nearest that was taken
    nearest = int(_squared_distances(columns, columns.mean(axis=1)).argmax())
    for place in range(data.rows):
        order[place] = waiting[nearest]
        taken = columns[:, nearest].copy()
        columns[0, nearest] = gaps[nearest] = np.inf  # so it is never the nearest again
        np.minimum(gaps, _squared_distances(columns, taken), out=gaps)
        if place % 256 == 255:  # now and then, drop the rows that were taken
            progress(1 - (1 - place / data.rows) ** 2)
            kept = np.isfinite(columns[0])
            columns = columns.compress(kept, axis=1)
            waiting = waiting[kept]
            gaps = gaps[kept]
        nearest = int(gaps.argmin()) if len(gaps) else 0
    return order


def _squared_distances(columns: Array, row: Array) -> Array:
    differences = columns - row[:, None]
    return np.asarray(np.einsum("ij,ij->j", differences, differences))
