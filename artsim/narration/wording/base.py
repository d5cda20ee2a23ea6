"""The words and formulas that differ from model to model. They are made from its display's numbers.

A clause is part of a sentence of the narration, and may mark words with <b>.
"""

from abc import ABC, abstractmethod
from functools import singledispatch
from typing import Any, Generic, NamedTuple, Self, TypeVar, cast

from artsim.core.arrays import Array, Floats
from artsim.core.display import AnyDisplay, display_of
from artsim.core.model import AnyModel
from artsim.narration.wording.latex import Formulas

D = TypeVar("D", bound=AnyDisplay)


class Caption(NamedTuple):
    full: str
    brief: str  # for a narrow place

    @classmethod
    def named(cls, word: str, number: str) -> Self:
        """Such as "sum 2.5". In brief, the number alone."""
        return cls(f"{word} {number}", number)

    @classmethod
    def amount(cls, number: str, word: str) -> Self:
        """Such as "7 unmatched". In brief, the number alone."""
        return cls(f"{number} {word}", number)

    @classmethod
    def demand(cls, wanted: str, found: str) -> Self:
        """Such as "needs 14, has 13". In brief, the first part."""
        return cls(f"{wanted}, {found}", wanted)


class MatchWords(NamedTuple):
    ratio: str  # what the match comes from: "13 / 20", or "25.4° apart"
    matched: Caption  # "13 matched"
    missed: Caption | None  # "7 unmatched"
    demand: Caption  # "needs 14 pixels, has 13"
    clause: str  # between "Category 2" and "point 7": "expects 13 of the 20 pixels in"
    fraction: tuple[str, str] | None = None  # the two numbers, if the match is their ratio


class RegionWords(NamedTuple):
    accepts: str  # "points within 0.204 of its box"
    refusal: str  # "its reach is 0.018, the point is 0.072 away"


class Wording(ABC, Generic[D]):
    """A model's part of the narration. `a` and `column` are as in `Model`.

    Register a subclass with `@wording_of.register(TheModelClass)`. Its numbers come from `self.display`.
    """

    def __init__(self, model: AnyModel) -> None:
        self.display = cast(D, display_of(model))

    @property
    def is_strict(self) -> bool:
        return bool(self.display.model.parameters.strict)

    def needs(self, amount: str) -> str:
        """What vigilance asks of a quantity: "needs 1.5"."""
        return f"needs over {amount}" if self.is_strict else f"needs {amount}"

    def or_more(self, amount: str) -> str:
        return f"over {amount}" if self.is_strict else f"{amount} or more"

    def allows(self, amount: str) -> str:
        return f"allows under {amount}" if self.is_strict else f"allows {amount}"

    def within(self, amount: str) -> str:
        """Between "points" and "its box"."""
        return f"less than {amount} from" if self.is_strict else f"within {amount} of"

    @abstractmethod
    def size_caption(self, vector: Floats) -> Caption:
        """A caption for an input or a template: "14 on"."""

    def size_text(self, vector: Floats) -> str:
        return self.size_caption(vector).full

    @abstractmethod
    def present_clause(self, a: Array) -> str:
        """The clause that follows "Point 7", such as "enters F0 and rises to F1, with |x| = 20"."""

    @abstractmethod
    def expect_clause(self, column: Array) -> str:
        """The clause that follows "Category 2", such as "sends its template down to F1"."""

    @abstractmethod
    def match_words(self, a: Array, column: Array, rho: float) -> MatchWords:
        """The words for the vigilance test. `rho` is the current vigilance, after any match tracking."""

    @abstractmethod
    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        """The clause that follows "Category 2 learns point 7:". For a new category, `before` is empty."""

    @abstractmethod
    def formulas(self, a: Array, column: Array) -> Formulas:
        """The equations for row `a` and one category, with their numbers filled in."""

    def region_words(self, a: Array, column: Array, rho: float) -> RegionWords:
        """The words for the region in which a category passes vigilance."""
        return RegionWords("the points that pass", f"it {self.match_words(a, column, rho).demand.full}")

    def vigilance_note(self, rho: float) -> str:
        """What a vigilance means in other units: "25.4°"."""
        return ""

    def weight_text(self, weight: float) -> str | None:
        """A bottom-up weight as the literature writes it, if not as a decimal."""
        return None

    def choice_text(self, a: Array, column: Array) -> str | None:
        """A choice value as a fraction."""
        return None


@singledispatch
def wording_of(model: AnyModel) -> Wording[Any]:
    """The wording that is registered for the model's class."""
    raise NotImplementedError(f"{type(model).__name__} has no wording.")
