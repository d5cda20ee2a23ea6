"""Simplified Fuzzy ARTMAP (Kasuba 1993): Fuzzy ART, with each category linked straight to a class.

    coding      I = (a, 1 − a)
    choice      T_j = |I∧w_j| / (α + |w_j|)
    match       M_j = |I∧w_j| / |I|
    learning    w_J ← β (I∧w_J) + (1 − β) w_J, and a new category is w = I

Match tracking is the same in every supervised model: see `artsim.core.choosing.ranked`.
"""

from typing import TypeVar

from artsim.core.model import Kinship, Settling
from artsim.core.parameters import CategoryLimit, SupervisedParameters, Uncommitted, Vigilance
from artsim.models.fuzzy_art import Choice, Constants, Fuzzy, LearningRate


class SFAMParameters(SupervisedParameters):
    rho: Vigilance = 0.0
    max_categories: CategoryLimit = None
    uncommitted: Uncommitted = "last"
    alpha: Choice = 0.001
    beta: LearningRate = 1.0


P = TypeVar("P", bound=SFAMParameters)


class SupervisedFuzzy(Fuzzy[P]):
    def __init__(self, parameters: P, features: int) -> None:
        super().__init__(parameters, features, Constants(parameters.alpha, parameters.beta, first_beta=1.0))
        self.competes = parameters.uncommitted == "compete"
        self.settling = Settling.NEVER if parameters.beta < 1 else Settling.WEIGHTS


class SFAM(SupervisedFuzzy[SFAMParameters]):
    name = "sfam"
    title = "Simplified Fuzzy ARTMAP"
    kinship = Kinship("fuzzy-artmap", "Classifies with boxes, each linked straight to a class.")
    parameter_type = SFAMParameters
