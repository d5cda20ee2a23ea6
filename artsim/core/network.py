"""A model's weights, and the driver that feeds rows to the search loop."""

import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.kernel import Kernels
from artsim.core.loop import NO_WINNER, Loop, Rules, specialise
from artsim.core.model import AnyModel
from artsim.core.scale import Scale
from artsim.core.search import Search

# Work is counted in visits to a weight. A call of the loop does a few hundredths of a second of it
# at most, so that a run can be cancelled. Compiling costs as much as seconds of interpreting.
_INTERPRETED_CALL, _COMPILED_CALL = 20_000, 100_000_000
_WORTH_COMPILING = 600_000
_BLOCK_VALUES = 1 << 16  # rows are coded a block at a time, which stays in the processor's cache

_compiled: dict[Kernels, Loop] = {}
_compiling = threading.Lock()

Progress = Callable[[int], None]  # told how many rows are done; it may raise to cancel


def unwatched(_rows: int) -> None:
    pass


class Record(NamedTuple):
    """Per presentation: the winner (or why there is none), the number of resets, and the event."""

    winners: Ints
    resets: Ints
    events: Ints

    @classmethod
    def empty(cls, length: int) -> Self:
        return cls(np.zeros(length, np.int32), np.zeros(length, np.int32), np.zeros(length, np.uint8))


class Network:
    """Takes rows in the data's own units."""

    def __init__(self, model: AnyModel, scale: Scale, weights: Array | None = None) -> None:
        self.model = model
        self.scale = scale
        self._work = 0
        self._W = np.zeros((model.state_rows, 0), model.state_type) if weights is None else weights
        self.count = int(self._W.shape[1])
        self._make_room(self.count + 1)

    @property
    def weights(self) -> Array:
        """A view of the committed columns, which further training changes."""
        return self._W[:, : self.count]

    def train(self, rows: Array, order: Ints | None = None, progress: Progress = unwatched) -> Record:
        return self._present(rows, order, self._rules(learning=True, may_commit=True), progress)

    def classify(self, rows: Array, progress: Progress = unwatched) -> Ints:
        """Each row's category, learning nothing."""
        return self._present(rows, None, self._rules(learning=False, may_commit=False), progress).winners

    def explain(self, row: Array, may_commit: bool = True) -> Search:
        """The search that `train`, or else `classify`, would make for a row."""
        rules = self._rules(learning=False, may_commit=may_commit)
        winner = int(self._present(row[None], None, rules, None).winners[0])
        nodes = 0 if winner < NO_WINNER else self.count + (self.count < rules.capacity)
        return Search(rules, self.count, self._T[:nodes].copy(), self._M[:nodes].copy(), winner)

    def relearn(self, rows: Array, order: Ints | None, winners: Ints) -> None:
        """Repeat training whose winners are known. Without the search it is `count` times quicker."""
        self._make_room(max(self.count, int(winners.max(initial=0)) + 1) + 1)
        for start, inputs, _ in self._coded(rows, order):
            known = np.ascontiguousarray(winners[start : start + len(inputs)], np.int32)
            self.count = self._loop.relearn(inputs, self._W, self.count, self.model.constants, known)

    def _rules(self, learning: bool, may_commit: bool) -> Rules:
        given = self.model.parameters
        capacity = given.capacity if may_commit else 0
        return Rules(given.rho, given.uncommitted == "compete", capacity, self.model.drift, learning)

    def _present(self, rows: Array, order: Ints | None, rules: Rules, progress: Progress | None) -> Record:
        """A caller without `progress` cannot wait, so nothing is compiled for it."""
        record = Record.empty(len(rows if order is None else order))
        for start, inputs, marks in self._coded(rows, order):
            done, end = start, start + len(inputs)
            record.winners[start:end] = marks
            while done < end:
                self._make_room(self.count + 1)
                work = (self.model.state_rows + 8) * (self.count + 2)  # 8: choosing, in visits' worth
                if progress and self._work + work * (len(record.winners) - done) > _WORTH_COMPILING:
                    compile_now(self.model)
                budget = _COMPILED_CALL if is_compiled(self.model) else _INTERPRETED_CALL
                stop = min(end, done + 1 + budget // work)
                presented, self.count = self._loop.search(
                    inputs[done - start : stop - start],
                    *(self._W, self.count, self.model.constants, rules, self._T, self._M),
                    *(column[done:stop] for column in record),
                )
                done += presented
                if progress:
                    self._work += work * presented
                    progress(done)
        return record

    def _coded(self, rows: Array, order: Ints | None) -> Iterator[tuple[int, Array, Ints]]:
        step = max(256, _BLOCK_VALUES // self.model.features)
        for start in range(0, len(rows if order is None else order), step):
            block = rows[start : start + step] if order is None else rows.take(order[start : start + step], 0)
            yield start, *self.model.encode(self.scale.apply(block))

    def _make_room(self, columns: int) -> None:
        if columns <= self._W.shape[1]:
            return
        # An odd number of cache lines a row: at a power of two, rows would evict each other.
        width = (columns + columns // 2) // 16 * 16 + 24
        W = np.zeros((self.model.state_rows, width), self.model.state_type)
        W[:, : self.count] = self.weights
        self._W, self._T, self._M = W, np.zeros(width), np.zeros(width)

    @property
    def _loop(self) -> Loop:
        """Both loops give the same bits, so a run may change over at any point."""
        return _compiled.get(self.model.kernels) or specialise(self.model.kernels)


def is_compiled(model: AnyModel) -> bool:
    return model.kernels in _compiled


def compile_now(model: AnyModel) -> None:
    """Compile a model's loop, or read it from the cache. Every later run in this process uses it."""
    with _compiling:
        if is_compiled(model):
            return
        from artsim.core.compiler import compile_loop

        loop = compile_loop(model.kernels)
        # Calls with no rows compile it here, and not in a later caller that cannot wait.
        idle = Network(model, Scale.unit(model.features))
        inputs, _ = model.encode(np.zeros((0, model.features)))
        state, record = (inputs, idle._W, 0, model.constants), Record.empty(0)
        loop.search(*state, idle._rules(True, True), idle._T, idle._M, *record)
        loop.relearn(*state, record.winners)
        _compiled[model.kernels] = loop
