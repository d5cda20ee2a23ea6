"""A model's weights, and the driver that feeds rows to the loop."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import CONFLICT, NO_CLASS, NO_WINNER, OUT_OF_RANGE, UNLABELLED, Rules, passes
from artsim.core.engine import allocate, compile_for, count_work, is_compiled, loop_for
from artsim.core.long_column import LongColumn
from artsim.core.model import AnyModel
from artsim.core.progress import Progress, silent
from artsim.core.scale import Scale
from artsim.core.search import Search
from artsim.core.sketch import NO_SKETCH, Sketch

# Work is counted in reads of a weight. One call of the loop does at most a few hundredths of a second
# of it, so that a run can be cancelled.
_INTERPRETED_CALL_WORK = 20_000
_COMPILED_CALL_WORK = 100_000_000
_FEWEST_FILTERED = 32  # rows, and when interpreted categories too; fewer do not repay sketching the weights
_BLOCK_VALUES = 1 << 15  # rows are coded a block at a time, which stays in the processor's cache
_SPARE_COLUMNS = 16
_GROWTH_VALUES = 2048  # W grows by at least so many

_NO_TARGETS = np.zeros(0, np.int32)
NO_CLOSEST = np.zeros(0)


class Record(NamedTuple):
    """What happened at each presentation."""

    winners: Ints  # a category, or a negative code from `choosing`
    resets: Ints
    events: Ints  # UNCHANGED, DRIFTED, LEARNED or CREATED
    artb_events: Ints  # the same for ARTb, if the model has one

    @classmethod
    def empty(cls, length: int) -> Self:
        winners, resets = np.zeros((2, length), np.int32)
        events, artb_events = np.zeros((2, length), np.uint8)
        return cls(winners, resets, events, artb_events)

    @classmethod
    def joined(cls, records: list[Self]) -> Self:
        if len(records) == 1:
            return records[0]
        if any(isinstance(record.winners, LongColumn) for record in records):
            return cls._make(map(LongColumn.joined, zip(*records, strict=True)))
        return cls(*map(np.concatenate, zip(cls.empty(0), *records, strict=True)))

    def packed(self, earlier: Self) -> Self:
        """This epoch in little memory, if it is much like an earlier one that is packed too."""
        columns: Iterator[Any] = map(LongColumn.of, self, earlier)
        return type(self)(*columns)


class Matches(NamedTuple):
    """For each row, a category and the row's match with it."""

    categories: Ints  # negative if there is no category yet, or the row is skipped; the match is then 0
    values: Floats  # from 0 to 1

    @classmethod
    def asked(cls, length: int, categories: Ints | None = None) -> Self:
        """For the loop to fill in. A row without a category gets the one that it matches best."""
        wanted = np.full(length, NO_WINNER) if categories is None else np.maximum(categories, NO_WINNER)
        return cls(wanted.astype(np.int32), np.full(length, -np.inf))


NO_MATCHES = Matches.asked(0)


@dataclass(frozen=True, eq=False)
class Coded:
    """Rows that are already scaled, coded and ordered, to be trained on many times."""

    inputs: Array
    marks: Ints

    def __len__(self) -> int:
        return len(self.inputs)


class Network:
    """Takes rows in the data's own units. An `order` picks and orders rows; `labels` go with the rows."""

    counts_resets = True  # False makes training faster, and the record's resets unreliable

    def __init__(
        self, model: AnyModel, scale: Scale, weights: Array | None = None, links: Ints | None = None
    ) -> None:
        """By default it has the model's starting weights.

        `links` may be longer than the weights, for categories that `relearn` will make.
        """
        self.model = model
        self.scale = scale
        self._work = 0
        self._sketch = NO_SKETCH
        if weights is None:
            weights = model.start
            links = self._given_links if links is None else links
        self.count = int(weights.shape[1])
        self._W, self._space = allocate(model, weights, self.count + _SPARE_COLUMNS)
        links = np.arange(self.count) if links is None else links
        self._make_room(len(links) + 1)
        self._space.links[: len(links)] = links

    @property
    def weights(self) -> Array:
        """A view of the committed columns, which further training changes."""
        return self._W[: self.model.state_rows, : self.count]

    @property
    def links(self) -> Ints:
        """Each category's node of the map field, or without a teacher its cluster."""
        is_linked = self.model.teacher or self.model.joins
        return self._space.links[: self.count] if is_linked else np.arange(self.count)

    @property
    def clusters(self) -> Ints:
        """Each category's cluster, from 0. Unless the model joins categories, each is its own."""
        return self.links if self.model.joins else np.arange(self.count)

    def cluster_labels(self, labels: Ints) -> Ints:
        """The cluster of each of these categories. Negative labels stay as they are."""
        if not self.model.joins:
            return labels
        return np.where(labels >= 0, np.append(self.clusters, 0)[np.maximum(labels, 0)], labels)

    @property
    def lowest_match(self) -> float:
        """The smallest match that has passed. A higher vigilance that it passes gives the same run."""
        return float(self.model.as_match(self._space.lowest)[0])

    def code(self, rows: Array) -> Coded:
        """`train` takes the result in place of the rows, at any vigilance."""
        return Coded(*self.model.encode(self.scale.apply(rows)))

    def train(
        self,
        rows: Array | Coded,
        order: Ints | None = None,
        progress: Progress | None = silent,
        labels: Ints | None = None,
        closest: Floats = NO_CLOSEST,
        matches: Matches = NO_MATCHES,
    ) -> Record:
        """Present each row once.

        A non-empty `closest` gets each search's match nearest to vigilance, and `matches` the best one.
        """
        return self._present(rows, order, self.model.rules(), progress, closest=closest, matches=matches)

    def classify(self, rows: Array, progress: Progress | None = silent) -> Ints:
        """Each row's category, learning nothing."""
        return self._present(rows, None, self.model.prediction_rules(), progress).winners

    def matches(
        self, rows: Array, categories: Ints | None = None, progress: Progress | None = silent
    ) -> Matches:
        """Each row's match with its entry of `categories`. Without one, or with a negative one, its best."""
        assert categories is None or categories.max(initial=-1) < self.count
        matches = Matches.asked(len(rows), categories)
        rules = self.model.prediction_rules()._replace(rho=np.inf)  # nothing passes, so nothing is chosen
        self._present(rows, None, rules, progress, matches=matches)
        return matches

    def explain(self, row: Array, may_commit: bool = True, label: int = NO_CLASS) -> Search:
        """The search that `train` would make for a row, or without `may_commit` that of `classify`."""
        rules = self.model.rules()._replace(learning=False) if may_commit else self.model.prediction_rules()
        return self._explain(row, rules, _NO_TARGETS)

    def relearn(self, rows: Array, order: Ints | None, winners: Ints) -> None:
        """Repeat training whose winners are known. Without the search it is `count` times quicker."""
        self._make_room(max(self.count, int(winners.max(initial=0)) + 1) + 1)
        for start, inputs, _ in self._coded(rows, order):
            known = np.ascontiguousarray(winners[start : start + len(inputs)], np.int32)
            loop = loop_for(self.model)
            self.count = loop.relearn(inputs, self._W, self.count, self.model.constants, known)

    def forget(self) -> None:
        """Go back to the starting weights. For many short runs, this is faster than making a new network."""
        self._W[:, : self.count] = 0
        self.count = 0
        self._make_room(self.model.given_count + 1)
        self.count = self.model.given_count
        self.weights[:] = self.model.start
        self._space.links[: self.count] = self._given_links
        self._space.lowest[0] = np.inf

    @property
    def _given_links(self) -> Ints:
        given = self.model.given
        return np.arange(self.model.given_count) if given is None or given.links is None else given.links

    def _explain(self, row: Array, rules: Rules, targets: Ints) -> Search:
        winner = int(self._present(row[None], None, rules, None).winners[0])
        is_skipped = winner < CONFLICT or NO_CLASS in targets
        nodes = 0 if is_skipped else self.count + (self.count < rules.capacity)
        T = self._space.T[:nodes].copy()
        levels = self._space.M[:nodes].copy()
        levels[self.count :] = rules.perfect  # without the margin that takes it through a strict test
        if len(targets):  # search again with the teacher, whose match tracking overwrites the matches
            winner = int(self._present(row[None], None, rules, None, targets).winners[0])
        final_levels = self._space.M[:nodes].copy()
        tried = self._space.tried
        tried = tried[: np.argmax(tried < 0) if nodes else 0].copy()
        has_own_order = bool(self.model.kernels.decide and rules.capacity)
        joined = winner if 0 <= winner < self.count and not passes(levels[winner], rules.rho_learn) else None
        if joined is not None and nodes > self.count:
            winner = self.count
        found = winner, T, levels, final_levels, tried
        return Search(rules, self.count, *found, has_own_order, self.model.as_match, joined)

    def _present(
        self,
        rows: Array | Coded,
        order: Ints | None,
        rules: Rules,
        progress: Progress | None,
        targets: Ints = _NO_TARGETS,
        closest: Floats = NO_CLOSEST,
        matches: Matches = NO_MATCHES,
    ) -> Record:
        """Run the loop on the rows. `progress=None` means that the caller cannot wait for compiling."""
        record = Record.empty(len(rows if order is None else order))
        counts_resets = self.counts_resets and rules.learning
        needs_all = counts_resets or len(closest) or len(matches.values)
        may_filter = not needs_all and len(record.winners) >= _FEWEST_FILTERED
        rules = rules._replace(counts_resets=counts_resets)
        self._sketch.erase()  # the weights may have changed since they were sketched
        has_unlabelled = len(targets) and targets.min() < 0
        for start, inputs, marks in self._coded(rows, order):
            done = start
            end = start + len(inputs)
            if rules.rho == -np.inf and not rules.capacity:  # a forced prediction answers every row
                marks[marks == OUT_OF_RANGE] = NO_WINNER
            record.winners[start:end] = marks
            if has_unlabelled:
                record.winners[start:end][targets[start:end] < 0] = UNLABELLED
            while done < end:
                self._make_room(self.count + 1)
                work = self.model.work(self.count)
                rows_ahead = len(record.winners) - done if progress else 0
                stop = min(end, done + self._rows_per_call(work, rows_ahead))
                if may_filter and (is_compiled(self.model) or self.count >= _FEWEST_FILTERED):
                    rules = rules._replace(winner_only=True)
                    self._make_room_in_sketch()
                presented, self.count = loop_for(self.model).search(
                    *(inputs[done - start : stop - start], targets[done:stop]),
                    *(self._W, self.count, self.model.constants, rules, self._space),
                    *(column[done:stop] for column in (*record[:3], closest, *matches)),
                    self._sketch,
                )
                done += presented
                if progress:
                    self._work += work * presented
                    count_work(self.model, work * presented)
                    progress(done / len(record.winners))
        if len(matches.values):
            np.clip(self.model.as_match(matches.values), 0, 1, out=matches.values)
            np.copyto(matches.categories, record.winners, where=record.winners < CONFLICT)
        return record

    def _rows_per_call(self, work: int, rows_ahead: int) -> int:
        """How many rows one call of the loop may take. Compiles the loop if `rows_ahead` are worth it."""
        if rows_ahead:
            compile_for(self.model, self._work + work * rows_ahead)
        return 1 + (_COMPILED_CALL_WORK if is_compiled(self.model) else _INTERPRETED_CALL_WORK) // work

    def _coded(self, rows: Array | Coded, order: Ints | None) -> Iterator[tuple[int, Array, Ints]]:
        if isinstance(rows, Coded):
            yield 0, rows.inputs, rows.marks
            return
        step = max(128, _BLOCK_VALUES // min(self.model.features, self.model.state_rows))
        for start in range(0, len(rows if order is None else order), step):
            block = rows[start : start + step] if order is None else rows.take(order[start : start + step], 0)
            yield start, *self.model.encode(self.scale.apply(block))

    def _make_room(self, columns: int) -> None:
        if columns <= self._W.shape[1]:
            return
        spare = max(columns // 2, _GROWTH_VALUES // len(self._W))
        W, space = allocate(self.model, self.weights, columns + spare)
        space.links[: len(self._space.links)] = self._space.links
        space.lowest[:] = self._space.lowest
        self._W = W
        self._space = space

    def _make_room_in_sketch(self) -> None:
        sketcher = self.model.kernels.sketcher
        if sketcher and len(self._sketch.sizes) < self._W.shape[1]:
            self._sketch = Sketch.blank(self._W, sketcher.size)
