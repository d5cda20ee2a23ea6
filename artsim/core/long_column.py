"""A column of a long run's record. Late epochs differ in few places, so only those are kept."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from artsim.core.arrays import Array, Ints

_MOST_DIFFERING = 0.05  # of an epoch; with more, it is kept whole


class _Epoch(NamedTuple):
    base: Array  # an epoch that several share, in the smallest type that holds it
    places: Ints  # where this one differs
    values: Array

    def between(self, start: int, stop: int) -> Array:
        part = self.base[start:stop].astype(self.values.dtype)
        low, high = np.searchsorted(self.places, np.array([start, stop], self.places.dtype))
        part[self.places[low:high] - start] = self.values[low:high]
        return part


class LongColumn(NDArrayOperatorsMixin):
    """Reads like an array. Indexing, `sum` and `nonzero` never build the whole of it; arithmetic does."""

    def __init__(self, epochs: list[_Epoch]) -> None:
        self._epochs = epochs
        self._starts = np.cumsum([0, *(len(epoch.base) for epoch in epochs)])
        self.dtype = epochs[0].values.dtype

    @classmethod
    def of(cls, epoch: Array, earlier: object = None) -> Self:
        if isinstance(earlier, cls) and len(base := earlier._epochs[-1].base) == len(epoch):
            places = np.flatnonzero(epoch != base).astype(np.int32)
            if len(places) <= _MOST_DIFFERING * len(epoch):
                return cls([_Epoch(base, places, epoch[places])])
        smallest = np.min_scalar_type(min(int(epoch.min(initial=0)), -1 - int(epoch.max(initial=0))))
        return cls([_Epoch(epoch.astype(smallest), np.zeros(0, np.int32), epoch[:0].copy())])

    @classmethod
    def joined(cls, columns: Iterable[Any]) -> Self:
        parts = (column if isinstance(column, cls) else cls.of(column) for column in columns)
        return cls([epoch for part in parts for epoch in part._epochs])

    def __len__(self) -> int:
        return int(self._starts[-1])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.asarray(self[:], dtype)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, np.ndarray):
            return self._at(index)
        span = range(len(self))[index]
        if isinstance(span, int):
            return self._between(span, span + 1)[0]
        assert span.step == 1
        return self._between(span.start, span.stop)

    def sum(self) -> int:
        return sum(int(epoch.between(0, len(epoch.base)).sum()) for epoch in self._epochs)

    def nonzero(self) -> tuple[Ints]:
        found = (
            start + np.flatnonzero(epoch.between(0, len(epoch.base)))
            for start, epoch in zip(self._starts, self._epochs, strict=False)
        )
        return (np.concatenate(list(found)),)

    def _between(self, start: int, stop: int) -> Array:
        parts = [
            epoch.between(max(start - first, 0), min(stop - first, len(epoch.base)))
            for first, epoch in zip(self._starts.tolist(), self._epochs, strict=False)
            if first < stop and start < first + len(epoch.base)
        ]
        return np.concatenate([np.zeros(0, self.dtype), *parts])

    def _at(self, indices: Ints) -> Array:
        values = np.empty(len(indices), self.dtype)
        epochs = np.searchsorted(self._starts, indices, side="right")
        for epoch in np.unique(epochs):
            wanted = indices[epochs == epoch]
            low = int(wanted.min())
            values[epochs == epoch] = self._between(low, int(wanted.max()) + 1)[wanted - low]
        return values
