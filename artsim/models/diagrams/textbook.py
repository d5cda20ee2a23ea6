"""The textbook's diagram of ART1, which Fuzzy ART shares with graded activity."""

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.diagram.architecture import architecture_of
from artsim.core.diagram.diagram import Diagram
from artsim.core.diagram.figures import Tone, Vector, Words
from artsim.core.diagram.grid import Grid
from artsim.core.diagram.moment import Moment
from artsim.core.diagram.parts import MOST_IN_A_ROW, Card, Competition, Lamps, Layer, Relay, Sum, Synapses
from artsim.core.numbers import counted, short
from artsim.core.phase import Phase
from artsim.models.art1 import Art1
from artsim.models.art1_wrong_match import WrongMatchArt1
from artsim.models.artmap import CodedArt1
from artsim.models.diagrams.gain_control import gain_control
from artsim.models.diagrams.module import F0_EXPLANATION, Module
from artsim.models.diagrams.orienting_neuron import orienting_neuron
from artsim.models.display.intersection import Art1Display, IntersectionDisplay

D = TypeVar("D", bound=IntersectionDisplay[Any])

MOST_TERMS = 4  # that a sum writes out

_ROW = Grid("""
            44+1  14+1  210+24  30+1  60+1
    94+1    F2    F2    F2      F2    F2
    58+5    .     .     .       .     .
    100+2   gain  .     F1      .     test
    16+1    .     .     .       .     .
    44+1    .     .     F0      .     .
""")
_SHEETS = Grid("""
            44+1  14+2  210+18  30+2  60+1
    94+1    F2    F2    F2      F2    F2
    38+3    .     .     .       .     .
    126+7   gain  .     F1      .     test
    16+1    .     .     .       .     .
    46+2    .     .     F0      .     .
""")

_CHOICE = ("up F2.sums", "F2")
_STAGES = {
    Phase.PRESENT: ("F0", "F0>F1 F0>gain F0>test", "F1.lamps gain", "gain>F1", "F1", "F1>test reset"),
    Phase.CHOOSE: _CHOICE,
    Phase.EXPECT: ("up", "down F2>gain", "F1 gain gain>F1"),
    Phase.MATCH: ("F1", "F1>test", "test reset"),
    Phase.RESET: ("test", "reset", "F2 down", "F2>gain gain"),
    Phase.RESONATE: ("F1 F2 up down",),
    Phase.LEARN: ("F1 F2 up",),
}
_RECOVERY = "gain>F1 F1 F1>test"  # after a reset, before the next choice


def _sum_text(vector: Floats) -> str:
    return f"sum {short(vector.sum(), 2)}"


@architecture_of.register(Art1)
@architecture_of.register(CodedArt1)
class TextbookArchitecture(Module[D]):
    most_categories = 8
    has_synapses = True
    choice_rule: Words = ("the largest sum wins", "largest wins")
    f1_rule = "2/3 rule"
    f1_explanation = (
        "Each neuron of F1 has three inputs, drawn as lamps: the input, gain control and the active "
        "category's top-down weight. It fires if two of them are on."
    )

    def alone(self, m: Moment) -> Diagram:
        I = self.input(m)
        f0 = Layer("F0", m.input_name or "no input", activity=I, explanation=F0_EXPLANATION)
        elements = {
            "F0": replace(f0, is_graded=not self.display.counts_bits),
            "F0>F1": Relay("F0", "F1", signal=I),
            "F1": self._f1(m),
            "F2": self.competition(m),
            "up": self._bottom_up(m),
            "down": self._top_down(m),
            **gain_control(m, has_input=bool(I.any())),
            **orienting_neuron(self, m, self.tested_size(m), float(self._f1_activity(m).sum())),
        }
        stages = (_RECOVERY, *_CHOICE) if m.phase is Phase.CHOOSE and m.attempt else _STAGES.get(m.phase, ())
        return Diagram(elements, (_ROW if len(I) <= MOST_IN_A_ROW else _SHEETS,), stages)

    def f1_card(self, m: Moment) -> Card:
        I = self.input(m)
        x, w = self.symbols.input, self.template_name(m)
        expected = self._expected(m)
        second = Vector(expected, category=m.active, share=expected, caption=(f"expected {w}", w))
        if m.comparison:
            kept = m.comparison.f1
            second = replace(
                second, values=kept, share=kept, outline=I, caption=f"{x} ∧ {w}", aside=_sum_text(kept)
            )
        figures = Vector(I, caption=(f"input {x}", x), aside=_sum_text(I)), second
        explanation = "F1 keeps only what both the input and the active category's weights have."
        return Card("F1", self.display.coding, self.f1_tone(m), figures=figures, explanation=explanation)

    # F1

    def _f1_activity(self, m: Moment) -> Floats:
        return m.comparison.f1 if m.comparison else self.input(m)

    def _expected(self, m: Moment) -> Floats:
        if m.a is None or m.active is None or not m.expects:
            return np.zeros(self.model.components)
        return self.display.expectation(m.a, m.W[:, m.active : m.active + 1])

    def f1_note(self, m: Moment) -> Words:
        return "needs 2 lamps"

    def _f1(self, m: Moment) -> Layer:
        I = self.input(m)
        has_gain = I.any() and not m.expects
        return Layer(
            "F1",
            self.f1_rule,
            self.f1_tone(m),
            note=self.f1_note(m),
            activity=self._f1_activity(m),
            is_graded=not self.display.counts_bits,
            lost=I - self._f1_activity(m),
            lamps=Lamps(I, float(has_gain), self._expected(m), m.active, self.symbols[:2]),
            explanation=self.f1_explanation,
        )

    # F2 and its synapses

    def competition(self, m: Moment) -> Competition:
        sums = (
            self.sum(m, row, f"{m.choices[j]:.2f}") if j < len(m.choices) else Sum()
            for row, j in enumerate(m.nodes)
        )
        return Competition(
            "F2",
            self.choice_rule,
            nodes=self.nodes(m),
            sums=tuple(sums),
            inhibition=float(m.active is not None and m.phase is not Phase.RESET),
            crowd=self.crowd(m),
            explanation="Each neuron of F2 is a category. It adds up what its synapses carry, and the one "
            "with the largest sum silences the others.",
        )

    def sum(self, m: Moment, row: int, total: str) -> Sum:
        weights = self.weights_at_choice(m, row)[self.input(m) > 0]
        weights = weights[weights > 0]
        brief = counted(len(weights), "term")
        if len(weights) and np.ptp(weights) < 1e-9:
            brief = f"{len(weights)} × {m.weight_text(weights[0])}"
        terms = tuple(map(m.weight_text, weights)) if len(weights) <= MOST_TERMS else ()
        return Sum(total, terms, brief=brief if len(weights) else "", added=1.0)

    def weights_at_choice(self, m: Moment, row: int) -> Floats:
        """A node's bottom-up weights before any learning."""
        if m.nodes[row] != m.active or m.column is None:
            return np.asarray(m.bottom_up[row])
        if m.column.size:
            return np.asarray(self.model.bottom_up(m.column)[0])
        uncommitted = self.model.uncommitted()
        assert uncommitted
        return uncommitted[1]

    def tags(self, m: Moment, row: int) -> tuple[str, ...]:
        """What each synapse of a node does to its signal."""
        return tuple(f"× {m.weight_text(weight)}" for weight in m.bottom_up[row].tolist())

    def _bottom_up(self, m: Moment) -> Synapses:
        is_row = self.model.components <= MOST_IN_A_ROW
        return Synapses(
            "F1",
            "F2",
            Tone.IDLE if m.active is None else m.verdict,
            title=(f"bottom-up {self.display.bottom_up_legend.symbol}".strip(), "up"),
            weights=m.bottom_up / m.largest_bottom_up,
            signal=self._f1_activity(m),
            tags=tuple(self.tags(m, row) for row in range(len(m.nodes))) if is_row else (),
            opacity=float(m.resonates or not m.expects),
        )

    def _top_down(self, m: Moment) -> Synapses:
        name = self.template_name(m)
        return Synapses(
            "F1",
            "F2",
            Tone.IDLE if m.phase is Phase.RESET else Tone.LIVE,
            title=(f"top-down {name}", name),
            weights=m.top_down,
            is_upward=False,
            opacity=float(m.expects and not m.resonates),
        )

    def tested_size(self, m: Moment) -> float:
        """What the match divides by."""
        return float(self.input(m).sum())


@architecture_of.register(WrongMatchArt1)
class WrongMatchArchitecture(TextbookArchitecture[Art1Display]):
    def tested_size(self, m: Moment) -> float:
        if m.a is None or m.column is None or not m.expects:
            return super().tested_size(m)
        return self.display.sizes(m.a, m.column)[1]
