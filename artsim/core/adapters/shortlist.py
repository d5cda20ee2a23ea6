"""An exact filter for the search: it computes T and M only for the categories that could win.

|I∧w| is |w| less what the input lacks of it. A sketch of both in bytes bounds that loss from below, for 32
categories at once, and so the match and the choice from above. A category is left out if its bound fails
vigilance, or lies below the exact choice value of one that passes.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from artsim.core.adapters.sketches import Sketching
from artsim.core.adapters.summed import Score
from artsim.core.arrays import Array
from artsim.core.choosing import NO_WINNER, TOLERANCE, Workspace, passes
from artsim.core.kernel import kernel, kernel_of, larger, popcount
from artsim.core.lanes import (
    BLOCK,
    at_least,
    capped_sum,
    first_lane,
    largest,
    load,
    minus,
    only,
    repeated,
    store,
    times,
    zero_sums,
)
from artsim.core.sketch import LARGEST_SIZE, ROWS, Sketch

_QUADS_PER_CHECK = 8


@kernel
def _bound_choices(blocks: int, sketch: Sketch) -> int:
    """Bound the choice values of the rivals. Returns the one with the highest bound."""
    top = sketch.blocks[0] * BLOCK
    highest = -np.inf
    for k in range(blocks):
        block = sketch.blocks[k]
        first = block * BLOCK
        overlaps = minus(load(sketch.overlaps, first), load(sketch.surplus, first))
        bounds = only(sketch.rivals[block], times(overlaps, load(sketch.gains, first)))
        store(sketch.bounds, first, bounds)
        bound = largest(bounds)
        top = first if bound > highest else top
        highest = larger(highest, bound)
    return int(top + first_lane(at_least(load(sketch.bounds, top), highest)))


def shortlisting(
    sketching: Sketching, sum_for: Callable[[Array, Array], float], choice: Score, match: Score
) -> Callable[..., int]:
    """Both scores must be proportional to |I∧w|, the choice free of |I|, and the match free of |w|."""
    _, _, loss, steps, size = sketching

    @kernel_of(choice)
    def four_losses(i: int, at: int, sketch: Sketch) -> Array:
        """The sum for four bytes, from `i` in the inputs and `at` in the weights."""
        lost = loss(load(sketch.weights, at), repeated(sketch.inputs, i))
        for k in range(1, 4):
            lost = capped_sum(
                lost, loss(load(sketch.weights, at + k * BLOCK), repeated(sketch.inputs, i + k))
            )
        return lost

    @kernel_of(choice)
    def bound_matches(row: int, n: int, count: int, needed: int, sketch: Sketch) -> tuple[int, int]:
        """Find the rivals, whose |I∧w| may reach `needed`. Returns (their blocks, their number)."""
        length = size * (n + 1)
        quads = (size * n + 3) // 4
        blocks = 0
        found = 0
        for block in range((count + BLOCK - 1) // BLOCK):
            first = block * BLOCK
            i = row * length
            at = first * len(sketch.category)
            overlaps = load(sketch.sizes, first)
            left = quads
            while True:
                lost = zero_sums()
                while True:
                    lost = capped_sum(lost, four_losses(i, at, sketch))
                    i += 4
                    at += 4 * BLOCK
                    left -= 1
                    if left % _QUADS_PER_CHECK == 0:
                        break
                overlaps = minus(overlaps, lost)
                rivals = at_least(overlaps, needed)
                if not (left and rivals):  # stop early once all have failed
                    break
            store(sketch.overlaps, first, overlaps)
            sketch.rivals[block] = rivals
            sketch.blocks[blocks] = block
            blocks += rivals != 0
            found += popcount(rivals)
        return blocks, found

    @kernel_of(choice)
    def compute(I: Array, j: int, p: Any, space: Workspace, sketch: Sketch) -> None:
        n = len(I) - 1
        w = sketch.copies[j].view(I.dtype)
        S = sum_for(I, w)
        space.T[j] = choice(S, I[n], w[n], p)
        space.M[j] = match(S, I[n], w[n], p)

    @kernel_of(choice)
    def best(
        I: Array, k: int, W: Array, count: int, p: Any, rho: float, space: Workspace, sketch: Sketch
    ) -> int:
        n = len(I) - 1
        needed = (rho - TOLERANCE) / match(1 / steps, I[n], I[n], p)
        needed = int(min(max(needed, -LARGEST_SIZE), LARGEST_SIZE))
        blocks, found = bound_matches(k % ROWS, n, count, needed, sketch)
        if not found:
            return NO_WINNER

        if found == 1:
            top = sketch.blocks[0] * BLOCK + first_lane(sketch.rivals[sketch.blocks[0]])
        else:
            top = _bound_choices(blocks, sketch)
        compute(I, top, p, space, sketch)
        J = top if passes(space.M[top], rho) else NO_WINNER
        if found == 1:
            return J

        least = space.T[J] - TOLERANCE if J >= 0 else -np.inf  # a lower choice value cannot win
        sketch.rivals[top // BLOCK] ^= 1 << (top % BLOCK)
        passed = 0
        for place in range(blocks):
            block = sketch.blocks[place]
            rivals = sketch.rivals[block] & at_least(load(sketch.bounds, block * BLOCK), least)
            while rivals:
                j = block * BLOCK + first_lane(rivals)
                rivals &= rivals - 1
                if sketch.bounds[j] >= least:
                    compute(I, j, p, space, sketch)
                    if passes(space.M[j], rho):
                        least = larger(least, space.T[j] - TOLERANCE)
                        sketch.passed[passed] = j
                        passed += 1

        for place in range(passed):  # of equals, the first wins
            j = sketch.passed[place]
            if space.T[j] >= least and (J < 0 or j < J or space.T[J] < least):
                J = j
        return J

    return best
