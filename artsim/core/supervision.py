"""A network with a teacher: the map field, ARTb where the model has one, and answers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import NO_CLASS
from artsim.core.engine import count_work, loop_for
from artsim.core.errors import InputError
from artsim.core.model import AnyModel
from artsim.core.network import NO_CLOSEST, NO_MATCHES, Coded, Matches, Network, Record
from artsim.core.progress import Progress, part_of, silent
from artsim.core.scale import Scale
from artsim.core.search import Search

_EARLY_PRESENTATIONS = 32  # per class; by then ARTb has usually met every class


@dataclass(frozen=True, eq=False)
class Outputs:
    """What labels stand for. A label is an index: of a class, or of a value of a continuous target."""

    labels: int
    values: Floats | None = None
    scale: Scale | None = None  # of the values

    @property
    def is_continuous(self) -> bool:
        return self.values is not None

    @cached_property
    def table(self) -> Array:
        """Each label as ARTb's input."""
        return np.eye(max(self.labels, 1), dtype=np.uint8) if self.values is None else self.values[:, None]


class SupervisedNetwork(Network):
    """Each new category is linked to a class, or to a category of ARTb. The link never changes."""

    def __init__(
        self,
        model: AnyModel,
        scale: Scale,
        outputs: Outputs,
        weights: Array | None = None,
        links: Ints | None = None,
        artb_weights: Array | None = None,
    ) -> None:
        super().__init__(model, scale, weights, links)
        self.outputs = outputs
        self.artb: Network | None = None
        if model.teacher and model.teacher.artb:
            width = outputs.table.shape[1]
            artb = model.teacher.artb(model.parameters, width, outputs.is_continuous)
            self.artb = Network(artb, outputs.scale or Scale.unit(width), artb_weights)
            self.artb.counts_resets = False
            if artb_weights is None:
                self._teach_given(self.artb, relinks=weights is None and links is None)

    def _teach_given(self, artb: Network, relinks: bool) -> None:
        """ARTb starts with the classes of the given categories, which are then linked to its nodes."""
        if self.model.given_count:
            nodes = artb.train(self.outputs.table, self._given_links, None).winners
            if relinks:
                self.links[:] = nodes

    def train(
        self,
        rows: Array | Coded,
        order: Ints | None = None,
        progress: Progress | None = silent,
        labels: Ints | None = None,
        closest: Floats = NO_CLOSEST,
        matches: Matches = NO_MATCHES,
    ) -> Record:
        """ARTb does not depend on ARTa, so it learns all the targets first."""
        assert labels is not None
        targets = np.array(labels if order is None else labels[order], np.int32)
        labelled = targets != NO_CLASS
        artb_record = None
        if self.artb:
            artb_record = self._train_artb(self.artb, targets[labelled], progress and part_of(progress, 0, 0))
            targets[labelled] = artb_record.winners
        record = self._present(rows, order, self.model.rules(), progress, targets, closest, matches)
        if artb_record:
            record.artb_events[labelled] = artb_record.events
        return record

    def forget(self) -> None:
        super().forget()
        if self.artb:
            self.artb.forget()
            self._teach_given(self.artb, relinks=True)

    def _train_artb(self, artb: Network, labels: Ints, progress: Progress | None) -> Record:
        """Train ARTb. With few classes it soon stops changing, and its winners can then be looked up."""
        table = self.outputs.table
        early = _EARLY_PRESENTATIONS * len(table)
        if len(labels) < 10 * early:
            return artb.train(table, labels, progress)
        first_part = artb.train(table, labels[:early], progress)
        trial = Network(artb.model, artb.scale, artb.weights).train(table, None, progress)
        if trial.events.any():
            return Record.joined([first_part, artb.train(table, labels[early:], progress)])
        return Record.joined([first_part, Record(*(column.take(labels[early:]) for column in trial))])

    def target(self, label: int) -> int:
        """The node of the map field that the teacher turns on."""
        return self.artb.explain(self.outputs.table[label]).winner if self.artb else label

    def explain(self, row: Array, may_commit: bool = True, label: int = NO_CLASS) -> Search:
        if not may_commit:
            return super().explain(row, may_commit=False)
        target = NO_CLASS if label == NO_CLASS else self.target(label)
        return self._explain(row, self.model.rules()._replace(learning=False), np.array([target], np.int32))

    def with_classes(self, labels: int, renumbered: Ints) -> "SupervisedNetwork":
        """The same network among more classes, where class k has become `renumbered[k]`."""
        links = self.links if self.artb else renumbered[self.links]
        wider = SupervisedNetwork(self.model, self.scale, Outputs(labels), self.weights, links)
        if self.artb and wider.artb:
            # A node has learned the classes whose complement it has lost.
            complements = self.artb.model.top_down(self.artb.weights)[:, self.outputs.labels :]
            nodes, classes = np.nonzero(complements == 0)
            wider.artb.forget()
            wider.artb.relearn(wider.outputs.table, renumbered[classes], nodes)
        return wider

    def node_classes(self) -> Ints:
        """The class of each node of the map field. An ARTb category that has merged classes has none."""
        if not self.artb:
            return np.arange(self.outputs.labels)
        templates = self.artb.model.top_down(self.artb.weights)[:, : self.artb.model.features]
        return np.where(templates.any(axis=1), templates.argmax(axis=1), NO_CLASS)

    def node_intervals(self) -> Floats:
        """For a continuous target: each node's lowest and highest value, in the target's own units."""
        assert self.artb
        v = self.artb.model.top_down(self.artb.weights)
        scale = self.artb.scale
        return np.asarray(scale.low + scale.span * np.column_stack([v[:, 0], 1 - v[:, 1]]))

    def answers(self) -> Array:
        """What each category predicts: a class, or the middle of an interval."""
        by_node = self.node_intervals().mean(axis=1) if self.outputs.is_continuous else self.node_classes()
        return np.asarray(by_node[self.links])

    def prepare_for(self, rows: int) -> None:
        """Compile the loop if this many rows are worth it, even though they will come in small batches."""
        self._rows_per_call(self.model.work(self.count), rows)

    def predict(self, rows: Array, progress: Progress | None = silent) -> Array:
        """A class or NO_CLASS for each row; for a continuous target, a value or NaN."""
        if self.model.sums_classes:
            scores = self.scores(rows, progress)
            return np.where(scores.any(axis=1), scores.argmax(axis=1), NO_CLASS)
        winners = self._present(rows, None, self.model.prediction_rules(), progress).winners
        unknown = np.nan if self.outputs.is_continuous else NO_CLASS
        return np.asarray(np.append(self.answers(), unknown)[np.maximum(winners, -1)])

    def scores(self, rows: Array, progress: Progress | None = silent) -> Floats:
        """Each row's share for each class. They are all 0 for "don't know"."""
        scores = np.zeros((len(rows), max(self.outputs.labels, 1)))
        if not self.model.sums_classes:
            classes = self.predict(rows, progress)
            scores[classes != NO_CLASS, classes[classes != NO_CLASS]] = 1
            return scores
        rho = self.model.prediction_rules().rho
        work = self.model.work(self.count)
        count_work(self.model, work * len(rows))
        for start, inputs, _ in self._coded(rows, None):
            step = self._rows_per_call(work, len(rows) - start if progress else 0)
            for done in range(0, len(inputs), step):
                part = inputs[done : done + step]
                state = self._W, self.count, self.model.constants, rho, self._space
                loop_for(self.model).sum_evidence(part, *state, scores[start + done :])
                (progress or silent)((start + done + len(part)) / len(rows))
        return np.asarray(scores / np.maximum(scores.sum(axis=1, keepdims=True), 1))


def supervised(network: Network) -> SupervisedNetwork:
    """The network of a model that has a teacher, typed as such."""
    if not isinstance(network, SupervisedNetwork):
        raise InputError(f"{network.model.title} learns without a teacher, so it has no answers to score.")
    return network
