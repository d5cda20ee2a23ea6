"""The keywords of `artsim.run` that say what is run. Any other keyword is a parameter of the model."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from os import PathLike
from os.path import expanduser
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt, ValidationError

from artsim.core.errors import InputError
from artsim.core.kind import ModelKind
from artsim.files.options import UNTIL_STABLE, Options
from artsim.files.reading import Choices, Role, Scaling
from artsim.files.reading.choices import DecimalMark
from artsim.sim.arrangement import Arrangement
from artsim.sim.experiment import MOST_EPOCHS
from artsim.sim.ordering import Order

# The fields of `Choices` whose keywords take the same values.
READ_AS_GIVEN = "grid", "scaling", "bounds", "skip", "part", "transpose", "encoding", "decimal", "ink", "grey"

Pair = tuple[PositiveInt, PositiveInt]
_Epoch = Annotated[int, Field(ge=1, le=MOST_EPOCHS)]
_Bound = float | list[float]


class CheckedKeywords(BaseModel):
    """Keywords whose values are checked against their types."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    @classmethod
    def taken_from(cls, keywords: dict[str, Any]) -> Self:
        """Its own are removed from the keywords."""
        return cls.of({name: keywords.pop(name, None) for name in cls.model_fields})

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """None leaves a keyword at its default."""
        given = {name: plain(value) for name, value in values.items() if value is not None}
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            wanted = cls.model_fields[name].description
            raise InputError(f"{name} must be {wanted}, and not {abridged(given[name])}.") from None


def must_be(description: str, default: Any = None) -> Any:
    return Field(default, description=description)


class ExtraInput(BaseModel):
    """An input that is presented once, before the row that has this place in the order."""

    model_config = ConfigDict(extra="forbid", defer_build=True, allow_inf_nan=False)

    epoch: _Epoch
    place: PositiveInt
    values: list[float]
    name: str = ""
    label: str = ""


class Keywords(CheckedKeywords):
    # Reading
    label: int | str | None = must_be('a column\'s name, its number from 1, or "none"')
    columns: str | list[int | str] | None = must_be("a list of columns' names or numbers from 1")
    roles: dict[PositiveInt, Role] = must_be(f"a dict from columns' numbers to one of {', '.join(Role)}", {})
    grid: Pair | None = must_be("(height, width), such as (7, 5)")
    scaling: Scaling = must_be("auto, column, shared or none", "auto")
    bounds: tuple[_Bound, _Bound] | None = must_be("(low, high), each a number or one for each feature")
    skip: NonNegativeInt | None = must_be("a number of lines")
    part: str | None = must_be("the name of a sheet or a variable")
    transpose: bool = must_be("True or False", False)
    encoding: str | None = must_be("the name of an encoding")
    decimal: DecimalMark | None = must_be('"." or ","')
    ink: str | None = must_be("the marks that are 1, as text")
    grey: bool | None = must_be("True or False")

    # The starting weights
    links: list[Any] | None = must_be("a list with each given category's class or cluster")
    unused_top_down: list[float] | None = must_be("a list of numbers")
    unused_bottom_up: list[float] | None = must_be("a list of numbers")

    # The schedule
    drop: list[PositiveInt] = must_be("a list of row numbers, from 1", [])
    epochs: _Epoch | Literal["stable"] | None = must_be(f'from 1 to {MOST_EPOCHS:,}, or "stable"')
    order: Order | list[PositiveInt] | None = must_be(f"one of {', '.join(Order)}, or a list of row numbers")
    hold_out: float | list[PositiveInt] | None = must_be("a share such as 0.3, or a list of row numbers")
    seed: NonNegativeInt = must_be("a whole number from 0", 0)
    hold_out_seed: NonNegativeInt | None = must_be("a whole number from 0")
    extra_inputs: list[ExtraInput] | None = must_be("a list of dicts with epoch, place and values")
    vigilance_changes: list[tuple[_Epoch, PositiveInt, float]] | None = must_be(
        "a list of (epoch, place, rho)"
    )

    @property
    def choices(self) -> Choices:
        columns = ",".join(map(str, self.columns)) if isinstance(self.columns, list) else self.columns
        return Choices(
            label=None if self.label is None else str(self.label),
            columns=columns,
            roles={number - 1: role for number, role in self.roles.items()},
            **self.model_dump(include=set(READ_AS_GIVEN)),
        )

    def options(self, kind: ModelKind | None, parameters: Mapping[str, Any]) -> Options:
        """Those that the command line has too. Lists of rows are left to `by_hand`."""
        order = self.order if isinstance(self.order, Order) else None
        share = self.hold_out if isinstance(self.hold_out, float) else None
        epochs = UNTIL_STABLE if self.epochs == "stable" else self.epochs
        arrangement = Arrangement(order, self.seed, share, self.hold_out_seed)
        return Options(self.choices, kind, parameters, epochs, arrangement)


def plain(value: Any) -> Any:
    """With numpy's arrays and numbers as Python's own."""
    if isinstance(value, tuple | list):
        return tuple(map(plain, value)) if isinstance(value, tuple) else list(map(plain, value))
    if isinstance(value, np.floating):
        return float(str(value))  # float32(0.7) is 0.7, and not 0.699999988
    return np.asarray(value).tolist() if hasattr(value, "__array__") else value


def path_of(given: object) -> Path:
    """With ~ as the home folder, which no shell has expanded here."""
    if not isinstance(given, str | PathLike):
        raise InputError(f"A file's path is needed, and not {abridged(given)}.")
    return Path(expanduser(given))  # noqa: PTH111  Path.expanduser raises for a name such as ~data.csv


def abridged(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def check_names(given: Iterable[str], known: list[str], noun: str) -> None:
    for name in given:
        if name not in known:
            guess = "".join(f" Did you mean {near}?" for near in get_close_matches(name, known, 1))
            raise InputError(f"There is no {noun} “{name}”.{guess} The {noun}s are {', '.join(known)}.")
