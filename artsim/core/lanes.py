"""Arithmetic on the numbers of 32 categories at once.

Interpreted, lanes are a numpy array. Compiled, they are a vector that stays in the processor's registers:
see `instructions`. A set of lanes is an integer with a bit for each.
"""

from typing import Any

import numpy as np

from artsim.core.arrays import Array

BLOCK = 32
_BITS = 1 << np.arange(BLOCK, dtype=np.int64)


def load(array: Array, start: int) -> Array:
    return array[start : start + BLOCK]


def repeated(array: Array, i: int) -> Array:
    """One number in every lane."""
    return array[i : i + 1]


def store(array: Array, start: int, lanes: Array) -> None:
    array[start : start + BLOCK] = lanes


def zero_sums() -> Array:
    return np.zeros(BLOCK, np.uint16)


def capped_sum(a: Array, b: Array) -> Array:
    """a + b, or the largest number of a's type if that is less."""
    return np.asarray(a + np.minimum(b, ~a))


def excess(a: Array, b: Array) -> Array:
    """a − b, or 0 if that is more."""
    return np.asarray(a - np.minimum(a, b))


def shared_bits(a: Array, b: Array) -> Array:
    """How many bits are on in both."""
    return np.asarray(np.bitwise_count(a & b))


def minus(a: Array, b: Array) -> Array:
    """a − b, in the wider of their types."""
    return np.asarray(a - b)


def times(a: Array, b: Array) -> Array:
    return np.asarray(a * b)


def at_least(lanes: Array, limit: Any) -> int:
    """The set of lanes that reach a limit."""
    return int(_BITS @ (lanes >= limit))


def only(chosen: int, lanes: Array) -> Array:
    """The other lanes become −∞."""
    return np.where(_BITS & chosen, lanes, -np.inf)


def largest(lanes: Array) -> float:
    return float(lanes.max())


def first_lane(chosen: int) -> int:
    return int(chosen & -chosen).bit_length() - 1
