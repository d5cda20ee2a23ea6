"""Where a search ends: choose, test, supervise, reset."""

from typing import Any, NamedTuple

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.kernel import kernel, larger, padded

# Values closer than this are equal on paper: rounding decides no verdict and no tie.
TOLERANCE = 1e-12

# In place of a winner's index: how a search can end without one, and why a row is not searched for.
NO_WINNER, CONFLICT = -1, -2
BLANK, OUT_OF_RANGE, UNLABELLED = -3, -4, -5

NO_CLASS = -1


class Rules(NamedTuple):
    """Matches are in the model's own units here, which may be logarithms."""

    rho: float
    competes: bool  # whether the uncommitted node is ranked by its own choice value, or last
    capacity: int  # there is an uncommitted node while fewer categories than this exist
    learning: bool
    drift: float = 0.0  # a change of a weight up to this is not told as learning
    tests_one: bool = False  # where choice is match, no later category can pass after a reset
    doubts: bool = False  # in prediction, a win of the uncommitted node means "don't know"
    tracks: bool = False  # after a wrong class, vigilance becomes that match plus epsilon
    epsilon: float = 0.0
    perfect: float = 1.0  # the largest match
    counts_resets: bool = True  # that takes one more pass over the categories


class Board(NamedTuple):
    """The arrays that a search works in."""

    T: Floats
    M: Floats  # NaN once match tracking has put a category out
    links: Ints  # the map field: each category's class
    tried: Ints  # the categories of a wrong class, or all that a model's own dynamics reset; then -1
    lowest: Floats  # one number: the smallest match that has passed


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
    """Every category ranked above this one fails, so no sort is needed."""
    best = -np.inf
    for j in range(padded(count)):
        best = larger(best, T[j] if passes(M[j], rho) and j < count else -np.inf)
    J = count
    for j in range(padded(count)):
        J = min(J, j if passes(M[j], rho) and T[j] >= best - TOLERANCE else count)
    return J if J < count else NO_WINNER


@kernel
def rank(T: Floats, J: int, count: int, rules: Rules) -> float:
    """The choice value at which a search that ends at J stops."""
    if J == CONFLICT:
        return np.inf
    return T[J] if 0 <= J < count or (J == count and rules.competes) else -np.inf


@kernel
def tracked(rho: float, M_J: float, rules: Rules) -> float:
    """Vigilance after a category with match M_J has predicted the wrong class."""
    return M_J + rules.epsilon if rules.tracks else rho


@kernel
def ranked(
    I: Array, W: Array, count: int, p: Any, rules: Rules, board: Board, target: int
) -> tuple[int, int]:
    """The winner, and how many categories were reset on the way to it."""
    T, M, rho, wrong = board.T, board.M, rules.rho, 0
    has_room = count < rules.capacity
    while True:
        J = best_passing(T, M, count, rho)
        if J >= 0 and rules.competes and (has_room or rules.doubts) and outranks(T[count], count, T[J], J):
            J = NO_WINNER
        if J == NO_WINNER:
            J = count if has_room else NO_WINNER
            break
        if not (wrong and rules.tracks):  # tracking has replaced the baseline
            board.lowest[0] = min(board.lowest[0], M[J])
        if target == NO_CLASS or board.links[J] == target:
            break

        board.tried[wrong], M_J = J, M[J]
        wrong += 1
        for j in range(count):  # each category is visited once, so the search always ends
            if j == J or was_reset(T, M, j, rho, T[J], J):
                M[j] = np.nan
        rho = tracked(rho, M_J, rules)
        if rho > rules.perfect:
            J = CONFLICT
            break
    board.tried[wrong] = -1

    T_J, resets = rank(T, J, count, rules), 0
    for j in range(padded(count) if rules.counts_resets else 0):
        resets += was_rejected(T, M, j, rho, T_J, J) and j < count
    return J, min(resets, 1) if rules.tests_one else resets


@kernel
def was_rejected(T: Floats, M: Floats, j: Any, rho: float, T_J: float, J: int) -> Any:
    return np.isnan(M[j]) | was_reset(T, M, j, rho, T_J, J)
