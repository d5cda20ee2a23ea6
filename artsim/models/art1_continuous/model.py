"""The parameters of ART1 in continuous time, and how it describes itself."""

from typing import Annotated

import numpy as np
from pydantic import Field

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import BLANK, NO_WINNER
from artsim.core.model import Kinship, Model
from artsim.core.numbers import counted, over, short
from artsim.core.portrait import Comparison, Dynamics, Formulas, Legend, Symbols
from artsim.core.search import Search
from artsim.models.art1 import ART1, ART1Parameters, bottom_up_rule
from artsim.models.art1_continuous.charts import trial_charts
from artsim.models.art1_continuous.equations import EXPECTED, MOST_NODES, STEP, TAU_LEARNING
from artsim.models.art1_continuous.trial import GATE, KERNELS, SCRATCH_ROWS, WAVE, Constants, blank_tape
from artsim.models.intersection import Intersecting, compare_bits


class ContinuousParameters(ART1Parameters):
    max_categories: Annotated[int | None, Field(ge=1, le=MOST_NODES)] = Field(
        None,
        title="Limit on categories",
        description=f"F2's competition can tell at most {MOST_NODES} nodes apart. "
        "Once they are in use, an input that fits none is left unlearned.",
    )
    D: float = Field(
        20.0,
        ge=0.02,
        le=100,
        title="Learning time D",
        description="How long a resonance lasts, in time constants of learning. "
        "20 is fast learning; below 1, much stays unlearned.",
    )

    @property
    def capacity(self) -> int:
        return self.max_categories or MOST_NODES


class ContinuousART1(Intersecting, Model[ContinuousParameters]):
    name = "art1-continuous"
    title = "ART1 in continuous time"
    kinship = Kinship(
        ART1.name,
        "The network behind ART1: winners, resets and learning come out of differential equations.",
        f"Most constants and the learning gate are this project's. It has at most {MOST_NODES} categories.",
    )
    symbols = Symbols(input="I", template="t", choice="T", operator="AND")
    top_down_legend = ART1.top_down_legend
    kernels = KERNELS
    parameter_type = ContinuousParameters
    needs_bits = True
    scratch_rows = SCRATCH_ROWS
    drift = 1e-6
    has_exact_map = False
    constants: Constants

    def __init__(self, parameters: ContinuousParameters, features: int) -> None:
        super().__init__(parameters, features)
        self.competes = parameters.uncommitted == "compete"
        choice = parameters.constants(features)
        if not self.competes:  # with no input from F1, the uncommitted node comes on last
            choice = choice._replace(b0=0.0)
        self.constants = Constants(choice, round(parameters.D * TAU_LEARNING / STEP), blank_tape())
        self.state_rows = 2 * features
        self.bottom_up_legend = Legend("b", f"tends to {bottom_up_rule(choice)}")

    def encode(self, a: Array) -> tuple[Array, Ints]:
        rows = np.zeros((len(a), 3 * self.features))
        rows[:, : self.features] = a != 0
        return rows, np.where(a.any(axis=1), NO_WINNER, BLANK)

    def work(self, count: int) -> int:
        """A whole trial as the charts integrate it, with every node tried. An equation costs ten visits."""
        n, nodes = self.features, count + 1
        steps = 2 * WAVE * nodes + GATE + self.constants.learning_steps
        return steps * (10 * (n + nodes + 1) + n * nodes)

    def f0(self, a: Array) -> Floats:
        return a.astype(np.float64)

    def expectation(self, a: Array, column: Array) -> Floats:
        return (super().expectation(a, column) > EXPECTED).astype(np.float64)

    def compare(self, a: Array, column: Array, rho: float) -> Comparison:
        return compare_bits(self.f0(a), self.expectation(a, column), rho)

    def top_down(self, W: Array) -> Floats:
        return W[: self.features].T

    def bottom_up(self, W: Array) -> Floats:
        return W[self.features :].T

    def uncommitted(self) -> tuple[Floats, Floats]:
        return np.ones(self.features), np.full(self.features, self.constants.choice.b0)

    def dynamics(self, a: Array, W: Array, search: Search) -> Dynamics | None:
        return trial_charts(self, self.constants, a, W, search)

    def size_text(self, vector: Floats) -> str:
        return f"{np.count_nonzero(vector > EXPECTED)} on"

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        expected = self.expectation(a, before) > 0
        kept, fading = expected & (a != 0), expected & (a == 0)
        t, b = self.top_down(after)[0], self.bottom_up(after)[0]
        if not kept.any():
            return f"F1 is empty, so t falls to <b>{short(t.max())}</b> or less on every pixel"
        rise = f"b reaches <b>{short(b[kept].max())}</b> on <b>{counted(int(kept.sum()), 'pixel')}</b>"
        if not fading.any():
            return f"{rise}, and it expects no others"
        left = t[fading].max()
        fall = f"t falls to <b>{short(left)}</b> on {counted(int(fading.sum()), 'other')}"
        return f"{rise}, and {fall}{', too little to drop them all' * bool(left > EXPECTED)}"

    def formulas(self, a: Array, column: Array) -> Formulas:
        I = self.f0(a)
        b = self.bottom_up(column)[0] if column.size else self.uncommitted()[1]
        size, kept = short(I.sum()), short(self.expectation(a, column)[I > 0].sum())
        return Formulas(
            rf"T = b \cdot I = |I| \, \bar{{b}} = {size} \cdot {short(b[I > 0].mean(), 4)}",
            rf"M = \frac{{|s|}}{{|I|}} = {over(kept, size)}",
            r"\tau \dot{t}_i = s_i - t_i, \quad \tau \dot{b}_i = K s_i - b_i (\alpha s_i + |s|)",
        )
