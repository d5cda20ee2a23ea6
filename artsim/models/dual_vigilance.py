"""Dual-vigilance Fuzzy ART (Brito da Silva, Elnabarawy and Wunsch 2019): a cluster is a chain of boxes.

    M_j ≥ ρ             resonate: category j learns, as in Fuzzy ART
    ρ_low ≤ M_j < ρ     join: a new category gets w = I, and the cluster of j
    M_j < ρ_low         reset

If all are reset, a new category starts a cluster. The join is in `artsim.core.loop`.
"""

from typing import Any, ClassVar, Self

from pydantic import Field

from artsim.core.errors import InputError
from artsim.core.parameters import CategoryLimit, Parameters, Vigilance
from artsim.models.fuzzy_art import FUZZY_ART, Choice, FuzzyArt, LearningRate


class DualVigilanceParameters(Parameters):
    rho: Vigilance = 0.9
    max_categories: CategoryLimit = None
    rho_low: float = Field(
        0.85,
        ge=0,
        le=1,
        title="Lower vigilance",
        description="A match from here up to ρ starts a new box in the same cluster. Lower gives fewer "
        "clusters. While ρ is not above it, nothing joins.",
    )
    alpha: Choice = 0.001
    beta: LearningRate = 1.0

    fast_commit: ClassVar[bool] = True
    complement: ClassVar[bool] = True
    stated: ClassVar = ("rho_low", "alpha", "beta")

    def book_symbols(self) -> dict[str, str]:
        return {"rho_low": "ρ low"}

    def changed(self, changes: dict[str, Any]) -> Self:
        """ρ alone may go below the lower vigilance, as a slider does. Stating both that way is a mistake."""
        new = super().changed(changes)
        if {"rho", "rho_low"} <= changes.keys() and new.rho_low > new.rho:
            raise InputError(f"rho_low cannot be {new.rho_low:g}: it must be at most rho, {new.rho:g}.")
        return new


class DualVigilance(FuzzyArt):
    kernels = FuzzyArt.kernels._replace(joins=True)

    @property
    def lower_vigilance(self) -> float:
        return float(min(self.parameters.rho_low, self.parameters.rho))


DUAL_VIGILANCE = FUZZY_ART.variant(
    "dual-vigilance",
    "Dual-vigilance Fuzzy ART",
    "Rings, moons and spirals. A near miss starts a new box in the same cluster.",
    equations=DualVigilance,
    parameter_type=DualVigilanceParameters,
    caveat="Its equations are checked against artlib, and not against the paper.",
)
