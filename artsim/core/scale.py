"""The map from the data's own units to the unit cube in which the models work."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from artsim.core.arrays import Array, Floats, fastest_order, is_within_unit
from artsim.core.errors import InputError

_MIXED_UNITS = 10  # columns whose sizes differ by a larger factor are taken to have different units
_RARE = 0.1  # a column with fewer non-zero rows than this share is ignored when sizes are compared
_SAMPLED_VALUES = 1_000_000


class Basis(StrEnum):
    """Where a scale's ends come from."""

    GIVEN = auto()
    UNSCALED = auto()  # the data lies in [0, 1]
    COLUMN_RANGES = auto()
    SHARED_RANGE = auto()
    COLUMN_DIVISORS = auto()  # these two keep the origin
    SHARED_DIVISOR = auto()


class Rescaling(NamedTuple):
    """From one scale to another: a′ = stretch · a + shift, feature by feature."""

    stretch: Floats
    shift: Floats

    def with_complement(self) -> "Rescaling":
        """The same for (a, 1 − a)."""
        return Rescaling(np.tile(self.stretch, 2), np.append(self.shift, 1 - self.stretch - self.shift))

    def apply(self, columns: Array) -> Floats:
        """`columns` has a row for each feature."""
        return np.asarray(self.stretch[:, None] * columns + self.shift[:, None])


@dataclass(frozen=True, eq=False)
class Scale:
    """Each feature's `low` becomes 0 and its `high` 1. Values outside are never clipped."""

    low: Floats
    high: Floats
    basis: Basis = Basis.GIVEN
    # Subtracting `low` changes a row's direction, so a model that compares directions takes this instead.
    from_origin: "Scale | None" = None
    seen: tuple[Floats, Floats] | None = None  # the data's own ends, which are equal in a constant column

    @classmethod
    def between(cls, low: ArrayLike, high: ArrayLike, features: int, basis: Basis = Basis.GIVEN) -> Self:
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
        return cls(lows, highs, basis)

    @classmethod
    def unit(cls, features: int) -> Self:
        return cls(np.zeros(features), np.ones(features), Basis.UNSCALED)

    @classmethod
    def fit(cls, values: Array, grid: tuple[int, int] | None = None) -> Self:
        """The default. Data inside [0, 1] is used as it is, a grid's grey levels share one scale, and
        other data is scaled per column."""
        if is_within_unit(values):
            return cls.unit(values.shape[1])
        if grid:
            return cls.shared(values)
        scale = cls.per_column(values)
        if scale.from_origin and not _has_mixed_units(values, scale.from_origin.high):
            divisor = cls.between(0, values.max(), values.shape[1], Basis.SHARED_DIVISOR)
            return replace(scale, from_origin=divisor)
        return scale

    @classmethod
    def per_column(cls, values: Array) -> Self:
        values = np.asarray(values, order=fastest_order(values))
        ends = values.min(axis=0), values.max(axis=0)
        return cls._around(*ends, values.shape[1], Basis.COLUMN_RANGES, Basis.COLUMN_DIVISORS)

    @classmethod
    def shared(cls, values: Array) -> Self:
        """One range for all columns, which keeps the data's shape."""
        ends = values.min(), values.max()
        return cls._around(*ends, values.shape[1], Basis.SHARED_RANGE, Basis.SHARED_DIVISOR)

    @classmethod
    def _around(cls, low: Array, high: Array, features: int, basis: Basis, origin_basis: Basis) -> Self:
        # A constant column gets span 1 and lands on 0.5. Past 2^52 half a unit is lost in rounding.
        margin = np.where(low == high, np.maximum(0.5, np.spacing(np.abs(low, dtype=np.float64))), 0)
        scale = replace(cls.between(low - margin, high + margin, features, basis), seen=(low, high))
        if low.min() < 0:
            return scale
        return replace(scale, from_origin=cls.between(0, np.where(high, high, 1), features, origin_basis))

    def refitted(self, values: Array) -> "Scale":
        """The same kind of scale, from other rows. Bounds that do not come from the data stay."""
        fits = {Basis.COLUMN_RANGES: self.per_column, Basis.SHARED_RANGE: self.shared}
        if self.basis not in fits:
            return self
        scale = fits[self.basis](values)
        if not self.from_origin:
            return replace(scale, from_origin=None)
        if self.from_origin.basis is Basis.SHARED_DIVISOR:
            return replace(scale, from_origin=self.shared(values).from_origin)
        return scale

    @cached_property
    def is_unit(self) -> bool:
        return bool((self.low == 0).all() and (self.high == 1).all())

    @cached_property
    def span(self) -> Floats:
        return self.high - self.low

    @property
    def _ends(self) -> tuple[Floats, Floats]:
        return self.seen or (self.low, self.high)

    def guesses_span_for(self, rows: Array) -> Array:
        """For each row, whether it differs from a column that has been constant, and so has no true span."""
        low, high = self._ends
        return np.asarray(((rows != low) & (low == high)).any(axis=1))

    def widened(self, rows: Array) -> "Scale":
        """A scale that also holds these rows, or this one if it already does."""
        low, high = self._ends
        if ((rows >= low) & (rows <= high)).all():
            return self
        return self.per_column(np.vstack([low, high, rows]))

    def rescaling_to(self, other: "Scale") -> Rescaling:
        """The span of a constant column was a guess, so what was learned along it is moved, not stretched."""
        low, high = self._ends
        stretch = np.where(low == high, 1, self.span / other.span)
        return Rescaling(stretch, other.apply(low) - stretch * self.apply(low))

    def apply(self, values: Array) -> Array:
        if self.is_unit:
            return values
        scaled = np.empty(values.shape)
        order = fastest_order(values)
        with np.errstate(over="ignore"):  # a later row may lie that far outside
            np.subtract(values, self.low, out=scaled, order=order)
            return np.divide(scaled, self.span, out=scaled, order=order)


def _has_mixed_units(values: Array, largest: Floats) -> bool:
    sample = values[:: 1 + values.size // _SAMPLED_VALUES]
    sizes = largest[np.count_nonzero(sample, axis=0) >= _RARE * len(sample)]
    return bool(len(sizes) and sizes.max() / _MIXED_UNITS > sizes.min())
