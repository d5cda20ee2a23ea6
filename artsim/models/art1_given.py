"""ART1 from given weights that bits cannot hold: a t between 0 and 1, or a b that does not follow from t.

    choice      T_j = b_j·I
    match       M_j = |x| / |I|,  where x_i = I_i [t_ji > ½]
    learning    t_J ← x;  b_J ← K x / (α + |x|)

A row holds I, |I| and the unused node's choice value. A column holds t, b, the bits [t > ½] and their count.
"""

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import BLANK, NO_WINNER, TOLERANCE
from artsim.core.errors import InputError
from artsim.core.given import GivenWeights
from artsim.core.kernel import Kernels, kernel
from artsim.core.kind import ModelKind
from artsim.models.art1 import EXPECTED, Art1, ART1Parameters, Constants
from artsim.models.vectors import dot_products


@kernel
def activate(row: Array, W: Array, count: int, p: Constants, T: Floats, M: Floats) -> None:
    n = len(row) - 2
    dot_products(row[:n], W[n:], count, T)
    dot_products(row[:n], W[2 * n :], count, M)
    for j in range(count):
        M[j] /= row[n]


@kernel
def uncommitted_choice(row: Array, p: Constants) -> float:
    return float(row[-1])


@kernel
def learn(row: Array, W: Array, J: int, p: Constants) -> float:
    n = len(row) - 2
    t, b, x = W[:n, J], W[n : 2 * n, J], W[2 * n : 3 * n, J]
    size = 0.0
    for i in range(n):
        x[i] *= row[i]
        size += x[i]
    W[3 * n, J] = size
    change = 0.0
    for i in range(n):
        b_i = p.K * x[i] / (p.alpha + size)
        step = max(abs(x[i] - t[i]), abs(b_i - b[i]))
        if step > TOLERANCE:
            t[i] = x[i]
            b[i] = b_i
            change = max(change, step)
    return change


@kernel
def commit(row: Array, W: Array, J: int, p: Constants) -> None:
    for i in range(len(W)):
        W[i, J] = 1.0
    learn(row, W, J, p)


class GivenArt1(Art1):
    kernels = Kernels(activate, uncommitted_choice, commit, learn)
    state_type = np.float64

    def __init__(self, kind: ModelKind, parameters: ART1Parameters, features: int) -> None:
        super().__init__(kind, parameters, features)
        self.state_rows = 3 * features + 1

    def encode(self, a: Array) -> tuple[Array, Ints]:
        I = np.asarray(a != 0, np.float64)
        rows = np.column_stack([I, I.sum(axis=1), (I * self.uncommitted()[1]).sum(axis=1)])
        return np.ascontiguousarray(rows), np.where(I.any(axis=1), NO_WINNER, BLANK)

    def top_down(self, W: Array) -> Floats:
        return W[: self.features].T

    def bottom_up(self, W: Array) -> Floats:
        return W[self.features : 2 * self.features].T

    def uncommitted(self) -> tuple[Floats, Floats]:
        t, b = super().uncommitted()
        _, _, given_t, given_b, _ = self.given or GivenWeights(t)
        return t if given_t is None else given_t, b if given_b is None else given_b

    def state_from(self, top_down: Floats, bottom_up: Floats | None) -> Array:
        bits = top_down > EXPECTED
        b = self.constants.bottom_up(bits) if bottom_up is None else bottom_up
        return np.column_stack([top_down, b, bits, bits.sum(axis=1)]).T

    def take(self, given: GivenWeights) -> None:
        if given.unused_top_down is not None and (given.unused_top_down <= EXPECTED).any():
            raise InputError(
                "An unused node takes any input, so each of its top-down weights must be above 0.5. "
                "Add a category for weights that have learned something."
            )
        super().take(given)
