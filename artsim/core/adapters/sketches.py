"""Inputs and weights as bytes, from which |I| − |I∧w| can be bounded from below."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from artsim.core.arrays import Array
from artsim.core.kernel import kernel
from artsim.core.lanes import excess, excess_bits

_STEPS = 127  # so that the sum of four bytes seldom overflows, which would weaken the bound
_FAR = 100.0  # the sum of larger components can be rounded by more than the bounds allow for


class Sketching(NamedTuple):
    # (I, bytes): write the input's bytes. Returns whether the bounds hold for it.
    of_input: Callable[[Array, Array], bool]
    # (w, bytes): write a category's bytes.
    of_weights: Callable[[Array, Array], Any]
    # (a byte of the input, that byte of each category): at most its part of |I| − |I∧w|, in steps.
    lack: Callable[[Any, Array], Array]
    steps: int  # in 1
    size: int  # bytes for each component


@kernel
def _rounded_down(I: Array, sketch: Array) -> bool:
    is_near = True
    for i in range(len(I) - 1):
        is_near &= abs(I[i]) < _FAR
        sketch[i] = np.int32(_within_unit(I[i]) * _STEPS)
    return is_near


@kernel
def _rounded_up(w: Array, sketch: Array) -> None:
    for i in range(len(w) - 1):
        sketch[i] = math.ceil(_within_unit(w[i]) * _STEPS)


@kernel
def _within_unit(x: float) -> float:
    x = x if x < 1 else 1.0
    return x if x > 0 else 0.0


@kernel
def _split(words: Array, sketch: Array) -> bool:
    for i in range(len(words) - 1):
        word = words[i]
        for byte in range(8):
            sketch[8 * i + byte] = (word >> np.uint64(8 * byte)) & np.uint64(255)
    return True


REALS = Sketching(_rounded_down, _rounded_up, excess, _STEPS, size=1)  # where ∧ is the minimum
BITS = Sketching(_split, _split, excess_bits, steps=1, size=8)  # where it is AND, on words of 64 bits
