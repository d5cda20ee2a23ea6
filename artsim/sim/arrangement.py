"""An experiment's order and held-out rows, in the terms in which a script asks for them."""

from typing import NamedTuple

import numpy as np

from artsim.core.errors import InputError
from artsim.core.numbers import counted
from artsim.core.progress import Progress, silent
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import HeldRows, held_share, hold_out
from artsim.sim.ordering import Order, in_order, most_rows_nearest_first


class Arrangement(NamedTuple):
    """None leaves that part of the experiment as it is."""

    order: Order | None = None
    seed: int = 0
    hold_out: float | None = None  # a share
    hold_out_seed: int | None = None  # by default `seed`


def arranged(experiment: Experiment, arrangement: Arrangement, progress: Progress = silent) -> Experiment:
    order, seed, share, share_seed = arrangement
    if share is not None:
        experiment = hold_out(experiment, share, seed if share_seed is None else share_seed)
        if share and not isinstance(experiment.test, HeldRows):
            rows = counted(experiment.data.rows, "row")
            raise InputError(f"A share of {share:g} holds out none of the {rows}.")
    return experiment if order is None else in_order(experiment, order, seed, progress)


def arrangement_of(experiment: Experiment, progress: Progress = silent) -> Arrangement | None:
    """What gives this order and these held-out rows, or None if they were arranged in another way."""
    order = order_of(experiment, progress)
    held = experiment.test
    if order is None:
        return None
    seed = experiment.shuffle_seed if order is Order.SHUFFLE else 0
    if not isinstance(held, HeldRows):
        return Arrangement(order, seed)
    for places in range(2, 10):
        share = round(held_share(experiment), places)
        again = hold_out(experiment, share, held.seed).test if share < 1 else None
        if isinstance(again, HeldRows) and np.array_equal(again.indices, held.indices):
            if order is not Order.SHUFFLE or seed == held.seed:
                return Arrangement(order, held.seed, share)
            return Arrangement(order, seed, share, held.seed)
    return None


def order_of(experiment: Experiment, progress: Progress = silent) -> Order | None:
    """The name of the present order, if it has one."""
    data = experiment.data
    for order in Order:
        if order is Order.NEAREST and data.rows > most_rows_nearest_first(data.features):
            continue
        if np.array_equal(
            in_order(experiment, order, experiment.shuffle_seed, progress).order, experiment.order
        ):
            return order
    return None
