"""Compiles a model's loop with numba. Importing this module is slow, so it is imported late."""

import inspect
from collections.abc import Callable
from functools import cache, update_wrapper
from typing import Any

import numba
from numba.extending import overload, overload_method, register_jitable

import artsim.core.instructions  # noqa: F401 (it registers them)
from artsim.core.cache_folder import cache_folder
from artsim.core.kernel import NOT_INLINED, REGISTERED, Kernels
from artsim.core.kernel_cache import cache_on_disk
from artsim.core.linking import KernelCompiler
from artsim.core.loop import Loop, specialise

# Marked kernels allocate nothing, so they need no reference counting.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_ALLOCATING_OPTIONS = {"error_model": "numpy", "_nrt": True, "boundscheck": True}
_registered: set[Callable[..., Any]] = set()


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
        update_wrapper(_method_overload(name), method)  # numba takes the arguments' names from it
        for function in method.__globals__.values():
            if inspect.isfunction(function) and function.__module__ == method.__module__:
                _allow_calls(function)


@cache
def _method_overload(name: str) -> Callable[..., Any]:
    """One for all users' classes, because numba tries only the first overload of a method's name."""

    def implementation(p: Any, *_: Any, **__: Any) -> Any:
        return getattr(p.instance_class, name, None)

    overload_method(numba.types.BaseNamedTuple, name, strict=False, jit_options=_ALLOCATING_OPTIONS)(
        implementation
    )
    return implementation


def compile_loop(kernels: Kernels) -> Loop:
    """Each function is compiled, or read from the user's cache folder, when it is first called."""
    plain = specialise(kernels)  # this registers more kernels
    for function in set(REGISTERED) - _registered:
        is_inlined = function not in NOT_INLINED
        register_jitable(forceinline=is_inlined, pipeline_class=KernelCompiler, **_OPTIONS)(function)
        _registered.add(function)

    loop = Loop(*map(numba.njit(nogil=True, **_OPTIONS), plain))
    for function in kernels.allocating:
        _allow_calls(function)
    if kernels.user_class:
        _allow_user_calls(kernels.user_class)
    else:
        cache_on_disk(loop, cache_folder(kernels))
    return loop
