"""Which loop runs: the source as it is, or the same source compiled. Both give the same bits."""

import threading
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from artsim.core.arrays import Array, aligned_zeros
from artsim.core.cache_folder import is_cached
from artsim.core.choosing import Workspace
from artsim.core.kernel import LANES, Kernels
from artsim.core.loop import Loop, specialise
from artsim.core.model import AnyModel
from artsim.core.sketch import NO_SKETCH

# In reads of a weight, of which the interpreter makes three million a second.
_WORTH_COMPILING = 600_000  # if the loop is on disk, and only numba has to be loaded
_UNCACHED_FACTOR = 5  # compiling takes seconds
_USER_MODEL_FACTOR = 20  # a user's model is never cached, so each process would pay

_compiled: dict[Kernels, Loop] = {}
_uncompilable: set[Kernels] = set()
_work_done: Counter[Kernels] = Counter()
_compiling = threading.Lock()
_interpreted = cache(specialise)


def loop_for(model: AnyModel) -> Loop:
    """The model's compiled loop if there is one, or else the interpreted one."""
    return _compiled.get(model.kernels) or _interpreted(model.kernels)


def is_compiled(model: AnyModel) -> bool:
    return model.kernels in _compiled


def allocate(model: AnyModel, weights: Array, columns: int) -> tuple[Array, Workspace]:
    """A new W that starts with `weights`, and a workspace. Both have at least `columns` columns."""
    # Make each row an odd number of cache lines long. At a power of two, rows evict each other.
    width = (-(-columns // LANES) | 1) * LANES
    W = aligned_zeros((model.state_rows + model.scratch_rows, width), model.state_type)
    W[: model.state_rows, : weights.shape[1]] = weights

    visits = 16 if model.kernels.decide else 1  # dynamics may come back to a category
    links = np.zeros(width, np.int32)
    tried = np.zeros(visits * (width + 1), np.int32)
    T, M = aligned_zeros((2, width), np.float64)
    return W, Workspace(T, M, links, tried, np.full(1, np.inf))


def count_work(model: AnyModel, work: int) -> None:
    _work_done[model.kernels] += work


def compile_for(model: AnyModel, work: float) -> None:
    """Compile the loop if this much work is worth the wait."""
    kernels = model.kernels
    if work > _WORTH_COMPILING and not is_compiled(model):
        factor = _USER_MODEL_FACTOR if kernels.user_class else 1 if is_cached(kernels) else _UNCACHED_FACTOR
        if work > factor * _WORTH_COMPILING:
            compile_now(model)


def compile_if_much_used(model: AnyModel) -> None:
    """For a script, which may bring many jobs that are each too small to be worth compiling."""
    compile_for(model, _work_done[model.kernels])


def compile_now(model: AnyModel) -> None:
    """Compile a model's loop, or read it from the cache. Every later run in this process uses it.

    A user's model that numba cannot compile stays interpreted.
    """
    kernels = model.kernels
    with _compiling:
        if kernels in _compiled or kernels in _uncompilable:
            return
        if not kernels.user_class:
            _compiled[kernels] = _compiled_loop(model)
            return
        try:
            _compiled[kernels] = Loop(
                *map(_with_interpreted_retry, _compiled_loop(model), _interpreted(kernels))
            )
        except Exception:  # numba raises many kinds
            _uncompilable.add(kernels)


def _compiled_loop(model: AnyModel) -> Loop:
    from artsim.core.compiler import compile_loop

    loop = compile_loop(model.kernels)
    W, space = allocate(model, np.zeros((model.state_rows, 0)), 1)
    # numba compiles at the first call. Call it now with no rows, so that no later caller has to wait.
    inputs, _ = model.encode(np.zeros((0, model.features)))
    state = W, 0, model.constants
    ints = np.zeros(0, np.int32)
    record = ints, ints, np.zeros(0, np.uint8)
    unwanted = np.zeros(0), ints, np.zeros(0), NO_SKETCH
    loop.search(inputs, ints, *state, model.rules(), space, *record, *unwanted)
    loop.relearn(inputs, *state, ints)
    if model.kernels.evidence:
        loop.sum_evidence(inputs, *state, 0.0, space, np.zeros((2, 2)))
    return loop


def _with_interpreted_retry(
    compiled: Callable[..., Any], interpreted: Callable[..., Any]
) -> Callable[..., Any]:
    """An error in compiled code has no line number. Repeat the call interpreted, to get one."""

    def call(*arguments: Any) -> Any:
        arrays = [argument for argument in arguments if isinstance(argument, np.ndarray)]
        before = [array.copy() for array in arrays]
        try:
            return compiled(*arguments)
        except Exception:
            for array, saved in zip(arrays, before, strict=True):
                if array.flags.writeable:
                    array[...] = saved
            return interpreted(*arguments)

    return call
