"""Experiments kept for undo, in memory that grows with what was edited and not with the data."""

import weakref
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment

_WORTH_PACKING = 1 << 16  # values


@dataclass(frozen=True, eq=False)
class _PackedRows:
    """An array as runs of rows in a pool, which it shares with its earlier states."""

    pool: tuple[Array, ...]
    starts: Ints
    lengths: Ints

    @classmethod
    def of(cls, rows: Array, earlier: Self | None, origins: Ints | None) -> Self:
        """`origins` guesses where each row stood in `earlier`. A wrong guess costs only memory."""
        whole = cls((rows,), np.zeros(1, int), np.array([len(rows)]))
        if earlier is None or origins is None or not earlier.lengths.sum():
            return whole
        pool = np.concatenate(earlier.pool)
        if pool.shape[1:] != rows.shape[1:] or pool.dtype != rows.dtype:
            return whole
        index = earlier.index().take(origins, mode="clip")
        is_new = (pool[index] != rows).any(axis=tuple(range(1, rows.ndim)))
        if is_new.sum() >= len(rows) / 2:
            return whole
        index[is_new] = len(pool) + np.arange(is_new.sum())
        firsts = np.flatnonzero(np.diff(index, prepend=-2) != 1)
        return cls((*earlier.pool, rows[is_new]), index[firsts], np.diff(firsts, append=len(rows)))

    def index(self) -> Ints:
        firsts = np.cumsum(self.lengths) - self.lengths
        return np.asarray(np.repeat(self.starts - firsts, self.lengths) + np.arange(self.lengths.sum()))

    def rows(self) -> Array:
        return np.concatenate(self.pool)[self.index()]


class _PackedData:
    def __init__(self, data: Dataset, earlier: Self | None) -> None:
        self.alive: weakref.ref[Dataset] = weakref.ref(data)
        self._empty = data.subset(np.zeros(0, int))
        arrays = {"values": data.values, "numbers": data.row_numbers}
        if data.classes is not None:
            arrays["classes"] = data.classes
        if data.row_names is not None:
            arrays["names"] = np.array(data.row_names, object)
        known = earlier._arrays if earlier else {}
        origins = np.searchsorted(known["numbers"].rows(), data.row_numbers) if known else None
        self._arrays: dict[str, _PackedRows] = {
            name: _PackedRows.of(rows, known.get(name), origins) for name, rows in arrays.items()
        }

    def data(self) -> Dataset:
        if data := self.alive():
            return data
        arrays = {name: packed.rows() for name, packed in self._arrays.items()}
        numbering = self._empty.numbering
        data = replace(
            self._empty,
            values=arrays["values"],
            classes=arrays.get("classes"),
            row_names=tuple(arrays["names"]) if "names" in arrays else None,
            numbering=numbering and replace(numbering, numbers=arrays["numbers"]),
        )
        self.alive = weakref.ref(data)
        return data


class Snapshot:
    """An experiment kept for undo. As long as the original object exists, that one is returned."""

    def __init__(self, experiment: Experiment) -> None:
        self._alive = weakref.ref(experiment)
        self._unpacked: Experiment | None = experiment
        self._packed: tuple[_PackedData, _PackedRows, dict[str, Any]] | None = None

    def is_of(self, experiment: Experiment) -> bool:
        return self._alive() is experiment

    @property
    def is_worth_packing(self) -> bool:
        return self._unpacked is not None and self._unpacked.data.values.size >= _WORTH_PACKING

    def pack(self, earlier: "Snapshot | None") -> None:
        """Share rows with an earlier snapshot, and release the experiment. Any thread may call it."""
        experiment = self._unpacked
        if experiment is None:
            return
        data, order, _ = earlier._packed if earlier and earlier._packed else (None, None, None)
        if data is None or data.alive() is not experiment.data:
            data = _PackedData(experiment.data, data)
        order = _PackedRows.of(experiment.order, order, np.arange(len(experiment.order)))
        rest = {field.name: getattr(experiment, field.name) for field in fields(experiment)}
        del rest["data"], rest["order"]
        self._packed = data, order, rest
        self._unpacked = None

    def experiment(self) -> Experiment:
        if experiment := self._alive():
            return experiment
        assert self._packed
        data, order, rest = self._packed
        experiment = Experiment(data=data.data(), order=order.rows(), **rest)
        self._alive = weakref.ref(experiment)
        return experiment
