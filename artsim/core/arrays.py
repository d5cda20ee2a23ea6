"""Names for the kinds of array that are passed around."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]

_CACHE_LINE = 64
_BITS_OF_ONE = np.float64(1).view(np.uint64)


def fastest_order(rows: Array) -> Literal["C", "F"]:
    """The faster way for numpy to traverse a table: by columns if it is narrow, otherwise by rows."""
    return "F" if rows.shape[-1] < 8 else "C"


def copy_rows(source: Array, target: Array) -> None:
    """Copy a table's bytes to the start of each row of another. numpy's own copy is slow for short rows."""
    row = np.dtype((np.void, source.shape[1] * source.itemsize))
    target.view(np.uint8)[:, : row.itemsize].view(row)[:] = np.ascontiguousarray(source).view(row)


def is_within_unit(values: Array) -> bool:
    """Whether all lie in [0, 1], which a NaN does not."""
    if not values.size:
        return True
    # One pass usually tells: read as whole numbers, the floats from +0 to 1 come before all others.
    if values.dtype == np.float64 and values.view(np.uint64).max() <= _BITS_OF_ONE:
        return True
    return bool(values.max() <= 1 and values.min() >= 0)


def aligned_zeros(shape: tuple[int, int], kind: type[np.generic]) -> Array:
    """Zeros that start on a cache line, so that no vector of them straddles two."""
    buffer = np.zeros(shape[0] * shape[1] * np.dtype(kind).itemsize + _CACHE_LINE, np.uint8)
    return np.ndarray(shape, kind, buffer, offset=-buffer.ctypes.data % _CACHE_LINE)
