"""A caller's arrays and bounds, as the engine takes them."""

from typing import Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from artsim.core.arrays import Array, Ints, is_within_unit
from artsim.core.errors import InputError
from artsim.core.kind import ModelKind
from artsim.core.limits import check_size
from artsim.core.scale import Scale
from artsim.files.reading.interpreting import is_bipolar
from artsim.sim.dataset import Dataset, holds_only_bits
from artsim.sim.experiment import why_unsuitable

Bounds = tuple[ArrayLike, ArrayLike]


def is_plain_table(X: Any) -> TypeGuard[Array]:
    """Whether scikit-learn's checks would pass X as it is. They take longer than a small `fit`."""
    if type(X) is not np.ndarray or X.ndim != 2 or not X.size:
        return False
    return X.dtype.kind in "biu" or (X.dtype == np.float64 and _is_finite(X))


def _is_finite(table: Array) -> bool:
    return is_within_unit(table) or bool(np.isfinite(table.min()) and np.isfinite(table.max()))


def is_plain_column(y: Any, rows: int) -> TypeGuard[Array]:
    return type(y) is np.ndarray and y.shape == (rows,) and y.dtype.kind in "biu"


def numbered_classes(y: Array) -> tuple[Array, Ints]:
    """The sorted classes, and each row's index among them. Small whole numbers need no sort."""
    if y.dtype.kind not in "biu" or y.min() < 0 or y.max() > len(y):
        return np.unique(y, return_inverse=True)
    numbers = y.astype(np.intp, copy=False)
    is_class = np.zeros(numbers.max() + 1, bool)
    is_class[numbers] = True
    return np.flatnonzero(is_class).astype(y.dtype), (np.cumsum(is_class, dtype=np.int32) - 1).take(numbers)


def rows_for(kind: ModelKind, table: Array) -> Array:
    """A finite table in a `Dataset`'s form. It is not copied if it has that form already."""
    check_size(*table.shape)
    if table.dtype == bool or kind.needs_bits:
        return np.ascontiguousarray(_bits(kind, table)).view(np.uint8)
    # A view, because a Dataset makes its values read-only.
    return np.ascontiguousarray(table, np.float64).view()


def _bits(kind: ModelKind, table: Array) -> Array:
    if table.dtype == bool or (table.dtype == np.uint8 and table.max() <= 1):
        return table
    ones: Array = table == 1
    if np.count_nonzero(ones) + np.count_nonzero(table == 0) < table.size and not is_bipolar(table):
        raise InputError(why_unsuitable(kind, Dataset.of(table)))
    return ones


def is_binary(rows: Array) -> bool:
    """Whether a file of these rows would be read as bits. The first row usually tells."""
    if rows.dtype == np.uint8:
        return True
    return holds_only_bits(np.abs(rows[:1])) and (holds_only_bits(rows) or is_bipolar(rows))


def default_scale(rows: Array, grid: tuple[int, int] | None = None) -> Scale:
    if rows.dtype == np.uint8:
        return Scale.unit(rows.shape[1])
    scale = Scale.fit(rows, grid)
    # In a file -1 is read as 0, also in a constant column. These bounds do the same.
    return Scale.between(-1, 1, rows.shape[1]) if not scale.is_unit and is_bipolar(rows) else scale


def scale_between(bounds: Any, features: int) -> Scale:
    try:
        low, high = bounds
    except (TypeError, ValueError):
        raise InputError(f"bounds must be a pair (low, high), such as (0, 10), and not {bounds!r}.") from None
    return Scale.between(low, high, features)
