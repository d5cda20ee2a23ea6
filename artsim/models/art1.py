"""ART1 (Carpenter and Grossberg 1987): each category keeps the bits that all its members share.

    bottom-up   b_j = K t_j / (α + |t_j|)
    choice      T_j = b_j·I = K |I∧t_j| / (α + |t_j|)
    match       M_j = |I∧t_j| / |I|
    learning    t_J ← I∧t_J

Inputs and templates are packed 64 bits to a word. One more word holds |I| or |t|.
"""

from typing import Any, Literal, NamedTuple

import numpy as np
from pydantic import Field, model_validator

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import BLANK, NO_WINNER
from artsim.core.kernel import Kernels, kernel, padded, popcount
from artsim.core.model import Kinship, Model
from artsim.core.numbers import counted, over, short
from artsim.core.parameters import CategoryLimit, Parameters, Uncommitted, Vigilance
from artsim.core.portrait import Comparison, Formulas, Legend, Symbols
from artsim.models.intersection import Intersecting, compare_bits, intersect_bits


class Constants(NamedTuple):
    K: float
    alpha: float
    b0: float  # each bottom-up weight of the uncommitted node


@kernel
def activate(I: Array, t: Array, count: int, p: Constants, T: Floats, M: Floats) -> None:
    size = len(I) - 1
    intersect_bits(I, t, size, count, M)
    for j in range(padded(count)):
        shared = M[j]
        T[j] = p.K * shared / (p.alpha + t[size, j])  # one ratio, so that ties on paper stay ties
        M[j] = shared / I[size]


@kernel
def uncommitted_choice(I: Array, p: Constants) -> float:
    return p.b0 * float(I[-1])


@kernel
def commit(I: Array, t: Array, J: int, p: Constants) -> None:
    for word in range(len(I)):
        t[word, J] = I[word]


@kernel
def learn(I: Array, t: Array, J: int, p: Constants) -> float:
    size, kept = len(I) - 1, 0
    for word in range(size):
        kept += popcount(I[word] & t[word, J])
    if kept == t[size, J]:
        return 0.0
    for word in range(size):
        t[word, J] &= I[word]
    t[size, J] = kept
    return 1.0


class ART1Parameters(Parameters):
    rho: Vigilance = 0.7
    uncommitted: Uncommitted = "last"
    max_categories: CategoryLimit = None
    preset: Literal["slides", "fausett", "hagan"] = Field(
        "slides",
        title="Convention",
        description="Whose numbers come out. Slides: b = t / (α + |t|). "
        "Fausett and Hagan: b = L t / (L − 1 + |t|), with a weak or a strong uncommitted node.",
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

    @model_validator(mode="before")
    @classmethod
    def _follow_preset(cls, given: dict[str, Any]) -> dict[str, Any]:
        preset = str(given.get("preset", "fausett" if "L" in given else "slides")).strip().lower()
        if ("L" if preset == "slides" else "alpha") in given:
            raise ValueError("alpha belongs to the preset slides, and L to the presets fausett and hagan.")
        return {"preset": preset, "uncommitted": "last" if preset == "slides" else "compete"} | given

    def in_use(self) -> dict[str, Any]:
        return self.model_dump(exclude={"L" if self.preset == "slides" else "alpha"})

    def kept_through(self, changes: dict[str, Any]) -> dict[str, Any]:
        leaves_slides = "L" in changes and self.preset == "slides"
        if leaves_slides or changes.get("preset", self.preset) != self.preset:
            return self.model_dump(exclude={"preset", "uncommitted", "alpha", "L"})
        return self.in_use()

    def constants(self, n: int) -> Constants:
        K, alpha = (1.0, self.alpha) if self.preset == "slides" else (self.L, self.L - 1)
        # Above this, the uncommitted node could beat an exact copy of the input.
        ceiling = K / (alpha + n)
        return Constants(K, alpha, ceiling if self.preset == "hagan" else min(1 / (n + 1), ceiling))


def bottom_up_rule(p: Constants) -> str:
    return f"{'' if p.K == 1 else f'{p.K:g} '}t / ({p.alpha:g} + |t|)"


class ART1(Intersecting, Model[ART1Parameters]):
    name = "art1"
    title = "ART1"
    kinship = Kinship(None, "Binary patterns. A category keeps the pixels that all its members share.")
    symbols = Symbols(input="x", template="t", choice="y", operator="AND")
    top_down_legend = Legend("t", "what each category expects")
    kernels = Kernels(activate, uncommitted_choice, commit, learn)
    parameter_type = ART1Parameters
    needs_bits = True
    state_type = np.uint64
    constants: Constants

    def __init__(self, parameters: ART1Parameters, features: int) -> None:
        super().__init__(parameters, features)
        self.constants = parameters.constants(features)
        self.state_rows = -(-features // 64) + 1
        self.competes = parameters.uncommitted == "compete"
        self.bottom_up_legend = Legend("b", f"= {bottom_up_rule(self.constants)}")

    def encode(self, a: Array) -> tuple[Array, Ints]:
        inputs = np.zeros((len(a), self.state_rows), np.uint64)
        packed = np.packbits(a if a.dtype.kind in "bu" else a != 0, axis=1)
        inputs.view(np.uint8)[:, : packed.shape[1]] = packed
        inputs[:, -1] = np.einsum("ij->i", np.bitwise_count(inputs), dtype=np.uint64)
        return inputs, np.where(inputs[:, -1], NO_WINNER, BLANK)

    def f0(self, a: Array) -> Floats:
        return a.astype(np.float64)

    def compare(self, a: Array, column: Array, rho: float) -> Comparison:
        return compare_bits(self.f0(a), self.expectation(a, column), rho)

    def top_down(self, W: Array) -> Floats:
        packed = np.ascontiguousarray(W[:-1].T).view(np.uint8)
        return np.unpackbits(packed, axis=1, count=self.features).astype(np.float64)

    def bottom_up(self, W: Array) -> Floats:
        K, alpha, _ = self.constants
        return np.asarray(K * self.top_down(W) / (alpha + W[-1, :, None]))

    def uncommitted(self) -> tuple[Floats, Floats]:
        return np.ones(self.features), np.full(self.features, self.constants.b0)

    def largest_bottom_up(self, W: Array) -> float:
        K, alpha, b0 = self.constants
        return float((K / (alpha + W[-1][W[-1] > 0])).max(initial=b0))

    def size_text(self, vector: Floats) -> str:
        return f"{int(vector.sum())} on"

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        kept = int(after[-1, 0])
        weight = self.weight_text(self.constants.K / (self.constants.alpha + kept))
        each = f"each with bottom-up weight <b>{weight}</b>"
        if not before.size:
            return f"its template is a copy of the <b>{counted(kept, 'pixel')}</b>, {each}"
        rest = f"keeps <b>{kept}</b>, {each}" if kept else "is now empty"
        return f"its template drops <b>{counted(int(before[-1, 0]) - kept, 'pixel')}</b> and {rest}"

    def weight_text(self, weight: float) -> str | None:
        return "{}/{}".format(*self._fraction(weight, 1, weight == self.constants.b0)) if weight else "0"

    def choice_text(self, a: Array, column: Array) -> str | None:
        return "{}/{}".format(*self._choice(a, column))

    def formulas(self, a: Array, column: Array) -> Formulas:
        return Formulas(
            r"y = b \cdot x = " + over(*self._choice(a, column)),
            self.match_formula(a, column),
            r"t \leftarrow x \wedge t",
        )

    def _choice(self, a: Array, column: Array) -> tuple[str, str]:
        K, alpha, b0 = self.constants
        shared = float(self.f0(a) @ self.expectation(a, column))
        return self._fraction(
            K / (alpha + float(column[-1, 0])) if column.size else b0, shared, not column.size
        )

    def _fraction(self, weight: float, times: float, is_initial: bool) -> tuple[str, str]:
        """A multiple of a bottom-up weight, over the denominator that the textbooks leave standing."""
        unit = 1 if is_initial and self.parameters.preset != "hagan" else self.constants.K
        return short(unit * times, 6), short(unit / weight, 6)
