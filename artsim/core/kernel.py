"""What a model hands to the search loop: plain functions that run interpreted or compiled.

A kernel loops over scalars and allocates nothing. `W` holds one column per category, so that the
inner loop runs over categories, where the compiler can vectorise it. What the rows of `W` mean, and
the constants in `p`, are up to the model.
"""

from collections.abc import Callable
from types import BuiltinFunctionType
from typing import Any, NamedTuple, TypeVar

from artsim.core.arrays import Array, Floats

Function = TypeVar("Function", bound=Callable[..., Any])
Activate = Callable[[Array, Array, int, Any, Floats, Floats], None]

LANES = 8  # numbers in the widest vector, and in a cache line

REGISTERED: list[Callable[..., Any]] = []
NOT_INLINED: set[Callable[..., Any]] = set()


def kernel(function: Function) -> Function:
    """Mark a function for the compiler, which is imported only when a run is large."""
    if not isinstance(function, BuiltinFunctionType):  # the compiler knows those already
        REGISTERED.append(function)
    return function


def non_inlined_kernel(function: Function) -> Function:
    """Mark a long kernel with several callers. Inlining it in each would make compiling slow."""
    NOT_INLINED.add(function)
    return kernel(function)


def kernel_of(equation: Callable[..., Any]) -> Callable[[Function], Function]:
    """Mark a kernel that an adapter builds. It takes the equation's module, which keys the disk cache."""

    def mark(function: Function) -> Function:
        function.__module__ = equation.__module__
        return kernel(function)

    return mark


class Sketcher(NamedTuple):
    """Keeps the `Sketch` that a filter reads."""

    # (inputs, k, W, count, p, sketch): sketch the next inputs from k on, and any category that is missing.
    prepare: Callable[..., None]
    # (W, J, p, sketch): sketch a new category.
    add: Callable[..., None]
    # (I, W, J, p, sketch): the model's `learn`, on both W and the sketch.
    learn: Callable[..., float]
    size: int  # bytes for each weight


class Kernels(NamedTuple):
    # (I, W, count, p, T, M): fill in the choice T and the match M of each committed category.
    activate: Activate
    # (I, p): the choice value of the uncommitted node.
    uncommitted_choice: Callable[[Array, Any], float]
    # (I, W, J, p): make category J from I.
    commit: Callable[[Array, Array, int, Any], None]
    # (I, W, J, p): let category J learn I, and return the largest change of a weight.
    learn: Callable[[Array, Array, int, Any], float]
    # Replaces `choosing.ranked` where dynamics make the search. It lists its resets in Workspace.tried.
    decide: Callable[..., tuple[int, int]] | None = None
    # Like `activate`, with T the logarithm of each category's evidence for its class.
    evidence: Activate | None = None
    # The kernels and their helpers that allocate arrays, and so are not marked with @kernel.
    allocating: tuple[Callable[..., Any], ...] = ()
    # For a user's model, the class of p. Its methods may raise or fail to compile, and are not cached.
    user_class: type | None = None
    # Whether a winner below Rules.rho_learn is joined by a new category. Other loops are spared the test.
    joins: bool = False
    # (I, k, W, count, p, rho, space, sketch): what `best_passing` would give for input k after `activate`,
    # without the work for categories that cannot win. Only that category's T and M need be set.
    filter: Callable[..., int] | None = None
    sketcher: Sketcher | None = None


def popcount(word: int) -> int:
    """The number of 1 bits. Compiled, this is one instruction."""
    return word.bit_count()


def larger(a: float, b: float) -> float:
    """`max` for values that are never NaN. Knowing that, the compiler can vectorise a loop of them."""
    return max(a, b)


@kernel
def smaller(a: float, b: float) -> float:
    return -larger(-a, -b)


def padded(count: int) -> int:
    """`count`, which the compiled version rounds up to whole vectors, so that a loop has no slow tail.

    W and the workspace have room for that. The results in the columns past `count` are ignored.
    """
    return count
