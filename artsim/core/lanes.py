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


def store(array: Array, start: int, lanes: Array) -> None:
    array[start : start + BLOCK] = lanes


def zero_sums() -> Array:
    return np.zeros(BLOCK, np.uint16)


def capped_sum(a: Array, b: Array) -> Array:
    """a + b, or the largest number of a's type if that is less."""
    return np.asarray(a + np.minimum(b, ~a))


def excess(byte: Any, lanes: Array) -> Array:
    """By how much a byte exceeds each lane, or 0."""
    return np.asarray(byte - np.minimum(byte, lanes))


def excess_bits(byte: Any, lanes: Array) -> Array:
    """How many of a byte's bits each lane lacks."""
    return np.asarray(np.bitwise_count(byte & ~lanes))


def scaled_rest(whole: float, parts: Array, factors: Array) -> Array:
    """(whole − parts) · factors, in single precision."""
    return np.asarray((np.float32(whole) - parts) * factors)


def at_most(lanes: Array, limit: Any) -> int:
    """The set of lanes that are at most `limit`, once that is converted to their type."""
    return int(_BITS @ (lanes <= lanes.dtype.type(limit)))


def at_least(lanes: Array, limit: Any) -> int:
    return int(_BITS @ (lanes >= lanes.dtype.type(limit)))


def only(chosen: int, lanes: Array) -> Array:
    """The other lanes become 0."""
    return np.where(_BITS & chosen, lanes, 0)


def largest(lanes: Array) -> float:
    return float(lanes.max())


def first_lane(chosen: int) -> int:
    return int(chosen & -chosen).bit_length() - 1
