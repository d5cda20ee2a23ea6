"""A model's declared parameters. The command line's checks and the window's form are made from them."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, get_args, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from artsim.core.arrays import Floats
from artsim.core.errors import InputError
from artsim.core.limits import MAX_CATEGORIES
from artsim.core.numbers import exact

Vigilance = Annotated[
    float,
    Field(
        ge=0,
        le=1,
        title="Vigilance ρ",
        description="How well a category must match an input to take it. Higher gives finer categories.",
    ),
]
Uncommitted = Annotated[
    Literal["last", "compete"],
    Field(
        title="Uncommitted node",
        description="Whether a new category waits until all others are reset, or competes with them.",
    ),
]
CategoryLimit = Annotated[
    int | None,
    Field(
        ge=1,
        le=MAX_CATEGORIES,
        title="Limit on categories",
        description="Once this many exist, an input that fits none of them is left unlearned.",
    ),
]


_SYMBOLS = {
    "rho": "ρ",
    "rho_b": "ρb",
    "alpha": "α",
    "beta": "β",
    "gamma": "γ",
    "delta": "δ",
    "epsilon": "ε",
    "theta": "θ",
    "kappa": "κ",
    "radius": "R̄",
    "preset": "Book",
    "max_categories": "F2 nodes",
    "strict": "Accept if",
    "tracking": "Tracking",
}
_CHOICES: dict[str, dict[Any, str]] = {
    "strict": {False: "match ≥ ρ", True: "match > ρ"},
    "uncommitted": {"last": "is tried last", "compete": "competes"},
    "tracking": {"mt+": "MT+", "mt-": "MT−", "off": "off"},
    "similarity": {"vdm": "length × direction", "fuzzy": "fuzzy"},
    "target": {"auto": "automatic", "classes": "classes", "continuous": "continuous"},
}


class SheetRule(NamedTuple):
    """A parameter as a problem sheet states it."""

    name: str
    symbol: str  # in the book's own notation, or else a short title
    value: Any
    choices: dict[Any, str]  # the title of each value, if it takes one of a few

    @property
    def text(self) -> str:
        if self.value is None:
            return "no limit" if self.name == "max_categories" else "automatic"
        return self.choices[self.value] if self.choices else exact(self.value)


def without(values: dict[str, Any], names: set[str]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in names}


class Parameters(BaseModel):
    """Subclass this with a pydantic field for each parameter, including its title and description."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    rho: Vigilance
    max_categories: CategoryLimit
    strict: bool = Field(
        False, title="Accept if", description="With >, a match that equals vigilance is reset."
    )

    # What a problem sheet states besides vigilance, the number of nodes and the test.
    stated: ClassVar[tuple[str, ...]] = ("alpha", "beta", "theta", "gamma", "radius")

    @field_validator("*", mode="before")
    @classmethod
    def _parse_text(cls, value: Any, field: ValidationInfo) -> Any:
        """Text may use a decimal comma, commas between the thousands of a count, and "none"."""
        if not isinstance(value, str):
            return value
        text = value.strip().lower()
        if cls.model_fields[field.field_name or ""].annotation in (int, int | None):
            text = re.sub(r"[,. ](?=\d{3}\b)", "", text)
        return None if text in ("", "none") else text.replace(",", ".")

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """Check the values. Raises InputError with a message for the user."""
        try:
            return cls.model_validate(dict(values))
        except ValidationError as error:
            problem = error.errors()[0]
            reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "it must")
            if not problem["loc"]:
                raise InputError(reason) from None
            name = problem["loc"][0]
            if problem["type"] == "extra_forbidden":
                known = ", ".join(cls.model_fields)
                raise InputError(f"This model has no parameter “{name}”. It has {known}.") from None
            reason = reason.partition(", unable")[0]
            raise InputError(f"{name} cannot be {values.get(str(name))}: {reason}.") from None

    def is_continuous(self, values: Floats | None) -> bool:
        """Whether the labels are a continuous target. `values` are the labels as numbers, or None."""
        return False

    @property
    def capacity(self) -> int:
        return self.max_categories or MAX_CATEGORIES

    def in_use(self) -> dict[str, Any]:
        """The values that affect the run. A model leaves out those that its other values switch off."""
        return self.model_dump()

    def book_symbols(self) -> dict[str, str]:
        """The symbols that are particular to this model, or to its book, by the parameters' names."""
        return {}

    def choice_titles(self) -> dict[str, dict[Any, str]]:
        """For parameters whose values would tell a reader nothing: the title of each value."""
        return {}

    def rule(self, name: str) -> SheetRule:
        field = type(self).model_fields[name]
        choices = {False: "off", True: "on"} if field.annotation is bool else {}
        if get_origin(field.annotation) is Literal:
            choices = {value: str(value) for value in get_args(field.annotation)}
        symbol = (_SYMBOLS | self.book_symbols()).get(name, name if len(name) == 1 else field.title or name)
        titles = (_CHOICES | self.choice_titles()).get(name, choices)
        return SheetRule(name, symbol, getattr(self, name), titles)

    def sheet(self) -> list[SheetRule]:
        """The rules of a problem, apart from vigilance, in the order in which a sheet gives them."""
        in_use = self.in_use()
        return [self.rule(name) for name in (*self.stated, "max_categories", "strict") if name in in_use]

    def kept_after(self, changes: dict[str, Any]) -> dict[str, Any]:
        """The values to keep when `changes` are applied. A new preset, for one, drops those it sets."""
        return self.in_use()

    def differs(self, name: str, changes: dict[str, Any]) -> bool:
        """Whether `changes` give this parameter another value."""
        return name in changes and changes[name] != getattr(self, name)

    def changed(self, changes: dict[str, Any]) -> Self:
        return self.of(self.kept_after(changes) | changes)


Tracking = Annotated[
    Literal["mt+", "mt-", "off"],
    Field(
        title="Match tracking",
        description="After a wrong class, vigilance goes just above that match (MT+), "
        "just below it (MT-), or stays.",
    ),
]


class SupervisedParameters(Parameters):
    """`rho` is the baseline, to which vigilance returns for each input."""

    stated: ClassVar[tuple[str, ...]] = (*Parameters.stated, "tracking", "epsilon")

    tracking: Tracking = "mt+"
    epsilon: float | None = Field(
        None,
        ge=-0.1,
        le=0.1,
        title="Tracking step ε",
        description="How far past the wrong category's match vigilance goes. "
        "By default 1e-10, or −0.001 for MT-.",
    )
    prediction: Literal["forced", "cautious"] = Field(
        "forced",
        title="Prediction",
        description="Forced always answers. Cautious says “don't know” unless a category passes vigilance.",
    )

    @property
    def sums_classes(self) -> bool:
        return False

    @property
    def tracking_step(self) -> float:
        return self.epsilon or {"mt+": 1e-10, "mt-": -0.001, "off": 0.0}[self.tracking]

    @model_validator(mode="after")
    def _check_epsilon(self) -> Self:
        if self.epsilon is None:
            return self
        if not {"mt+": self.epsilon >= 1e-10, "mt-": self.epsilon < 0, "off": False}[self.tracking]:
            raise ValueError(
                "epsilon must be at least 1e-10 with tracking mt+, negative with mt-, and unset with off."
            )
        return self

    def in_use(self) -> dict[str, Any]:
        return without(super().in_use(), {"epsilon"} if self.tracking == "off" else set())

    def kept_after(self, changes: dict[str, Any]) -> dict[str, Any]:
        return super().kept_after(changes) | ({"epsilon": None} if self.differs("tracking", changes) else {})
