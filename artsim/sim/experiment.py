"""An experiment: data, a model with its parameters, and a schedule. It is what a file saves."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.choosing import NO_CLASS
from artsim.core.errors import InputError
from artsim.core.given import GivenWeights
from artsim.core.kind import ModelKind
from artsim.core.model import AnyModel
from artsim.core.network import Network
from artsim.core.scale import Scale
from artsim.core.supervision import Outputs, SupervisedNetwork
from artsim.models import default_model
from artsim.sim.dataset import Dataset

MOST_EPOCHS = 100_000
MOST_CLASSES = 1_000


class InsertedInput(NamedTuple):
    """An input presented once, before the row that has place `slot` in the order."""

    epoch: int
    slot: int
    values: Array
    name: str = ""
    label: int = NO_CLASS


class VigilanceChange(NamedTuple):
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
    inserted_inputs: tuple[InsertedInput, ...] = ()  # in the order in which they happen, like the next
    vigilance_changes: tuple[VigilanceChange, ...] = ()
    test: Dataset | None = None  # rows that are classified, and never learned
    note: str = ""  # what an example shows; edits drop it, as it may no longer hold
    is_suggested: bool = False  # its vigilance is what the data suggests; edits drop this too
    shuffle_seed: int = 0  # of the latest shuffle, which later edits may have changed

    def __post_init__(self) -> None:
        for data in filter(None, (self.data, self.test)):
            if reason := why_unsuitable(self.model.kind, data):
                raise InputError(reason)
        if self.model.teacher and self.outputs.labels > MOST_CLASSES and not self.outputs.is_continuous:
            raise InputError(f"The data has {self.outputs.labels:,} classes; the limit is {MOST_CLASSES:,}.")
        if self.model.teacher and self.given and self.given.links is not None:
            if self.outputs.is_continuous:
                raise InputError("Weights can be given for classes, but not for a continuous target.")
            if self.given.links.max() >= self.outputs.labels:
                raise InputError("A given category predicts a class that the data does not have.")
        _ = self.models  # raises now if a later vigilance is invalid

    @classmethod
    def of(cls, data: Dataset, kind: ModelKind | None = None, /, **parameters: Any) -> Self:
        kind = kind or default_model(data.is_binary)
        return cls(data, kind.create(data.features, parameters, data.is_binary), np.arange(data.rows))

    def edited(self, **changes: Any) -> Self:
        return replace(self, note="", is_suggested=False, **changes)

    def with_model(self, kind: ModelKind) -> Self:
        """With that kind's default parameters."""
        model = kind.create(self.data.features, {}, self.data.is_binary).with_given_of(self.model)
        return self.edited(model=model, vigilance_changes=())

    def with_parameters(self, changes: dict[str, Any]) -> Self:
        """A parameter that chooses another kind of model brings that kind's defaults."""
        kind = self.model.kind.chosen_by(changes)
        model = self.model if kind is self.model.kind else self.with_model(kind).model
        return self.edited(model=model.changed(kind.without_selector(changes)))

    def with_vigilance(self, rho: float, period: int = 0) -> Self:
        """Period 0 is the start, and each change of vigilance begins another."""
        if not period:
            return self.with_parameters({"rho": rho})
        vigilance_changes = list(self.vigilance_changes)
        vigilance_changes[period - 1] = vigilance_changes[period - 1]._replace(rho=rho)
        return self.edited(vigilance_changes=tuple(vigilance_changes))

    def period_at(self, epoch: int, place: int) -> int:
        return bisect_right(self.vigilance_changes, (epoch, place), key=lambda change: change[:2])

    @cached_property
    def models(self) -> tuple[AnyModel, ...]:
        """One for each period."""
        return self.model, *(self.model.changed({"rho": change.rho}) for change in self.vigilance_changes)

    @property
    def given(self) -> GivenWeights | None:
        """The weights that the run starts from. The model holds them, so another model drops them."""
        return self.model.given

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

    def network(self, period: int = 0, weights: Array | None = None, links: Ints | None = None) -> Network:
        """A new network, with the starting weights unless others are passed."""
        if self.model.teacher:
            return SupervisedNetwork(self.models[period], self.scale, self.outputs, weights, links)
        return Network(self.models[period], self.scale, weights, links)

    @cached_property
    def labels(self) -> Ints:
        """The class of each of the inputs."""
        return np.append(
            self.data.labels, np.array([inserted.label for inserted in self.inserted_inputs], np.int32)
        )

    @cached_property
    def inputs(self) -> Array:
        """The data's rows, and after them the inserted inputs."""
        if not self.inserted_inputs:
            return self.data.values
        return np.vstack([self.data.values, *(inserted.values for inserted in self.inserted_inputs)])

    def input_name(self, source: int) -> str:
        rows = self.data.rows
        return self.data.row_name(source) if source < rows else self.inserted_inputs[source - rows].name

    def input_number(self, source: int) -> int | None:
        """None for an inserted input, which is no row of the data."""
        return self.data.row_number(source) if source < self.data.rows else None

    def input_title(self, source: int) -> str:
        return self.data.row_title(source) if source < self.data.rows else f"extra {self.data.noun}"

    def schedule(self, epoch: int) -> Ints:
        """What an epoch presents, as indices into `inputs`."""
        due = [k for k, inserted in enumerate(self.inserted_inputs) if inserted.epoch == epoch]
        if not due:
            return self.order
        return np.insert(self.order, [self.inserted_inputs[k].slot for k in due], np.add(due, self.data.rows))


def why_unsuitable(kind: ModelKind, data: Dataset) -> str:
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
