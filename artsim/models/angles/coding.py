"""From a row to a direction: S = N(f(N(a))), where f sets the components below θ to 0."""

import math
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from artsim.core.choosing import TOLERANCE
from artsim.core.errors import InputError
from artsim.core.kernel import kernel
from artsim.core.parameters import CategoryLimit, Parameters, Vigilance, without


@kernel
def f(x: Any, theta: float) -> Any:
    """The noise threshold, for a number or an array."""
    return x * (x >= theta - TOLERANCE)


class AngularParameters(Parameters):
    rho: Vigilance = 0.98
    max_categories: CategoryLimit = None
    coding: Literal["raw", "lifted"] = Field(
        "raw",
        title="Coding",
        description="Raw: categories are cones from the origin. Lifted presents (a, 1 − a), "
        "so that position counts and categories are ellipses.",
    )
    theta: float | None = Field(
        None,
        ge=0,
        le=1,
        title="Noise threshold θ",
        description="Components of the normalised input below θ become 0. "
        "At most 1/√n for n features; by default 0.1, or 0.5/√n if that is less.",
    )

    @model_validator(mode="after")
    def _lift_without_threshold(self) -> Self:
        if self.coding == "lifted" and self.theta:
            raise ValueError("theta must be 0 with lifted coding, where a small component is no noise.")
        return self

    def in_use(self) -> dict[str, Any]:
        return without(super().in_use(), {"theta"} if self.coding == "lifted" else set())

    def kept_after(self, changes: dict[str, Any]) -> dict[str, Any]:
        return super().kept_after(changes) | ({"theta": None} if self.differs("coding", changes) else {})

    def threshold(self, n: int) -> float:
        """θ for inputs of n components."""
        ceiling = 1 / math.sqrt(n)
        if self.theta is None:
            return 0.0 if self.coding == "lifted" else min(0.1, ceiling / 2)
        if self.theta in {round(ceiling, places) for places in range(3, 17)}:  # 1/√n as someone typed it
            return min(self.theta, ceiling)
        if self.theta > ceiling + TOLERANCE:
            raise InputError(
                f"theta cannot be {self.theta:g}: it must be at most 1/√{n} = {ceiling:.4g}, "
                "or a whole input could be taken for noise."
            )
        return self.theta
