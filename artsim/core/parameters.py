"""A model's declared parameters. The command line's checks and the window's form are made from them."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from artsim.core.errors import InputError
from artsim.core.limits import MAX_CATEGORIES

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


class Parameters(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    rho: Vigilance
    uncommitted: Uncommitted
    max_categories: CategoryLimit

    @field_validator("*", mode="before")
    @classmethod
    def _as_typed(cls, value: Any, field: ValidationInfo) -> Any:
        """Text may use a decimal comma, commas between the thousands of a count, and "none"."""
        if not isinstance(value, str):
            return value
        text = value.strip().lower()
        if cls.model_fields[field.field_name or ""].annotation in (int, int | None):
            text = re.sub(r"[,. ](?=\d{3}\b)", "", text)
        return None if text in ("", "none") else text.replace(",", ".")

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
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

    @property
    def capacity(self) -> int:
        return self.max_categories or MAX_CATEGORIES

    def in_use(self) -> dict[str, Any]:
        """The values that affect the run. A model leaves out those that its other values switch off."""
        return self.model_dump()

    def kept_through(self, changes: dict[str, Any]) -> dict[str, Any]:
        """The values that stay when others change. A change of preset lets go of those that it sets."""
        return self.in_use()

    def changed(self, changes: dict[str, Any]) -> Self:
        return self.of(self.kept_through(changes) | changes)
