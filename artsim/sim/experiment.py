"""An experiment: data, a model with its parameters, and a schedule. It is what a file saves."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.choosing import NO_CLASS
from artsim.core.errors import InputError
from artsim.core.kind import ModelKind
from artsim.core.model import AnyModel
from artsim.core.network import Network
from artsim.core.scale import Scale
from artsim.core.supervision import Outputs, SupervisedNetwork
from artsim.models import default_model
from artsim.sim.dataset import Dataset

MOST_EPOCHS = 100_000
MOST_CLASSES = 1_000


class Extra(NamedTuple):
    """An input presented once, before the row that has place `slot` in the order."""

    epoch: int
    slot: int
    values: Array
    name: str = ""
    label: int = NO_CLASS


class Turn(NamedTuple):
    """Another vigilance from one presentation on. What was learned before it is kept."""

    epoch: int
    place: int
    rho: float


@dataclass(frozen=True, eq=False)
class Experiment:
    """An immutable value: every edit makes a new one."""

    data: Dataset
    model: AnyModel
    order: Ints  # the rows as each epoch presents them
    epochs: int | None = None  # None: until stable
    extras: tuple[Extra, ...] = ()  # in the order in which they happen, like `turns`
    turns: tuple[Turn, ...] = ()
    test: Dataset | None = None  # rows that are classified, and never learned
    note: str = ""  # what an example shows; edits drop it, as it may no longer hold

    def __post_init__(self) -> None:
        for data in filter(None, (self.data, self.test)):
            if reason := refusal(self.model.kind, data):
                raise InputError(reason)
        if self.model.teacher and self.outputs.labels > MOST_CLASSES and not self.outputs.is_continuous:
            raise InputError(f"The data has {self.outputs.labels:,} classes; the limit is {MOST_CLASSES:,}.")
        _ = self.models  # raises now if a turn's vigilance is invalid

    @classmethod
    def of(cls, data: Dataset, kind: ModelKind | None = None, /, **parameters: Any) -> Self:
        kind = kind or default_model(data.is_binary)
        return cls(data, kind.create(data.features, parameters, data.is_binary), np.arange(data.rows))

    def edited(self, **changes: Any) -> Self:
        return replace(self, note="", **changes)

    def with_model(self, kind: ModelKind) -> Self:
        return self.edited(model=kind.create(self.data.features, {}, self.data.is_binary), turns=())

    def with_parameters(self, changes: dict[str, Any]) -> Self:
        """A parameter that chooses another kind of model brings that kind's defaults."""
        kind = self.model.kind.chosen_by(changes)
        model = self.model if kind is self.model.kind else self.with_model(kind).model
        return self.edited(model=model.changed(kind.settable(changes)))

    def with_vigilance(self, rho: float, stage: int = 0) -> Self:
        """Stage 0 is the start, and each turn begins another."""
        if not stage:
            return self.with_parameters({"rho": rho})
        turns = list(self.turns)
        turns[stage - 1] = turns[stage - 1]._replace(rho=rho)
        return self.edited(turns=tuple(turns))

    def stage_at(self, epoch: int, place: int) -> int:
        return bisect_right(self.turns, (epoch, place), key=lambda turn: turn[:2])

    @cached_property
    def models(self) -> tuple[AnyModel, ...]:
        """One for each stage."""
        return self.model, *(self.model.changed({"rho": turn.rho}) for turn in self.turns)

    @property
    def scale(self) -> Scale:
        """The scale that the network applies to the rows."""
        return self.model.scale_in_use(self.data.scale)

    @cached_property
    def outputs(self) -> Outputs:
        labels = len(self.data.class_names or ())
        values = self.data.class_values
        if not self.model.parameters.is_continuous(values) or values is None:
            return Outputs(labels)
        return Outputs(labels, values, Scale.fit(values[:, None]))

    def network(self, stage: int = 0, weights: Array | None = None, links: Ints | None = None) -> Network:
        """A new network, with blank weights unless some are given."""
        if self.model.teacher:
            return SupervisedNetwork(self.models[stage], self.scale, self.outputs, weights, links)
        return Network(self.models[stage], self.scale, weights)

    @cached_property
    def labels(self) -> Ints:
        """The class of each of the inputs."""
        return np.append(self.data.labels, np.array([extra.label for extra in self.extras], np.int32))

    @cached_property
    def inputs(self) -> Array:
        """The data's rows, and after them the extras."""
        if not self.extras:
            return self.data.values
        return np.vstack([self.data.values, *(extra.values for extra in self.extras)])

    def input_name(self, source: int) -> str:
        rows = self.data.rows
        return self.data.row_name(source) if source < rows else self.extras[source - rows].name

    def input_number(self, source: int) -> int | None:
        """None for an extra, which is no row of the data."""
        return self.data.row_number(source) if source < self.data.rows else None

    def input_title(self, source: int) -> str:
        return self.data.row_title(source) if source < self.data.rows else f"extra {self.data.noun}"

    def schedule(self, epoch: int) -> Ints:
        """What an epoch presents, as indices into `inputs`."""
        due = [k for k, extra in enumerate(self.extras) if extra.epoch == epoch]
        if not due:
            return self.order
        return np.insert(self.order, [self.extras[k].slot for k in due], np.add(due, self.data.rows))


def refusal(kind: ModelKind, data: Dataset) -> str:
    """Why a model cannot take the data, or "" if it can."""
    if not kind.needs_bits:
        return ""
    if data.is_binary:
        return "" if data.scale.is_unit else f"{kind.title} takes its bits as they are, so it has no bounds."
    others = data.values[(data.values != 0) & (data.values != 1)]
    found = f"holds other values, such as {others[0]:g}" if len(others) else "consists of points"
    return (
        f"{kind.title} takes only 0 and 1, and this data {found}. {default_model(False).title} can take it."
    )
