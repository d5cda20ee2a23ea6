"""The one search loop: choose, test, reset, learn."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.kernel import Kernels, kernel, larger

# Values closer than this are equal on paper: rounding decides no verdict and no tie.
TOLERANCE = 1e-12

# In place of a winner's index. A row that cannot be presented is marked before the search.
NO_WINNER, BLANK, OUT_OF_RANGE = -1, -2, -3

# What a presentation did to the weights. A drift is a change too small to delay stability.
UNCHANGED, DRIFTED, LEARNED, CREATED = 0, 1, 2, 3


class Rules(NamedTuple):
    rho: float
    competes: bool  # whether the uncommitted node is ranked by its own choice value, or last
    capacity: int  # there is an uncommitted node while fewer categories than this exist
    drift: float
    learning: bool


# The three tests take one category, or arrays of them.


@kernel
def passes(M: Any, rho: float) -> Any:
    return M >= rho - TOLERANCE


@kernel
def outranks(T_j: Any, j: Any, T_k: float, k: int) -> Any:
    """The larger choice value is tried first, and among equals the lower number."""
    return (T_j > T_k + TOLERANCE) | ((T_j >= T_k - TOLERANCE) & (j < k))


@kernel
def was_reset(T: Floats, M: Floats, j: Any, rho: float, T_J: float, J: int) -> Any:
    return ~passes(M[j], rho) & outranks(T[j], j, T_J, J)


@kernel
def best_passing(T: Floats, M: Floats, count: int, rho: float) -> int:
    """Where the search ends. Every category ranked above it fails, so no sort is needed."""
    best = -np.inf
    for j in range(count):
        best = larger(best, T[j] if passes(M[j], rho) else -np.inf)
    J = count
    for j in range(count):
        J = min(J, j if passes(M[j], rho) & (T[j] >= best - TOLERANCE) else count)
    return J if J < count else NO_WINNER


@kernel
def rank(T: Floats, J: int, count: int, rules: Rules) -> float:
    """The choice value at which a search that ends at J stops."""
    return T[J] if 0 <= J < count or (J == count and rules.competes) else -np.inf


class Loop(NamedTuple):
    search: Callable[..., tuple[int, int]]
    relearn: Callable[..., int]


def specialise(kernels: Kernels) -> Loop:
    """The loop around one model's kernels."""
    activate, uncommitted_choice, commit, learn = kernels

    def search(
        inputs: Array,
        W: Array,
        count: int,
        p: Any,
        rules: Rules,
        T: Floats,
        M: Floats,
        winners: Ints,
        resets: Ints,
        events: Ints,
    ) -> tuple[int, int]:
        """Present inputs until they or the columns of W run out. Returns how many, and the new count."""
        for k in range(len(inputs)):
            if count == W.shape[1]:
                return k, count
            if winners[k] < NO_WINNER:
                continue
            I = inputs[k]
            activate(I, W, count, p, T, M)
            J = best_passing(T, M, count, rules.rho)
            if count < rules.capacity:
                T[count], M[count] = uncommitted_choice(I, p), 1.0
                if J == NO_WINNER or (rules.competes and outranks(T[count], count, T[J], J)):
                    J = count

            T_J, rejected = rank(T, J, count, rules), 0
            for j in range(count):
                rejected += was_reset(T, M, j, rules.rho, T_J, J)
            winners[k], resets[k] = J, rejected

            if J == NO_WINNER or not rules.learning:
                continue
            if J == count:
                commit(I, W, J, p)
                events[k] = CREATED
                count += 1
            else:
                change = learn(I, W, J, p)
                events[k] = LEARNED if change > rules.drift else DRIFTED if change else UNCHANGED
        return len(inputs), count

    def relearn(inputs: Array, W: Array, count: int, p: Any, winners: Ints) -> int:
        """Repeat the learning of searches whose winners are known. Returns the new count."""
        for k in range(len(inputs)):
            if winners[k] == count:
                commit(inputs[k], W, winners[k], p)
                count += 1
            else:
                learn(inputs[k], W, winners[k], p)
        return count

    return Loop(search, relearn)
