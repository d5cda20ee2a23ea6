"""For equations on whole vectors, as a paper writes them. They may use numpy, and allocate."""

from collections.abc import Callable
from typing import Any

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.kernel import Activate, Kernels, kernel

Score = Callable[[Any, Floats, Floats], float]  # (p, x, w)
Learn = Callable[[Any, Floats, Floats], Floats]  # (p, x, w)
New = Callable[[Any, Floats], Floats]  # (p, x)


@kernel
def never_chosen(x: Array, p: Any) -> float:
    """The `uncommitted_choice` of a model whose uncommitted node does not compete."""
    return 0.0


def vectorwise(choice: Score, match: Score, learn: Learn, new: New) -> Kernels:
    """Build the kernels from four functions of the constants p, an input x and one category's weights w.

    They raise ArithmeticError for a result that is not finite, or a match above 1.
    """

    def activate(x: Array, W: Array, count: int, p: Any, T: Floats, M: Floats) -> None:
        for j in range(count):
            w = W[:, j].copy()
            T[j] = choice(p, x, w)
            M[j] = match(p, x, w)
            if not (np.isfinite(T[j]) and -np.inf < M[j] <= 1 + 1e-9):
                raise ArithmeticError

    kernels = with_vector_learning(activate, learn, new)
    return kernels._replace(allocating=(*kernels.allocating, activate, choice, match))


def with_vector_learning(activate: Activate, learn: Learn, new: New) -> Kernels:
    """Build the kernels from a ready `activate`, and from `learn` and `new` on whole vectors."""

    def store(w: Floats, W: Array, J: int) -> float:
        if len(w) != len(W):
            raise ArithmeticError
        change = 0.0
        for i in range(len(w)):  # one at a time, since a user's method may return a list
            if not np.isfinite(w[i]):
                raise ArithmeticError
            change = max(change, abs(w[i] - W[i, J]))
            W[i, J] = w[i]
        return change

    def commit(x: Array, W: Array, J: int, p: Any) -> None:
        store(new(p, x), W, J)

    def update(x: Array, W: Array, J: int, p: Any) -> float:
        return store(learn(p, x, W[:, J].copy()), W, J)

    return Kernels(activate, never_chosen, commit, update, allocating=(store, commit, update, learn, new))
