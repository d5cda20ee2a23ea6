"""An exact filter for a distance that is a sum over the features.

No term is negative, so the first few give an upper bound on the evidence and on the match. If that rules
out most categories, only the others are summed to the end.
"""

import math
from collections.abc import Callable
from typing import Any

from artsim.core.arrays import Array
from artsim.core.choosing import TOLERANCE, Workspace, best_passing, passes
from artsim.core.kernel import LANES, kernel, padded
from artsim.models.gaussian.base import log_total, weigh

_FEWEST_FEATURES = 16
_FEWEST_TERMS = 2048  # in all the distances; fewer are quicker to add than to bound


def by_first_features(add_distances: Callable[..., None], term: Callable[..., float]) -> Callable[..., int]:
    """`term` is one feature's part of one distance. The last row of W is scratch."""

    @kernel
    def finish(x: Array, W: Array, j: int, done: int, log_N: float, space: Workspace) -> None:
        D = W[-1, j]
        for i in range(done, len(x)):
            D += term(i, x[i], W, len(x), j)
        weigh(D, W, j, len(x), log_N, space.T, space.M)

    @kernel
    def best(x: Array, k: int, W: Array, count: int, p: Any, rho: float, space: Workspace, _: Any) -> int:
        d = len(x)
        D = W[-1]
        T = space.T
        M = space.M
        log_N = log_total(W, count)
        start = 0
        done = d if d < _FEWEST_FEATURES or d * count < _FEWEST_TERMS else 3 + d // 16
        while True:
            add_distances(x, W, count, start, done, D)
            for j in range(padded(count)):
                weigh(D[j], W, j, d, log_N, T, M)
            top = best_passing(T, M, count, rho)
            if done == d or top < 0:
                return top

            finish(x, W, top, done, log_N, space)
            least = T[top] - TOLERANCE if passes(M[top], rho) else -math.inf  # a lower T cannot win
            rivals = 0
            for j in range(count):
                rivals += passes(M[j], rho) & (T[j] >= least)
            if rivals == 1 and least > -math.inf:
                return top
            if rivals * 2 * LANES < count:  # one at a time is then quicker
                for j in range(count):
                    if passes(M[j], rho) and T[j] >= least:
                        finish(x, W, j, done, log_N, space)
                return best_passing(T, M, count, rho)
            start = done
            done = d if passes(M[top], rho) else min(d, 4 * done)  # more terms may yet fail them all

    return best
