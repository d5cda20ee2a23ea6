"""For a model that compares and learns one component at a time, and whose weights only fall."""

from collections.abc import Callable
from typing import Any

from artsim.core.adapters.shortlist import shortlisting
from artsim.core.adapters.sketcher import sketcher
from artsim.core.adapters.sketches import Sketching
from artsim.core.adapters.summed import Score, Term, activation, one_sum_of
from artsim.core.arrays import Array
from artsim.core.kernel import Kernels, kernel, kernel_of, larger


def elementwise(
    overlap: Term,
    choice: Score,
    match: Score,
    update: Callable[[Any, Any, Any], Any],
    first: Callable[[Any, Any], Any],
    uncommitted: Callable[[float, int, Any], float],
    sketching: Sketching | None = None,
) -> Kernels:
    """Build the kernels from a model's equations. `p` holds the model's constants.

    overlap(I_i, w_i)            one component's part of |I∧w|, so overlap(w_i, w_i) is its part of |w|
    choice(|I∧w|, |I|, |w|, p)   the choice value T
    match(|I∧w|, |I|, |w|, p)    the match M
    update(I_i, w_i, p)          a weight after learning
    first(I_i, p)                a weight of a new category
    uncommitted(|I|, n, p)       the choice value of the uncommitted node, for n components

    With a `sketching` that suits `overlap`, a filter speeds up the search: see `shortlisting`.
    """
    for function in update, first, uncommitted:
        kernel(function)

    @kernel_of(choice)
    def uncommitted_choice(I: Array, p: Any) -> float:
        return uncommitted(float(I[-1]), len(I) - 1, p)

    @kernel_of(choice)
    def commit(I: Array, w: Array, J: int, p: Any) -> None:
        n = len(I) - 1
        size = 0.0
        for i in range(n):
            new = w[i, J] = first(I[i], p)
            size += overlap(new, new)
        w[n, J] = size

    @kernel_of(choice)
    def learn(I: Array, w: Array, J: int, p: Any) -> float:
        n = len(I) - 1
        falling = 0
        for i in range(n):
            falling += overlap(I[i], w[i, J]) < overlap(w[i, J], w[i, J])
        if not falling:  # as for most inputs, late in training
            return 0.0
        size = 0.0
        change = 0.0
        for i in range(n):
            old = w[i, J]
            learned = update(I[i], old, p)
            # Keep a weight that the input covers: the rule would change it only by rounding.
            new = w[i, J] = learned if overlap(I[i], old) < overlap(old, old) else old
            size += overlap(new, new)
            change = larger(change, float(abs(overlap(old, old) - overlap(new, new))))
        if change:
            w[n, J] = size
        return change

    kernels = Kernels(activation(overlap, choice, match), uncommitted_choice, commit, learn)
    if sketching is None:
        return kernels
    return kernels._replace(
        filter=shortlisting(sketching, one_sum_of(overlap), choice, match),
        sketcher=sketcher(sketching, choice, learn),
    )
