"""ART1 (Carpenter and Grossberg 1987): each category keeps the bits that all its members share.

    bottom-up   b_j = K t_j / (α + |t_j|)
    choice      T_j = b_j·I = K |I∧t_j| / (α + |t_j|)
    match       M_j = |I∧t_j| / |I|
    learning    t_J ← I∧t_J

I is the input and t a template. ∧ is AND, and |·| counts the 1 bits. In the functions below, `It` is
|I∧t|, `I` is |I| and `t` is |t|. `I_i` and `t_i` are one word of 64 bits.
"""

from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
from pydantic import Field, model_validator

from artsim.core.adapters.elementwise import elementwise
from artsim.core.adapters.sketches import BITS
from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.given import GivenWeights
from artsim.core.kernel import popcount
from artsim.core.kind import ModelKind
from artsim.core.model import AnyModel
from artsim.core.parameters import CategoryLimit, Parameters, Uncommitted, Vigilance
from artsim.models.intersection import PackedBits

EXPECTED = 0.5  # a given top-down weight above this lets its bit through


class Constants(NamedTuple):
    K: float  # 1 in the slides, L in Fausett and Hagan
    alpha: float  # α in the slides, L − 1 in Fausett and Hagan
    b0: float  # each bottom-up weight of the uncommitted node

    def bottom_up(self, bits: Array) -> Floats:
        """b for each row of templates."""
        return np.asarray(self.K * bits / (self.alpha + bits.sum(axis=1, keepdims=True)))


def overlap(I_i: int, t_i: int) -> int:
    """One word's part of |I∧t|."""
    return popcount(I_i & t_i)


def choice(It: float, I: int, t: int, p: Constants) -> float:
    """T = K |I∧t| / (α + |t|)"""
    return p.K * It / (p.alpha + t)  # one division, so that rounding does not break a tie


def match(It: float, I: int, t: int, p: Constants) -> float:
    """M = |I∧t| / |I|"""
    return It / I


def update(I_i: int, t_i: int, p: Constants) -> int:
    """t ← I∧t"""
    return I_i & t_i


def first(I_i: int, p: Constants) -> int:
    """A new category starts with all bits on, so it learns t = I."""
    return I_i


def uncommitted_choice(I: float, n: int, p: Constants) -> float:
    """T = b·I, where every b is b0."""
    return p.b0 * I


class ART1Parameters(Parameters):
    rho: Vigilance = 0.7
    uncommitted: Uncommitted = "last"
    max_categories: CategoryLimit = None
    preset: Literal["slides", "fausett", "hagan"] = Field(
        "slides",
        title="Book",
        description="Whose numbers and symbols come out. By default b = t / (α + |t|). Fausett and Hagan "
        "have b = L t / (L − 1 + |t|), and an uncommitted node that competes, weakly or strongly.",
    )
    alpha: float = Field(
        0.5, gt=0, le=1e6, title="Choice α", description="A larger α favours templates with more pixels on."
    )
    L: float = Field(
        2.0,
        gt=1,
        le=1e6,
        title="Choice L",
        description="Hagan's ζ. A larger L favours templates with more pixels on.",
    )

    stated: ClassVar[tuple[str, ...]] = ("preset", "alpha", "L")

    def book_symbols(self) -> dict[str, str]:
        return {"L": "ζ"} if self.preset == "hagan" else {}

    def choice_titles(self) -> dict[str, dict[Any, str]]:
        return {"preset": {"slides": "b = t / (α + |t|)", "fausett": "Fausett", "hagan": "Hagan"}}

    @model_validator(mode="before")
    @classmethod
    def _follow_preset(cls, given: dict[str, Any]) -> dict[str, Any]:
        preset = str(given.get("preset", "fausett" if "L" in given else "slides")).strip().lower()
        if ("L" if preset == "slides" else "alpha") in given:
            raise ValueError("alpha belongs to the preset slides, and L to the presets fausett and hagan.")
        return {"preset": preset, "uncommitted": "last" if preset == "slides" else "compete"} | given

    def in_use(self) -> dict[str, Any]:
        return self.model_dump(exclude={"L" if self.preset == "slides" else "alpha"})

    def kept_after(self, changes: dict[str, Any]) -> dict[str, Any]:
        leaves_slides = "L" in changes and self.preset == "slides"
        if leaves_slides or self.differs("preset", changes):
            return self.model_dump(exclude={"preset", "uncommitted", "alpha", "L"})
        return self.in_use()

    def constants(self, n: int) -> Constants:
        K, alpha = (1.0, self.alpha) if self.preset == "slides" else (self.L, self.L - 1)
        # Above this, the uncommitted node could beat an exact copy of the input.
        ceiling = K / (alpha + n)
        return Constants(K, alpha, ceiling if self.preset == "hagan" else min(1 / (n + 1), ceiling))


class Art1(PackedBits[ART1Parameters]):
    kernels = elementwise(overlap, choice, match, update, first, uncommitted_choice, BITS)
    has_own_bottom_up = True
    takes_unused = (True, True)
    constants: Constants

    def __init__(self, kind: ModelKind, parameters: ART1Parameters, features: int) -> None:
        super().__init__(kind, parameters, features)
        self.constants = parameters.constants(features)

    def bottom_up(self, W: Array) -> Floats:
        K, alpha, _ = self.constants
        return np.asarray(K * self.top_down(W) / (alpha + W[-1, :, None]))

    def uncommitted(self) -> tuple[Floats, Floats]:
        return np.ones(self.features), np.full(self.features, self.constants.b0)

    def equations_for(self, given: GivenWeights) -> type[AnyModel]:
        """Packed bits hold the weights if they are such as ART1 itself makes."""
        from artsim.models.art1_given import GivenArt1  # which derives from this class

        t, b, unused_t, unused_b, _ = given
        follows_rule = b is None or np.allclose(b, self.constants.bottom_up(t), rtol=0, atol=TOLERANCE)
        is_usual = unused_t is None and unused_b is None and np.isin(t, (0, 1)).all() and follows_rule
        return Art1 if is_usual else GivenArt1


ART1 = ModelKind(
    "art1",
    "ART1",
    "Binary patterns. A category keeps the pixels that all its members share.",
    Art1,
    ART1Parameters,
)
