"""Keeps the sketch that `shortlist` reads up to date."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from artsim.core.adapters.sketches import Sketching
from artsim.core.adapters.summed import Score
from artsim.core.arrays import Array
from artsim.core.kernel import Sketcher, kernel_of, non_inlined_kernel
from artsim.core.lanes import BLOCK
from artsim.core.sketch import ABSENT, LARGEST_SIZE, ROWS, Sketch

_ROUNDING = 1e-15  # more than an addition errs by, relative to its terms
_LARGEST_GAIN = 1e200


def sketcher(
    sketching: Sketching, choice: Score, learn: Callable[[Array, Array, int, Any], float]
) -> Sketcher:
    of_inputs, of_weights, _, steps, size = sketching

    @non_inlined_kernel
    @kernel_of(choice)
    def draw(w: Array, J: int, p: Any, sketch: Sketch) -> None:
        n = len(w) - 1
        is_near = of_weights(w[:n], sketch.category)
        start = (J - J % BLOCK) * len(sketch.category) + J % BLOCK
        column = sketch.weights[start:]
        for i in range(size * n):
            column[i * BLOCK] = sketch.category[i]

        gain = choice(1 / steps, w[n], w[n], p)
        if is_near and 0 < gain < _LARGEST_GAIN:
            most = (w[n] + _ROUNDING * (n + 4) * (w[n] + n)) * steps  # no computed |I∧w| exceeds it
            sketch.sizes[J] = math.ceil(most)
            sketch.surplus[J] = sketch.sizes[J] - most
            sketch.gains[J] = gain
        else:  # without a bound, the category is always computed exactly
            sketch.sizes[J] = LARGEST_SIZE
            sketch.surplus[J] = -np.inf
            sketch.gains[J] = 1

    @kernel_of(choice)
    def add(W: Array, J: int, p: Any, sketch: Sketch) -> None:
        w = sketch.copies[J].view(W.dtype)
        for i in range(len(w)):
            w[i] = W[i, J]
        draw(w, J, p, sketch)

    @non_inlined_kernel
    @kernel_of(choice)
    def prepare(inputs: Array, k: int, W: Array, count: int, p: Any, sketch: Sketch) -> None:
        of_inputs(inputs[k : k + ROWS].reshape(-1), sketch.inputs)
        for j in range(0 if k else count):
            if sketch.sizes[j] == ABSENT:
                add(W, j, p, sketch)

    @kernel_of(choice)
    def learn_both(I: Array, W: Array, J: int, p: Any, sketch: Sketch) -> float:
        copies = sketch.copies.view(W.dtype)
        change = learn(I, copies.T, J, p)
        if change:
            w = copies[J]
            for i in range(len(w)):
                W[i, J] = w[i]
            draw(w, J, p, sketch)
        return change

    return Sketcher(prepare, add, learn_both, size)
