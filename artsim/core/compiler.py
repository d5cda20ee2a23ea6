"""Compiles a model's loop with numba. Importing this module is slow, so it is imported late."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

import numba
from numba.extending import intrinsic, overload, overload_method, register_jitable

from artsim.core.kernel import LANES, NOT_INLINED, REGISTERED, Kernels, larger, padded, popcount
from artsim.core.kernel_cache import cache_on_disk
from artsim.core.loop import Loop, specialise

# Marked kernels allocate nothing, so they need no reference counting.
_OPTIONS = {"error_model": "numpy", "_nrt": False}
_ALLOCATING_OPTIONS = {"error_model": "numpy", "_nrt": True, "boundscheck": True}
_registered: set[Callable[..., Any]] = set()


def _as_instruction(function: Callable[..., Any], typer: Callable[..., Any]) -> None:
    """Compile calls of `function` to the LLVM instruction that `typer` emits."""
    instruction = intrinsic(typer)
    overload(function, strict=False, jit_options=_OPTIONS)(
        lambda *_: lambda *operands: instruction(*operands)
    )


def _ctpop(_typing: Any, word: Any) -> Any:
    return numba.int64(word), lambda _context, builder, _signature, operands: builder.ctpop(*operands)


def _maximum(_typing: Any, a: Any, b: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, operands: Any) -> Any:
        flags = ("nnan", "nsz")
        return builder.select(builder.fcmp_ordered(">", *operands, flags=flags), *operands, flags=flags)

    return numba.float64(a, b), emit


_as_instruction(popcount, _ctpop)
_as_instruction(larger, _maximum)
overload(padded, strict=False, jit_options=_OPTIONS)(lambda _: lambda count: (count + LANES - 1) & -LANES)


def _allow_calls(function: Callable[..., Any]) -> None:
    """Let compiled code call a plain function. If it is wrapped in checks, compile it without them."""
    if function not in _registered:
        _registered.add(function)
        inner = inspect.unwrap(function)
        overload(function, strict=False, jit_options=_ALLOCATING_OPTIONS)(lambda *_, **__: inner)


def _allow_user_calls(user_class: type) -> None:
    """Let a user's methods call each other, and the functions of their own module."""
    for name, method in inspect.getmembers(user_class, inspect.isfunction):
        if name.startswith("__") or method.__module__ == "collections":
            continue
        _allow_method(user_class, name, method)
        for function in method.__globals__.values():
            if inspect.isfunction(function) and function.__module__ == method.__module__:
                _allow_calls(function)


def _allow_method(user_class: type, name: str, method: Callable[..., Any]) -> None:
    @wraps(method)  # numba takes the arguments' names from it
    def implementation(p: Any, *_: Any, **__: Any) -> Callable[..., Any] | None:
        return method if p.instance_class is user_class else None

    overload_method(numba.types.BaseNamedTuple, name, strict=False, jit_options=_ALLOCATING_OPTIONS)(
        implementation
    )


def compile_loop(kernels: Kernels) -> Loop:
    """Each function is compiled, or read from the user's cache folder, when it is first called."""
    for function in set(REGISTERED) - _registered:
        register_jitable(forceinline=function not in NOT_INLINED, **_OPTIONS)(function)
        _registered.add(function)

    loop = Loop(*map(numba.njit(nogil=True, **_OPTIONS), specialise(kernels)))
    for function in kernels.allocating:
        _allow_calls(function)
    if kernels.user_class:
        _allow_user_calls(kernels.user_class)
    else:
        cache_on_disk(loop, kernels, sources=[compile_loop, popcount, *REGISTERED, *kernels.allocating])
    return loop
