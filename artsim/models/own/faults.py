"""Errors in a user's model, reported with the user's file and line."""

import inspect
import math
import traceback
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.errors import InputError


def raised_in(file: str, error: BaseException) -> InputError:
    """Names the deepest line of `file` that the error passed through."""
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    cause = f"{type(error).__name__}: {error}"
    if own:
        where = "" if own[-1].name.startswith("<") else f", in {own[-1].name}"
        return InputError(f"{Path(file).name}, line {own[-1].lineno}{where}: {cause}")
    if isinstance(error, SyntaxError):
        return InputError(f"{Path(file).name}, line {error.lineno}: {error.msg}")
    return InputError(f"{Path(file).name}: {cause}")


def fault_of(method: Callable[..., Any], cause: str) -> InputError:
    code = method.__code__
    return InputError(f"{Path(code.co_filename).name}, line {code.co_firstlineno}: {code.co_name} {cause}")


def _called(method: Callable[..., Any], p: Any, *vectors: Floats) -> Any:
    try:
        with np.errstate(all="ignore"):  # the result is checked instead
            return method(p, *vectors)
    except Exception as error:
        raise raised_in(inspect.getfile(method), error) from error


def _read_only(vector: Floats) -> Floats:
    view = vector.view()
    view.flags.writeable = False
    return view


def checked_score(method: Callable[..., Any], highest: float = math.inf) -> Callable[..., float]:
    """Wrap `choice` or `match` in checks. Compiled code skips them, and repeats a failed call with them."""

    @wraps(method)
    def score(p: Any, x: Floats, w: Floats) -> float:
        result = _called(method, p, _read_only(x), _read_only(w))
        if not isinstance(result, float | int | np.number | np.bool):
            raise fault_of(method, f"must return one number, and returned {_described(result)}.")
        if not math.isfinite(result):
            raise fault_of(method, f"returned {result} for x = {_listed(x)} and w = {_listed(w)}.")
        if result > highest:
            raise fault_of(method, f"must be at most 1, and returned {result:g}.")
        return float(result)

    return score


def checked_weights(method: Callable[..., Any]) -> Callable[..., Floats]:
    """Wrap `learn` or `new` in checks."""

    @wraps(method)
    def weights(p: Any, x: Floats, *old: Floats) -> Floats:
        result = _called(method, p, _read_only(x), *old)
        try:
            w = np.array(result, np.float64)
        except (TypeError, ValueError):
            w = np.zeros(())
        if w.ndim != 1 or not len(w):
            raise fault_of(method, f"must return a vector of numbers, and returned {_described(result)}.")
        if old and len(w) != len(old[0]):
            raise fault_of(method, f"must return {len(old[0])} numbers, as new does, and returned {len(w)}.")
        if not np.isfinite(w).all():
            raise fault_of(method, f"returned {_listed(w)} for x = {_listed(x)}.")
        return w

    return weights


def _described(result: object) -> str:
    if isinstance(result, np.ndarray):
        return f"an array of shape {result.shape}"
    return "nothing" if result is None else f"a {type(result).__name__}"


def _listed(vector: Floats) -> str:
    return np.array2string(vector, precision=3, threshold=8, separator=", ")
