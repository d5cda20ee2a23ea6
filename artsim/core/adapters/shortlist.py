"""An exact filter before the search: it computes T and M only for the categories that could win.

A sketch of the weights, in bytes, bounds |I∧w| from above, and with it the match and the choice. A category
is left out if its bound fails vigilance, or lies below the exact choice value of one that passes.

The sketch is stored in blocks of 32 categories, each block byte by byte.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from artsim.core.adapters.sketches import Sketching
from artsim.core.adapters.summed import Score
from artsim.core.arrays import Array
from artsim.core.choosing import NO_CLASS, TOLERANCE, Workspace, passes
from artsim.core.kernel import NO_LIST, Filter, kernel, kernel_of, larger, non_inlined_kernel, popcount
from artsim.core.lanes import (
    BLOCK,
    at_least,
    at_most,
    capped_sum,
    first_lane,
    largest,
    load,
    only,
    scaled_rest,
    store,
    zero_sums,
)
from artsim.core.sketch import Sketch

_LARGEST_SUM = 65535.0
_LARGEST_GAIN = 1e30
_STALE_STEPS = 0.125  # by how much a weight may fall, on average, before its category is sketched again
_WORTH_BOUNDING = 16  # weights; fewer are quicker to read than their choice values are to bound
_QUADS_PER_CHECK = 6


@kernel
def _bound_choices(blocks: int, whole: float, sketch: Sketch) -> int:
    """Bound the choice values of the rivals. Returns the one with the highest bound."""
    top = sketch.firsts[0]
    highest = 0.0
    for block in range(blocks):
        first = sketch.firsts[block]
        bounds = scaled_rest(whole, load(sketch.lacking, block * BLOCK), load(sketch.gains, first))
        bounds = only(sketch.rivals[block], bounds)
        store(sketch.bounds, first, bounds)
        bound = largest(bounds)
        top = first if bound > highest else top
        highest = larger(highest, bound)
    return int(top + first_lane(at_least(load(sketch.bounds, top), highest)))


def shortlisting(
    sketching: Sketching, sum_for: Callable[[Array, Array, int], float], choice: Score, match: Score
) -> Filter:
    """Both scores must be proportional to |I∧w|, the choice free of |I|, and the match free of |w|."""
    of_input, of_weights, lack, steps, size = sketching

    @non_inlined_kernel
    @kernel_of(choice)
    def redraw(W: Array, J: int, p: Any, sketch: Sketch) -> None:
        n = len(W) - 1
        # Weights only fall, so an older sketch still bounds them, if less tightly.
        if not sketch.gains[J] or sketch.sizes[J] - W[n, J] > n * _STALE_STEPS / steps:
            start = (J - J % BLOCK) * len(sketch.input) + J % BLOCK
            of_weights(W[:, J], sketch.weights[start::BLOCK])
            sketch.sizes[J] = W[n, J]
        gain = choice(1 / steps, W[n, J], W[n, J], p)
        sketch.gains[J] = gain if 1 / _LARGEST_GAIN < gain < _LARGEST_GAIN else np.inf  # no bound

    @kernel_of(choice)
    def bound_matches(count: int, allowed: int, sketch: Sketch) -> tuple[int, int]:
        """Find the categories that lack at most `allowed`. Returns (their blocks, their number)."""
        q = sketch.input
        w = sketch.weights
        quads = len(q) // 4
        blocks = 0
        found = 0
        for block in range((count + BLOCK - 1) // BLOCK):
            first = block * BLOCK
            lacking = zero_sums()
            quad = 0
            while quad < quads and at_most(lacking, allowed):  # stop once all have failed
                stop = min(quads, quad + _QUADS_PER_CHECK)
                while quad < stop:
                    i = 4 * quad
                    at = first * len(q) + i * BLOCK
                    lacks = capped_sum(lack(q[i], load(w, at)), lack(q[i + 1], load(w, at + BLOCK)))
                    lacks = capped_sum(lacks, lack(q[i + 2], load(w, at + 2 * BLOCK)))
                    lacks = capped_sum(lacks, lack(q[i + 3], load(w, at + 3 * BLOCK)))
                    lacking = capped_sum(lacking, lacks)
                    quad += 1
            rivals = at_most(lacking, allowed)
            if count - first < BLOCK:
                rivals &= (1 << (count - first)) - 1
            if rivals:
                store(sketch.lacking, blocks * BLOCK, lacking)
                sketch.firsts[blocks] = first
                sketch.rivals[blocks] = rivals
                blocks += 1
                found += popcount(rivals)
        return blocks, found

    @kernel_of(choice)
    def shortlist(
        I: Array, W: Array, count: int, p: Any, rho: float, space: Workspace, sketch: Sketch, target: int
    ) -> int:
        n = len(I) - 1
        if not of_input(I, sketch.input):
            return NO_LIST
        # `whole` is |I| in steps, and `allowed` what a category that passes may lack of it.
        whole = I[n] * (steps * (1 + 1e-6)) + 0.01  # the margins cover all rounding
        needed = (rho - TOLERANCE) / match(1 / steps, I[n], I[n], p)
        allowed = int(min(larger(whole - needed, 0.0), _LARGEST_SUM))
        blocks, found = bound_matches(count, allowed, sketch)

        top = NO_LIST
        S_top = 0.0
        least = -np.inf  # a lower choice value cannot win
        is_bounded = found > 1 and found * n > _WORTH_BOUNDING
        if is_bounded:
            top = _bound_choices(blocks, whole, sketch)
            S_top = sum_for(I, W, top)
            if passes(match(S_top, I[n], W[n, top], p), rho):
                least = choice(S_top, I[n], W[n, top], p) - TOLERANCE

        listed = 0
        for block in range(blocks):
            first = sketch.firsts[block]
            rivals = sketch.rivals[block]
            if is_bounded:
                rivals &= at_least(load(sketch.bounds, first), least)
            while rivals:
                j = first + first_lane(rivals)
                rivals &= rivals - 1
                if is_bounded and sketch.bounds[j] < least:
                    continue
                S = S_top if j == top else sum_for(I, W, j)
                T = space.T[listed] = choice(S, I[n], W[n, j], p)
                M = space.M[listed] = match(S, I[n], W[n, j], p)
                if passes(M, rho):
                    sketch.listed[listed] = j
                    listed += 1
                    least = larger(least, T - TOLERANCE)

        for k in range(listed if target != NO_CLASS else 0):
            if space.T[k] >= least and space.links[sketch.listed[k]] != target:
                return NO_LIST  # the search may go on to any category
        return listed

    return Filter(redraw, shortlist, size)
