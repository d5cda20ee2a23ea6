"""For a choice and a match that depend on one sum over the components, such as |I∧w|.

An input and a category each end with one extra entry, their size: |I| and |w|.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from artsim.core.arrays import Array, Floats
from artsim.core.kernel import Activate, kernel, kernel_of, padded

Term = Callable[[Any, Any], Any]  # (I_i, w_i)
Score = Callable[[float, Any, Any, Any], float]  # (the sum, the input's size, the category's size, p)


@cache
def _four_terms(term: Term) -> Callable[..., Any]:
    kernel(term)

    @kernel_of(term)
    def four_terms(I: tuple[Any, ...], w: tuple[Any, ...]) -> Any:
        return term(I[0], w[0]) + term(I[1], w[1]) + term(I[2], w[2]) + term(I[3], w[3])

    return four_terms


def sums_of(term: Term) -> Callable[[Array, Array, int, int, Floats], None]:
    """A kernel that sets S[j] = Σ_i term(I_i, w_ij), over the first n components."""
    four_terms = _four_terms(term)

    @kernel_of(term)
    def sums(I: Array, w: Array, n: int, count: int, S: Floats) -> None:
        for quad in range(n // 4):  # four components a pass saves reading and writing S
            i = 4 * quad
            four = I[i], I[i + 1], I[i + 2], I[i + 3]
            for j in range(padded(count)):
                weights = w[i, j], w[i + 1, j], w[i + 2, j], w[i + 3, j]
                S[j] = four_terms(four, weights) + (S[j] if i else 0.0)
        for i in range(n - n % 4, n):
            for j in range(padded(count)):
                S[j] = term(I[i], w[i, j]) + (S[j] if i else 0.0)

    return sums


def one_sum_of(term: Term) -> Callable[[Array, Array], float]:
    """A kernel for the sum of one category. It adds in the order of `sums_of`, so it rounds alike."""
    four_terms = _four_terms(term)

    @kernel_of(term)
    def one_sum(I: Array, w: Array) -> float:
        n = len(I) - 1
        S = 0.0
        for quad in range(n // 4):
            i = 4 * quad
            S += four_terms((I[i], I[i + 1], I[i + 2], I[i + 3]), (w[i], w[i + 1], w[i + 2], w[i + 3]))
        for i in range(n % 4):
            S += term(I[n - n % 4 + i], w[n - n % 4 + i])
        return S

    return one_sum


def activation(term: Term, choice: Score, match: Score) -> Activate:
    """The `activate` kernel: sum `term` over the components, then apply `choice` and `match` to the sum."""
    sums = sums_of(term)
    kernel(choice)
    kernel(match)

    @kernel_of(choice)
    def activate(I: Array, w: Array, count: int, p: Any, T: Floats, M: Floats) -> None:
        n = len(I) - 1
        sums(I, w, n, count, M)
        for j in range(padded(count)):
            S = M[j]
            T[j] = choice(S, I[n], w[n, j], p)
            M[j] = match(S, I[n], w[n, j], p)

    return activate
