"""Inputs and weights as bytes, from which |w| − |I∧w| can be bounded from below."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from artsim.core.arrays import Array
from artsim.core.kernel import kernel, larger, smaller
from artsim.core.lanes import excess, shared_bits

_STEPS = 127  # so that the sum of four bytes seldom overflows, which would weaken the bound


class Sketching(NamedTuple):
    # (numbers, bytes): write the bytes that stand for these components of inputs.
    of_inputs: Callable[[Array, Array], None]
    # The same for a category. Returns whether the bounds hold for it.
    of_weights: Callable[[Array, Array], bool]
    # (a byte of each category, that byte of the input): at most its part of |w| − |I∧w|, in steps.
    loss: Callable[[Array, Array], Array]
    steps: int  # in 1
    size: int  # bytes for each component


@kernel
def _whole_steps(x: float) -> Any:
    return np.int32(smaller(larger(x, 0.0), 1.0) * _STEPS)


@kernel
def _rounded_down(numbers: Array, sketch: Array) -> bool:
    is_near = True  # far outside the unit cube, sums are rounded by more than the bounds allow for
    for i in range(len(numbers)):
        is_near &= abs(numbers[i]) <= 2
        sketch[i] = _whole_steps(numbers[i])
    return is_near


@kernel
def _rounded_up(numbers: Array, sketch: Array) -> None:
    for i in range(len(numbers)):
        sketch[i] = _STEPS - _whole_steps(1 - numbers[i])


@kernel
def _split(words: Array, sketch: Array) -> bool:
    parts = words.view(np.uint8)
    for i in range(len(parts)):
        sketch[i] = parts[i]
    return True


@kernel
def _split_inverted(words: Array, sketch: Array) -> None:
    parts = words.view(np.uint8)
    for i in range(len(parts)):
        sketch[i] = ~parts[i]


REALS = Sketching(_rounded_up, _rounded_down, excess, _STEPS, size=1)  # where ∧ is the minimum
BITS = Sketching(
    _split_inverted, _split, shared_bits, steps=1, size=8
)  # where it is AND, on words of 64 bits
