"""Compiles a model's loop with numba. Importing this module is slow, so it is imported late."""

import hashlib
import inspect
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.extending import intrinsic, overload, register_jitable

from artsim.core.kernel import BULKY, LANES, MARKED, Kernels, larger, padded, popcount
from artsim.core.loop import Loop, specialise

# Kernels allocate nothing, so they need no reference counting.
_OPTIONS = {"error_model": "numpy", "_nrt": False}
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


def compile_loop(kernels: Kernels) -> Loop:
    """Each function is compiled, or read from the user's cache folder, when it is first called."""
    for function in set(MARKED) - _registered:
        register_jitable(forceinline=function not in BULKY, **_OPTIONS)(function)
        _registered.add(function)

    # numba's own check sees edits to the loop's file only, not to the kernels that it calls.
    sources = sorted({__file__, inspect.getfile(popcount), *map(inspect.getfile, MARKED)})
    digest = hashlib.sha256(b"".join(Path(source).read_bytes() for source in sources)).hexdigest()
    folder = platformdirs.user_cache_path("artsim") / "kernels" / digest[:16]
    # A folder for each loop: processes that add different loops to one index could mix them up.
    names = " ".join(f"{function.__module__}.{function.__name__}" for function in kernels if function)
    folder /= hashlib.sha256(names.encode()).hexdigest()[:8]

    # Where this folder cannot be written, numba would pick one that is not keyed on the kernels.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    compiler = numba.njit(nogil=True, cache=os.access(folder, os.W_OK), **_OPTIONS)

    usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return Loop(*map(compiler, specialise(kernels)))
    finally:
        numba.config.CACHE_DIR = usual_folder
