"""The map from the data's own units to the unit cube in which the models work."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from artsim.core.arrays import Array, Floats, quickest_order
from artsim.core.errors import InputError


@dataclass(frozen=True, eq=False)
class Scale:
    """Each feature's `low` becomes 0 and its `high` 1. Values outside are never clipped."""

    low: Floats
    high: Floats

    @classmethod
    def between(cls, low: ArrayLike, high: ArrayLike, features: int) -> Self:
        """Bounds given as one number each, or one per feature."""
        try:
            lows, highs = (np.broadcast_to(np.asarray(x, np.float64), features).copy() for x in (low, high))
        except (TypeError, ValueError):
            raise InputError(f"Each bound must be one number, or {features}: one per feature.") from None
        with np.errstate(over="ignore", invalid="ignore"):
            spans = highs - lows
        if not np.isfinite(spans).all():
            raise InputError("The values are too large to scale: the range of a feature must be finite.")
        if not (spans > 0).all():
            raise InputError("Each lower bound must be below its upper bound.")
        return cls(lows, highs)

    @classmethod
    def unit(cls, features: int) -> Self:
        return cls.between(0, 1, features)

    @classmethod
    def fit(cls, values: Array) -> Self:
        """The default: data inside [0, 1] is used as it is, other data is scaled per column."""
        if not values.size or (values.min() >= 0 and values.max() <= 1):
            return cls.unit(values.shape[1])
        return cls.per_column(values)

    @classmethod
    def per_column(cls, values: Array) -> Self:
        values = np.asarray(values, order=quickest_order(values))
        return cls._around(values.min(axis=0), values.max(axis=0), values.shape[1])

    @classmethod
    def shared(cls, values: Array) -> Self:
        """One range for all columns, which keeps the data's shape."""
        return cls._around(values.min(), values.max(), values.shape[1])

    @classmethod
    def _around(cls, low: Array, high: Array, features: int) -> Self:
        # A constant column gets span 1 and lands on 0.5. Past 2^52 half a unit is lost in rounding.
        margin = np.where(low == high, np.maximum(0.5, np.spacing(np.abs(low, dtype=np.float64))), 0)
        return cls.between(low - margin, high + margin, features)

    @cached_property
    def is_unit(self) -> bool:
        return bool((self.low == 0).all() and (self.high == 1).all())

    @cached_property
    def span(self) -> Floats:
        return self.high - self.low

    def apply(self, values: Array) -> Array:
        if self.is_unit:
            return values
        scaled, order = np.empty(values.shape), quickest_order(values)
        with np.errstate(over="ignore"):  # a later row may lie that far outside
            np.subtract(values, self.low, out=scaled, order=order)
            return np.divide(scaled, self.span, out=scaled, order=order)
