"""The true classes of each category's members."""

from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Ints
from artsim.core.choosing import NO_CLASS


class ClassCount(NamedTuple):
    label: int
    rows: int


class ClassMix:
    """Keeps only the pairs of category and class that occur, as both may number thousands."""

    def __init__(self, winners: Ints, classes: Ints, count: int) -> None:
        """For each row its category and its class. There are `count` categories."""
        width = int(classes.max(initial=0)) + 1
        is_counted = (winners >= 0) & (classes != NO_CLASS)
        keys = winners[is_counted].astype(np.int64) * width + classes[is_counted]
        pairs, counts = np.unique(keys, return_counts=True)
        categories, labels = np.divmod(pairs, width)
        order = np.lexsort((-counts, categories))
        self._labels = np.append(labels[order], NO_CLASS)
        self._counts = np.append(counts[order], 0)
        self._starts = np.searchsorted(categories, np.arange(count + 1))
        firsts = np.where(np.diff(self._starts) > 0, self._starts[:-1], -1)
        self.labelled = np.bincount(categories, counts, count).astype(int)  # members with a class
        self.commonest = self._labels[firsts]  # NO_CLASS where there are none
        self.shares = self._counts[firsts] / np.maximum(self.labelled, 1)  # of the commonest
        self._totals = np.bincount(labels, counts, width).astype(int)

    def of(self, j: int) -> list[ClassCount]:
        """The commonest first."""
        part = slice(self._starts[j], self._starts[j + 1])
        return list(map(ClassCount, self._labels[part].tolist(), self._counts[part].tolist()))

    def of_all(self) -> list[ClassCount]:
        order = np.argsort(-self._totals, kind="stable")[: np.count_nonzero(self._totals)]
        return list(map(ClassCount, order.tolist(), self._totals[order].tolist()))
