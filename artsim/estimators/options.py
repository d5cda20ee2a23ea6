"""The parameters that say how an estimator runs, and are none of its model's."""

from numbers import Integral
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state

from artsim.core.errors import InputError
from artsim.core.given import GivenWeights, as_matrix
from artsim.sim.ordering import Order

Vigilance = float | Literal["auto"]
OrderName = Literal["file", "shuffle", "nearest"]
Weights = ArrayLike | GivenWeights
Seed = int | np.random.RandomState | None


def is_auto(rho: Any) -> bool:
    return isinstance(rho, str) and rho == "auto"


def given_weights(init: Any) -> GivenWeights | None:
    if init is None or isinstance(init, GivenWeights):
        return init
    return GivenWeights(as_matrix(init, "top-down"))


def checked_order(order: Any) -> Order:
    if not isinstance(order, str) or order not in list(Order):
        raise InputError(f'order cannot be {order!r}: it must be "file", "shuffle" or "nearest".')
    return Order(order)


def seed_from(random_state: Any) -> int:
    """A whole number is the command line's seed. Anything else is as in scikit-learn."""
    if isinstance(random_state, Integral):
        return int(random_state)
    return int(check_random_state(random_state).randint(1 << 31, dtype=np.int64))


def checked_epochs(epochs: Any) -> int | None:
    if epochs is None:
        return None
    if not isinstance(epochs, Integral) or int(epochs) < 1:
        raise InputError(f"epochs cannot be {epochs!r}: it must be a whole number from 1, or None.")
    return int(epochs)
