"""The one loop that presents inputs: activate, search, learn."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import (
    CONFLICT,
    NO_CLASS,
    Board,
    Rules,
    best_passing,
    passes,
    rank,
    ranked,
    was_rejected,
)
from artsim.core.kernel import Kernels, kernel

# What a presentation did to the weights. A drift is a change too small to tell of.
UNCHANGED, DRIFTED, LEARNED, CREATED = 0, 1, 2, 3


class Loop(NamedTuple):
    search: Callable[..., tuple[int, int]]
    relearn: Callable[..., int]
    weigh: Callable[..., None]


@kernel
def closest_call(board: Board, J: int, count: int, rules: Rules) -> float:
    """Of the matches that a search tested against the baseline, the nearest to it."""
    T_J, closest = rank(board.T, J, count, rules), np.inf
    for j in range(count):
        is_tested = j == J or was_rejected(board.T, board.M, j, rules.rho, T_J, J)
        if is_tested and abs(board.M[j] - rules.rho) < abs(closest - rules.rho):
            closest = board.M[j]
    return closest


def specialise(kernels: Kernels) -> Loop:
    """The loop around one model's kernels."""
    activate, uncommitted_choice, commit, learn = kernels[:4]
    decide, evidence = kernels.decide or ranked, kernels.evidence or activate
    has_dynamics = decide is not ranked

    def search(
        inputs: Array,
        targets: Ints,
        W: Array,
        count: int,
        p: Any,
        rules: Rules,
        board: Board,
        winners: Ints,
        resets: Ints,
        events: Ints,
        closest: Floats,
    ) -> tuple[int, int]:
        """Present inputs until they or the columns of W run out. Returns how many, and the new count.

        `targets` is empty without a teacher, and `closest` unless near misses are wanted.
        """
        for k in range(len(inputs)):
            if count == W.shape[1]:
                return k, count
            if winners[k] < CONFLICT:
                continue
            I, target = inputs[k], targets[k] if len(targets) else NO_CLASS
            activate(I, W, count, p, board.T, board.M)
            board.T[count], board.M[count] = uncommitted_choice(I, p), rules.perfect
            if has_dynamics and rules.capacity:  # prediction needs none
                J, resets[k] = decide(I, W, count, p, rules, board, target)
            else:
                J, resets[k] = ranked(I, W, count, p, rules, board, target)
            winners[k] = J
            if len(closest):
                closest[k] = closest_call(board, J, count, rules)

            if J < 0 or not rules.learning:
                continue
            if J == count:
                commit(I, W, J, p)
                board.links[J], events[k] = target, CREATED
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

    def weigh(inputs: Array, W: Array, count: int, p: Any, rho: float, board: Board, scores: Floats) -> None:
        """Add to each class's score the evidence of its categories that pass, relative to the strongest."""
        for k in range(len(inputs)):
            evidence(inputs[k], W, count, p, board.T, board.M)
            J = best_passing(board.T, board.M, count, rho)
            for j in range(count):
                if passes(board.M[j], rho):
                    scores[k, board.links[j]] += math.exp(board.T[j] - board.T[J])

    return Loop(search, relearn, weigh)
