"""Names for the kinds of array that are passed around."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]

_CACHE_LINE = 64


def fastest_order(rows: Array) -> Literal["C", "F"]:
    """The faster way for numpy to traverse a table: by columns if it is narrow, otherwise by rows."""
    return "F" if rows.shape[-1] < 8 else "C"


def aligned_zeros(shape: tuple[int, int], kind: type[np.generic]) -> Array:
    """Zeros that start on a cache line, so that no vector of them straddles two."""
    buffer = np.zeros(shape[0] * shape[1] * np.dtype(kind).itemsize + _CACHE_LINE, np.uint8)
    return np.ndarray(shape, kind, buffer, offset=-buffer.ctypes.data % _CACHE_LINE)
