"""The Gaussian models: each neuron of F2 is a bell over the input, and vigilance a level across the bells."""

from dataclasses import replace

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.diagram.architecture import architecture_of
from artsim.core.diagram.diagram import Diagram
from artsim.core.diagram.figures import Line, Mark, Plot, Tone, Vector, Words
from artsim.core.diagram.grid import Grid
from artsim.core.diagram.moment import Moment
from artsim.core.diagram.parts import Card, Node
from artsim.core.phase import Phase
from artsim.models.diagrams.module import Module
from artsim.models.diagrams.plain import STAGES
from artsim.models.display.gaussian import GaussianDisplay
from artsim.models.gaussian.base import Gaussian
from artsim.models.gaussian.mahalanobis import FullGaussian
from artsim.models.vectors import lengths

_GRID = Grid("""
            110+3  20+1  110+3  20+1  130+3
    160+3   F2     F2    F2     F2    F2
    30      .      .     .      .     .
    130+2   F0     .     F1     .     test
""")

_SPREADS = np.linspace(-3.6, 3.6, 37)  # at which a bell is drawn, from its middle
_EXPLANATION = (
    "Each bell is a category's match along the line from the input through its mean. Its height at the input "
    "is the match, which must reach the level of vigilance."
)


@architecture_of.register(Gaussian)
class GaussianArchitecture(Module[GaussianDisplay]):
    choice_rule: Words = ("the likeliest wins: near, narrow and often chosen", "the likeliest wins")
    choice_meaning = "evidence"
    most_categories = 5
    shape: Words = ("upright bells", "bells")

    def alone(self, m: Moment) -> Diagram:
        drawn = sum(j < m.count for j in m.nodes)
        elements = {
            "F0": self.f0_card(m),
            "F1": self._fits(m),
            "F2": Card(
                "F2",
                self.choice_rule,
                note=f"{drawn} of {m.count:,} bells" if drawn < m.count else "",
                figures=(self._bells(m, self.nodes(m)),),
                explanation=_EXPLANATION,
            ),
            "test": self.orienting_card(m),
            **self.wires(m),
            "down": self.top_down_wire(m, "F1", f"{self.template_name(m)}, σ"),
        }
        return Diagram(elements, (_GRID,), STAGES.get(m.phase, ()))

    def f1_card(self, m: Moment) -> Card:
        nodes = tuple(replace(node, value="") for node in self.nodes(m))
        return Card(
            "F1", self.shape, self.f1_tone(m), figures=(self._bells(m, nodes),), explanation=_EXPLANATION
        )

    def _fits(self, m: Moment) -> Card:
        x = self.input(m)
        fits = m.comparison.f1 if m.comparison else 0 * x
        figures = (
            Vector(x, caption="input x"),
            Vector(
                fits,
                category=m.active,
                share=fits,
                outline=np.ones(len(x)),
                caption=("fit of each feature", "fit"),
            ),
        )
        explanation = (
            "Each feature's fit is 1 at the active category's mean. The match is their geometric mean."
        )
        return Card("F1", "compares", self.f1_tone(m), figures=figures, explanation=explanation)

    def _bells(self, m: Moment, nodes: tuple[Node, ...]) -> Plot:
        """While a question may be asked, nothing shows which bell wins, or whether it passes."""
        is_placed = m.a is not None and not (m.viewpoint.hides_future and m.phase is Phase.PRESENT)
        x = self.input(m) if is_placed else np.full(self.model.features, 0.5)
        lines = []
        marks = []
        left, right = 0.0, 0.0
        for node in nodes:
            j = node.number
            assert j is not None
            if j >= m.count and j != m.active:
                continue
            middle, spread = self._middle_and_spread(x, m.W[:, j : j + 1])
            left, right = min(left, middle - 2.4 * spread), max(right, middle + 2.4 * spread)
            tone = Tone.LIVE if j == m.active else Tone.SILENT if node.is_barred else Tone.IDLE
            points = np.column_stack([middle + spread * _SPREADS, np.exp(-(_SPREADS**2) / 2)])
            lines.append(Line(points, j, tone, is_filled=True))
            marks.append(Mark(middle, 1.0, node.value, j, Tone.RESET if node.is_barred else node.tone))
        margin = (right - left) / 10 or 0.5
        left, right = min(left, -margin), max(right, margin)
        if is_placed:
            lines.append(Line(np.array([(0.0, 0.0), (0.0, 1.0)])))
        if m.comparison or not m.viewpoint.hides_future:
            lines.append(Line(np.array([(left, m.rho), (right, m.rho)]), words=(f"ρ = {m.rho_text}", "ρ")))
        if m.comparison and m.phase is not Phase.LEARN:
            marks.append(Mark(0.0, m.match, tone=m.verdict))
        foot = m.input_name if is_placed else ""
        bells = Plot(
            tuple(lines), tuple(marks), (left, right), has_badges_on_top=True, foot=foot, foot_at=0.0
        )
        return replace(bells, caption=("match, by distance from the input", "match, by distance"))

    def _middle_and_spread(self, x: Floats, column: Array) -> tuple[float, float]:
        """The middle and the spread of a category's match along the line from x through its mean.

        The middle is to the left if the mean is lower in the first feature.
        """
        root = np.sqrt(self.model.features)
        if not column.size:
            return 0.0, float(self.display.model.constants.gamma * root)
        offset = self.model.top_down(column)[0] - x
        distance = float(lengths(offset))
        if distance < 1e-9:
            return 0.0, float(self.display.spread(column) * root)
        spread = distance * root / lengths(self.display.deviations(x, column))
        return float(np.copysign(distance, offset[0])), float(spread)


@architecture_of.register(FullGaussian)
class MahalanobisArchitecture(GaussianArchitecture):
    choice_rule = ("the nearest wins, in its own σ", "the nearest wins")
    choice_meaning = "−distance²"
    shape = ("tilted bells", "tilted")
