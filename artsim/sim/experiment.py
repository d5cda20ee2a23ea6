"""The one document: data, a model with its parameters, and a schedule."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.errors import InputError
from artsim.core.model import AnyModel
from artsim.models import default_model
from artsim.sim.dataset import Dataset


class Extra(NamedTuple):
    """An input presented once, before the row that has place `slot` in the order."""

    epoch: int
    slot: int
    values: Array
    name: str = ""


@dataclass(frozen=True, eq=False)
class Experiment:
    """An immutable value: every edit makes a new one."""

    data: Dataset
    model: AnyModel
    order: Ints  # the rows as each epoch presents them
    epochs: int | None = None  # None: until stable
    extras: tuple[Extra, ...] = ()  # in the order of their presentation
    note: str = ""  # what an example shows; edits drop it, as it may no longer hold

    def __post_init__(self) -> None:
        if reason := refusal(type(self.model), self.data):
            raise InputError(reason)

    @classmethod
    def of(cls, data: Dataset, kind: type[AnyModel] | None = None, **parameters: Any) -> Self:
        kind = kind or default_model(data.is_binary)
        return cls(data, kind(kind.parameter_type.of(parameters), data.features), np.arange(data.rows))

    def edited(self, **changes: Any) -> Self:
        return replace(self, note="", **changes)

    def with_model(self, kind: type[AnyModel]) -> Self:
        return self.edited(model=kind(kind.parameter_type.of({}), self.data.features))

    def with_parameters(self, changes: dict[str, Any]) -> Self:
        parameters = self.model.parameters.changed(changes)
        return self.edited(model=type(self.model)(parameters, self.data.features))

    @cached_property
    def inputs(self) -> Array:
        """The data's rows, and after them the extras."""
        if not self.extras:
            return self.data.values
        return np.vstack([self.data.values, *(extra.values for extra in self.extras)])

    def input_name(self, source: int) -> str:
        rows = self.data.rows
        return self.data.row_name(source) if source < rows else self.extras[source - rows].name

    def schedule(self, epoch: int) -> Ints:
        """What an epoch presents, as indices into `inputs`."""
        due = [k for k, extra in enumerate(self.extras) if extra.epoch == epoch]
        if not due:
            return self.order
        return np.insert(self.order, [self.extras[k].slot for k in due], np.add(due, self.data.rows))


def refusal(kind: type[AnyModel], data: Dataset) -> str:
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
