"""What a model hands to the search loop: plain functions that run interpreted or compiled.

A kernel loops over scalars and allocates nothing. `W` holds one column per category, so that the
inner loop runs over categories, where the compiler can vectorise it. What the rows of `W` mean, and
the constants in `p`, are the model's own business.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from artsim.core.arrays import Array, Floats

Function = TypeVar("Function", bound=Callable[..., Any])
Activate = Callable[[Array, Array, int, Any, Floats, Floats], None]

LANES = 8  # numbers in the widest vector, and in a cache line

MARKED: list[Callable[..., Any]] = []
BULKY: set[Callable[..., Any]] = set()


def kernel(function: Function) -> Function:
    """Mark a function for the compiler, which is imported only when a run is large."""
    MARKED.append(function)
    return function


def bulky_kernel(function: Function) -> Function:
    """A kernel that is long and has several callers. A copy in each of them would be slow to compile."""
    BULKY.add(function)
    return kernel(function)


def kernel_of(equation: Callable[..., Any]) -> Callable[[Function], Function]:
    """Mark a kernel that an adapter has made. The compiler's cache tells kernels apart by their module."""

    def mark(function: Function) -> Function:
        function.__module__ = equation.__module__
        return kernel(function)

    return mark


class Kernels(NamedTuple):
    # (I, W, count, p, T, M): fill in the choice T and the match M of each committed category.
    activate: Activate
    # (I, p): the choice value of the uncommitted node.
    uncommitted_choice: Callable[[Array, Any], float]
    # (I, W, J, p): make category J from I.
    commit: Callable[[Array, Array, int, Any], None]
    # (I, W, J, p): let category J learn I, and return the largest change of a weight.
    learn: Callable[[Array, Array, int, Any], float]
    # In place of `choosing.ranked`, where dynamics make the search. It lists its resets in board.tried.
    decide: Callable[..., tuple[int, int]] | None = None
    # Like `activate`, with T the logarithm of each category's evidence for its class.
    evidence: Activate | None = None
    # Unmarked functions that the kernels are or call. These may allocate arrays.
    allocating: tuple[Callable[..., Any], ...] = ()
    # A user's functions may not compile, may raise, and are not cached. Its methods are called through p.
    user_class: type | None = None


def popcount(word: int) -> int:
    """The number of 1 bits. Compiled, this is one instruction."""
    return word.bit_count()


def larger(a: float, b: float) -> float:
    """`max` for values that are never NaN. Knowing that, the compiler can vectorise a loop of them."""
    return max(a, b)


def padded(count: int) -> int:
    """Compiled, `count` rounded up to whole vectors, which spares a loop its slow last few turns.

    W and the board have room for that. What is computed for the columns past `count` means nothing.
    """
    return count
