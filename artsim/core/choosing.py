"""Find the category at which a search ends: choose, test vigilance, check the class, reset."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.kernel import kernel, larger, padded

# Values closer than this count as equal, so that rounding never decides a vigilance test or a tie.
TOLERANCE = 1e-12
STRICT_MARGIN = 2 * TOLERANCE  # added to vigilance, it makes an equal match fail

# Codes that stand in place of a winner's index.
NO_WINNER, CONFLICT = -1, -2  # the search found no category
BLANK, OUT_OF_RANGE, UNLABELLED = -3, -4, -5  # the row is skipped
UNDECIDED = -6  # the filter cannot tell, so the search has to be made in full

NO_CLASS = -1


class Rules(NamedTuple):
    """The settings of a search. Matches are in the model's own units, which may be logarithms."""

    rho: float
    competes: bool  # whether the uncommitted node is ranked by its own choice value, or last
    capacity: int  # there is an uncommitted node while fewer categories than this exist
    learning: bool
    drift: float = 0.0  # a change of a weight up to this does not count as learning
    tests_best_only: bool = False  # where choice is match, no later category can pass after a reset
    may_abstain: bool = False  # in prediction, a win of the uncommitted node means "don't know"
    tracks: bool = False  # after a wrong class, vigilance becomes that match plus epsilon
    epsilon: float = 0.0
    perfect: float = 1.0  # the largest match
    counts_resets: bool = True  # counting takes one more pass over the categories
    strict: bool = False  # a match must exceed vigilance; STRICT_MARGIN is then part of rho and epsilon
    rho_learn: float = -np.inf  # a winner below this does not learn: a new category joins its cluster
    winner_only: bool = False  # nothing else is wanted of the search, so a filter may shorten it


class Workspace(NamedTuple):
    """The arrays that a search works in."""

    T: Floats
    M: Floats  # NaN once match tracking has ruled a category out
    links: Ints  # each category's class in the map field, or its cluster
    tried: Ints  # the categories reset for a wrong class or by the model's dynamics; ends with -1
    lowest: Floats  # one number: the smallest match that has passed


# The next three functions take one category, or arrays of them.


@kernel
def passes(M: Any, rho: float) -> Any:
    return M >= rho - TOLERANCE


@kernel
def outranks(T_j: Any, j: Any, T_k: float, k: int) -> Any:
    """The larger choice value is tried first, and among equals the lower number."""
    return (T_j > T_k + TOLERANCE) | ((T_j >= T_k - TOLERANCE) & (j < k))


@kernel
def was_reset(T: Floats, M: Floats, j: Any, rho: float, T_J: float, J: int) -> Any:
    """Whether category j was tried before J, and failed vigilance."""
    return ~passes(M[j], rho) & outranks(T[j], j, T_J, J)


@kernel
def best_passing(T: Floats, M: Floats, count: int, rho: float) -> int:
    """The category with the largest T among those that pass. A search ends there, so no sort is needed."""
    best = -np.inf
    for j in range(padded(count)):
        best = larger(best, T[j] if passes(M[j], rho) and j < count else -np.inf)
    J = count
    for j in range(padded(count)):
        J = min(J, j if passes(M[j], rho) and T[j] >= best - TOLERANCE else count)
    return J if J < count else NO_WINNER


@kernel
def final_choice(T: Floats, J: int, count: int, rules: Rules) -> float:
    """The choice value at which a search that ends at J stops."""
    if J == CONFLICT:
        return np.inf
    return T[J] if 0 <= J < count or (J == count and rules.competes) else -np.inf


@kernel
def tracked_vigilance(rho: float, M_J: float, rules: Rules) -> float:
    """Vigilance after a category with match M_J has predicted the wrong class."""
    return M_J + rules.epsilon if rules.tracks else rho


@kernel
def was_rejected(T: Floats, M: Floats, j: Any, rho: float, T_J: float, J: int) -> Any:
    """Whether category j was reset, or ruled out by match tracking."""
    return np.isnan(M[j]) | was_reset(T, M, j, rho, T_J, J)


@cache
def ranking(filtered_best: Any) -> Callable[..., tuple[int, int]]:
    """Build `ranked` around the `best` of a model's filter, or None."""
    is_filtered = filtered_best is not None  # the compiler drops the branches that this rules out

    @kernel
    def ranked(
        I: Array,
        k: int,
        W: Array,
        count: int,
        p: Any,
        rules: Rules,
        space: Workspace,
        sketch: Any,
        target: int,
    ) -> tuple[int, int]:
        """Search by falling choice value. Returns the winner, and how many categories were reset before it.

        Unless it `is_filtered`, the workspace holds all the choice values and matches.
        """
        T = space.T
        M = space.M
        has_room = count < rules.capacity
        rho = rules.rho
        wrong = 0  # how many categories have predicted a wrong class
        while True:
            if is_filtered:
                J = filtered_best(I, k, W, count, p, rho, space, sketch)
            else:
                J = best_passing(T, M, count, rho)
            if (
                J >= 0
                and rules.competes
                and (has_room or rules.may_abstain)
                and outranks(T[count], count, T[J], J)
            ):
                J = NO_WINNER
            if J == NO_WINNER:
                J = count if has_room else NO_WINNER
                break
            if not (wrong and rules.tracks):  # tracking has replaced the baseline
                space.lowest[0] = min(space.lowest[0], M[J])
            if target == NO_CLASS or space.links[J] == target:
                break

            space.tried[wrong] = J
            wrong += 1
            M_J = M[J]
            next_rho = tracked_vigilance(rho, M_J, rules)
            # A rising vigilance keeps J out, and all that were reset. Otherwise they have to be marked.
            if is_filtered and (next_rho < rho or passes(M_J, next_rho)):
                return UNDECIDED, 0
            for j in range(0 if is_filtered else count):  # each is visited once, so the search always ends
                if j == J or was_reset(T, M, j, rho, T[J], J):
                    M[j] = np.nan
            rho = next_rho
            if rho > rules.perfect:
                J = CONFLICT
                break
        if is_filtered:
            return J, 0
        space.tried[wrong] = -1

        T_J = final_choice(T, J, count, rules)
        resets = 0
        for j in range(padded(count) if rules.counts_resets else 0):
            resets += was_rejected(T, M, j, rho, T_J, J) and j < count
        return J, min(resets, 1) if rules.tests_best_only else resets

    return ranked
