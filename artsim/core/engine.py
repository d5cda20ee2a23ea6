"""Which loop runs: the source as it is, or the same source compiled. Both give the same bits."""

import threading
from functools import cache

import numpy as np

from artsim.core.choosing import Board
from artsim.core.kernel import Kernels
from artsim.core.loop import Loop, specialise
from artsim.core.model import AnyModel

_compiled: dict[Kernels, Loop] = {}
_compiling = threading.Lock()
_interpreted = cache(specialise)


def loop_for(model: AnyModel) -> Loop:
    return _compiled.get(model.kernels) or _interpreted(model.kernels)


def is_compiled(model: AnyModel) -> bool:
    return model.kernels in _compiled


def new_board(model: AnyModel, columns: int) -> Board:
    visits = 16 if model.kernels.decide else 1  # dynamics may come back to a category
    links, tried = np.zeros(columns, np.int32), np.zeros(visits * (columns + 1), np.int32)
    return Board(np.zeros(columns), np.zeros(columns), links, tried, np.full(1, np.inf))


def compile_now(model: AnyModel) -> None:
    """Compile a model's loop, or read it from the cache. Every later run in this process uses it."""
    with _compiling:
        if is_compiled(model):
            return
        from artsim.core.compiler import compile_loop

        loop, board = compile_loop(model.kernels), new_board(model, 2)
        # Calls with no rows compile it here, and not in a later caller that cannot wait.
        inputs, _ = model.encode(np.zeros((0, model.features)))
        state, whole = (np.zeros((2, 2), model.state_type), 0, model.constants), np.zeros(0, np.int32)
        loop.search(
            inputs, whole, *state, model.rules(), board, whole, whole, np.zeros(0, np.uint8), np.zeros(0)
        )
        loop.relearn(inputs, *state, whole)
        if model.kernels.evidence:
            loop.weigh(inputs, *state, 0.0, board, np.zeros((2, 2)))
        _compiled[model.kernels] = loop
