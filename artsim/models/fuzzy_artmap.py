"""Fuzzy ART with a teacher. Match tracking is the same in every model: see `artsim.core.choosing.ranked`.

Simplified Fuzzy ARTMAP (Kasuba 1993) links each category straight to a class. In Fuzzy ARTMAP (Carpenter,
Grossberg, Markuzon, Reynolds and Rosen 1992) a second module, ARTb, clusters the targets: one-hot classes,
or a real value. The map field then links each box of ARTa to one of ARTb.
"""

from typing import ClassVar, Literal

from pydantic import Field

from artsim.core.arrays import Floats
from artsim.core.errors import InputError
from artsim.core.kind import Teacher
from artsim.core.model import AnyModel
from artsim.core.parameters import CategoryLimit, SupervisedParameters, Uncommitted, Vigilance
from artsim.models.fuzzy_art import FUZZY_ART, Choice, LearningRate


class SFAMParameters(SupervisedParameters):
    rho: Vigilance = 0.0
    max_categories: CategoryLimit = None
    uncommitted: Uncommitted = "last"
    alpha: Choice = 0.001
    beta: LearningRate = 1.0
    fast_commit: ClassVar[bool] = True
    complement: ClassVar[bool] = True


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

    def is_continuous(self, values: Floats | None) -> bool:
        if self.target == "auto":
            return values is not None and bool((values % 1).any())
        if self.target == "continuous" and values is None:
            raise InputError("A continuous target needs labels that are all numbers.")
        return self.target == "continuous"


def artb(given: FuzzyARTMAPParameters, width: int, is_continuous: bool) -> AnyModel:
    usual = 0.95 if is_continuous else 1.0
    rho = usual if given.rho_b is None else given.rho_b
    return FUZZY_ART.create(width, {"rho": rho, "alpha": given.alpha, "uncommitted": given.uncommitted})


FUZZY_ARTMAP = FUZZY_ART.variant(
    "fuzzy-artmap",
    "Fuzzy ARTMAP",
    "Boxes of inputs predict classes, or intervals of a continuous target.",
    parent="artmap",
    parameter_type=FuzzyARTMAPParameters,
    teacher=Teacher(artb),
)
SFAM = FUZZY_ARTMAP.variant(
    "sfam",
    "Simplified Fuzzy ARTMAP",
    "Classifies with boxes, each linked straight to a class.",
    parameter_type=SFAMParameters,
    teacher=Teacher(),
)
