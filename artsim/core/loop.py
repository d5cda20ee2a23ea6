"""The one loop that presents inputs: activate, search, learn."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import (
    CONFLICT,
    NO_CLASS,
    UNDECIDED,
    Rules,
    Workspace,
    best_passing,
    final_choice,
    passes,
    ranking,
    was_rejected,
)
from artsim.core.kernel import Kernels, kernel, non_inlined_kernel
from artsim.core.sketch import ROWS, Sketch

# What a presentation did to the weights. A drift is a change too small to count as learning.
UNCHANGED, DRIFTED, LEARNED, CREATED = 0, 1, 2, 3

_FEWEST_FILTERED = 4  # fewer categories are quicker to activate than to filter
_UNDERFLOW = -746  # the exponential of less is 0, and slow


class Loop(NamedTuple):
    search: Callable[..., tuple[int, int]]
    relearn: Callable[..., int]
    sum_evidence: Callable[..., None]


@kernel
def closest_match(space: Workspace, J: int, count: int, rules: Rules) -> float:
    """Of the matches that a search tested, the one nearest to the baseline vigilance."""
    T_J = final_choice(space.T, J, count, rules)
    rho = max(rules.rho, rules.rho_learn)
    closest = np.inf
    for j in range(count):
        is_tested = j == J or was_rejected(space.T, space.M, j, rules.rho, T_J, J)
        if is_tested and abs(space.M[j] - rho) < abs(closest - rho):
            closest = space.M[j]
    return closest


@non_inlined_kernel
def best_matching(M: Floats, count: int) -> int:
    return best_passing(M, M, count, -np.inf)


@kernel
def next_cluster(links: Ints, count: int) -> int:
    highest = -1
    for j in range(count):
        highest = max(highest, links[j])
    return highest + 1


def specialise(kernels: Kernels) -> Loop:
    """Build the loop's functions around one model's kernels."""
    activate, uncommitted_choice, commit, learn = kernels[:4]
    evidence = kernels.evidence or activate
    # The compiler drops the branches that these four rule out.
    has_dynamics = kernels.decide is not None
    has_filter = kernels.filter is not None
    has_sketch = kernels.sketcher is not None
    joins = kernels.joins
    decide: Any = kernels.decide
    prepare, add_to_sketch, learn_sketched, _ = cast(Any, kernels.sketcher or [None] * 4)
    ranked = ranking(None)
    ranked_filtered = ranking(kernels.filter)

    def search(
        inputs: Array,
        targets: Ints,
        W: Array,
        count: int,
        p: Any,
        rules: Rules,
        space: Workspace,
        winners: Ints,
        resets: Ints,
        events: Ints,
        closest: Floats,
        matched: Ints,
        matches: Floats,
        sketch: Sketch,
    ) -> tuple[int, int]:
        """Present inputs until they or the columns of W run out. Returns (presented, new count).

        `targets` is empty without a teacher. `closest` is empty unless near misses are wanted.
        `matches`, unless empty, gets each input's match with the category in `matched`. Where that is
        negative, it becomes the category that matches best.
        """
        is_sketched = has_sketch and rules.winner_only
        for k in range(len(inputs)):
            if count == W.shape[1]:
                return k, count
            if has_sketch and is_sketched and k % ROWS == 0:
                prepare(inputs, k, W, count, p, sketch)
            if winners[k] < CONFLICT:  # marked to be skipped
                continue
            I = inputs[k]
            target = targets[k] if len(targets) else NO_CLASS
            lowest = space.lowest[0] if joins else 0.0
            J = UNDECIDED
            if has_filter and rules.winner_only and count >= _FEWEST_FILTERED:
                if rules.competes:
                    space.T[count] = uncommitted_choice(I, p)
                J, _ = ranked_filtered(I, k, W, count, p, rules, space, sketch, target)
            if J == UNDECIDED:
                activate(I, W, count, p, space.T, space.M)
                if len(matches) and count:
                    if matched[k] < 0:
                        matched[k] = best_matching(space.M, count)
                    matches[k] = space.M[matched[k]]
                space.T[count] = uncommitted_choice(I, p)
                space.M[count] = rules.perfect
                if has_dynamics and rules.capacity:  # prediction, with capacity 0, skips the dynamics
                    space.M[count] = max(rules.perfect, rules.rho)  # it passes even a strict test at 1
                    J, resets[k] = decide(I, W, count, p, rules, space, target)
                else:
                    J, resets[k] = ranked(I, k, W, count, p, rules, space, sketch, target)
                if len(closest):
                    closest[k] = closest_match(space, J, count, rules)
            winners[k] = J

            if J < 0 or not rules.learning:
                continue
            link = target
            if joins:
                if J == count:
                    link = next_cluster(space.links, count)
                elif not passes(space.M[J], rules.rho_learn):
                    space.lowest[0] = lowest  # a join stays one at any higher vigilance
                    if count >= rules.capacity:  # the row is in J's cluster, but nothing can learn it
                        continue
                    link = space.links[J]
                    J = winners[k] = count
            if J == count:
                commit(I, W, J, p)
                if has_sketch and is_sketched:
                    add_to_sketch(W, J, p, sketch)
                space.links[J] = link
                events[k] = CREATED
                count += 1
            else:
                if has_sketch and is_sketched:
                    change = learn_sketched(I, W, J, p, sketch)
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

    def sum_evidence(
        inputs: Array, W: Array, count: int, p: Any, rho: float, space: Workspace, scores: Floats
    ) -> None:
        """Add to each class's score the evidence of its categories that pass, relative to the strongest."""
        for k in range(len(inputs)):
            evidence(inputs[k], W, count, p, space.T, space.M)
            J = best_passing(space.T, space.M, count, rho)
            for j in range(count):
                below = space.T[j] - space.T[J]
                if passes(space.M[j], rho) and below > _UNDERFLOW:
                    scores[k, space.links[j]] += math.exp(below)

    return Loop(search, relearn, sum_evidence)
