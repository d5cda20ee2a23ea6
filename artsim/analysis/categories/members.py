"""The inputs that last joined each category."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from artsim.core.arrays import Array, Floats, Ints

_FEW_CATEGORIES = np.iinfo(np.int16).max  # numpy sorts 16-bit numbers in linear time


@dataclass(frozen=True, eq=False)
class Members:
    labels: Ints  # for each input, its category, or a negative code
    count: int  # of categories

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(np.maximum(self.labels, -1) + 1, minlength=self.count + 1)[1:]

    @cached_property
    def total(self) -> int:
        return int(self.sizes.sum())

    @cached_property
    def _by_category(self) -> Ints:
        keys = self.labels.astype(np.int16) if self.count <= _FEW_CATEGORIES else self.labels
        return np.argsort(keys, kind="stable")[len(keys) - self.total :]

    @cached_property
    def _starts(self) -> Ints:
        return np.append(0, self.sizes.cumsum())

    def of(self, j: int) -> Ints:
        """Ascending indices of inputs."""
        return self._by_category[self._starts[j] : self._starts[j + 1]]

    def ends(self, values: Array) -> tuple[Floats, Floats]:
        """Each category's lowest and highest value of each feature. NaN where it has no members."""
        low, high = np.full((2, self.count, values.shape[1]), np.nan)
        grouped = values.take(self._by_category, axis=0)
        filled = self.sizes > 0
        if filled.any():
            low[filled] = np.minimum.reduceat(grouped, self._starts[:-1][filled])
            high[filled] = np.maximum.reduceat(grouped, self._starts[:-1][filled])
        return low, high

    def medians(self, values: Array) -> Floats:
        medians = np.full((self.count, values.shape[1]), np.nan)
        for categories, rows in self._of_equal_size():
            medians[categories] = np.median(values[rows], axis=1)
        return medians

    def _of_equal_size(self) -> Iterator[tuple[Ints, Ints]]:
        """Categories of one size, and a row of members for each. Thousands have few sizes among them."""
        for size in np.unique(self.sizes[self.sizes > 0]).tolist():
            categories = np.flatnonzero(self.sizes == size)
            yield categories, self._by_category[self._starts[categories, None] + np.arange(size)]
