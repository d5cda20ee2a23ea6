"""Fuzzy ARTMAP (Carpenter, Grossberg, Markuzon, Reynolds and Rosen 1992): two Fuzzy ART modules.

ARTa is that of `sfam`, except that its uncommitted node competes. ARTb clusters the targets, one-hot
classes or a real value, and the map field links each box of ARTa to one of ARTb.
"""

from typing import Literal

from pydantic import Field

from artsim.core.arrays import Floats
from artsim.core.errors import InputError
from artsim.core.model import Kinship
from artsim.core.parameters import Uncommitted
from artsim.models.fuzzy_art import FuzzyART, FuzzyARTParameters
from artsim.models.sfam import SFAMParameters, SupervisedFuzzy


class FuzzyARTMAPParameters(SFAMParameters):
    uncommitted: Uncommitted = "compete"
    target: Literal["auto", "classes", "continuous"] = Field(
        "auto",
        title="Target",
        description="Whether labels are classes or values to approximate. "
        "Auto takes them as values if they are numbers and not all whole.",
    )
    rho_b: float | None = Field(
        None,
        ge=0,
        le=1,
        title="ARTb vigilance",
        description="How finely targets are told apart. By default 1 for classes, "
        "and 0.95 for a continuous target.",
    )


class FuzzyARTMAP(SupervisedFuzzy[FuzzyARTMAPParameters]):
    name = "fuzzy-artmap"
    title = "Fuzzy ARTMAP"
    kinship = Kinship("artmap", "Boxes of inputs predict classes, or intervals of a continuous target.")
    parameter_type = FuzzyARTMAPParameters
    has_artb = True

    def artb(self, features: int, continuous: bool) -> FuzzyART:
        given = self.parameters
        rho = given.rho_b if given.rho_b is not None else 0.95 if continuous else 1.0
        return FuzzyART(
            FuzzyARTParameters.of(given.model_dump(include={"alpha", "uncommitted"}) | {"rho": rho}), features
        )

    def is_continuous(self, values: Floats | None) -> bool:
        target = self.parameters.target
        if target == "auto":
            return values is not None and bool((values % 1).any())
        if target == "continuous" and values is None:
            raise InputError("A continuous target needs labels that are all numbers.")
        return target == "continuous"
