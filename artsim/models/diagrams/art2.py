"""ART2: F1's six sublayers in their two loops, and the vector r that measures the match."""

from dataclasses import replace

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.diagram.architecture import architecture_of
from artsim.core.diagram.diagram import Diagram
from artsim.core.diagram.figures import Tone, Vector
from artsim.core.diagram.grid import Grid
from artsim.core.diagram.moment import Moment
from artsim.core.diagram.parts import Card, Element, Region, Wire
from artsim.core.numbers import short
from artsim.core.phase import Phase
from artsim.core.sweeps import Sweep
from artsim.models.angles.art2 import Art2
from artsim.models.angles.art2_equations import SUBLAYERS, r_length
from artsim.models.diagrams.module import F0_EXPLANATION, Module
from artsim.models.display.angles import Art2Display
from artsim.models.display.art2_charts import CAPTIONS
from artsim.models.vectors import directions, lengths

_GRID = Grid("""
            22  104+3  34+1  104+3  6  20+1  118+3
    76+3    F2  F2     F2    F2     F2 F2    F2
    28+1    .   .      .     .      .  .     .
    56+3    F1  q      .     p      .  .     test
    20+1    F1  .      .     .      .  .     test
    56+3    F1  v      .     u      .  .     test
    20+1    F1  .      .     .      .  .     .
    56+3    F1  x      .     w      .  .     F0
    6       .   .      .     .      .  .     .
""")

_STAGES = {
    Phase.PRESENT: ("F0", "F0>w w", "w>x x", "x>v v", "v>u u", "u>p u>w p", "p>q q q>v"),
    Phase.CHOOSE: ("p up", "F2"),
    Phase.EXPECT: ("down", "p q p>q"),
    Phase.MATCH: ("p>r u>r", "test"),
    Phase.RESET: ("test", "reset", "F2"),
    Phase.RESONATE: ("test F2 down", "p>q q", "q>v v", "v>u u", "u>p u>w p w x", "up"),
    Phase.LEARN: ("F2 p q",),
}


@architecture_of.register(Art2)
class Art2Architecture(Module[Art2Display]):
    match_name = "length"
    lowest_match_means = "if 90° apart"
    choice_rule = ("each node's template; the largest u·b wins", "the largest u·b wins")

    def alone(self, m: Moment) -> Diagram:
        const = self.display.model.constants
        F1 = self._sublayers(m)
        elements = {
            "F1": Region("F1", covers=tuple(SUBLAYERS), explanation="F1 has six sublayers, in two loops."),
            "F0": self.f0_card(m),
            **{name: self._card(m, F1, name) for name in SUBLAYERS},
            **self._loops(m),
            "F2": self.f2_cards(m),
            "up": self.bottom_up_wire(m, "p", at=0.1),
            "down": self.top_down_wire(
                m, "p", f"{self.display.letters['delta']} {self.template_name(m)}", at=0.35
            ),
            "test": self.orienting_card(m, self._r(m)),
            "p>r": Wire("p", "test", Tone.live_if(m.comparison), "c p", explanation=f"c = {const.c:g}"),
            "u>r": Wire("u", "test", Tone.live_if(m.comparison), "u"),
            "reset": self.reset_wire(m, at=0.85),
        }
        return Diagram(elements, (_GRID,), _STAGES.get(m.phase, ()))

    def f0_card(self, m: Moment) -> Card:
        """Not as a plane, which the cones would fill at a teacher's low vigilance."""
        I = self.input(m)
        theta = self.display.model.constants.theta * float(lengths(I))
        figure = Vector(I, max(m.viewpoint.input_top, float(I.max())), threshold=theta)
        coding = f"{self.symbols.input} = {self.display.coding}"
        return Card("F0", coding, note=m.input_name, figures=(figure,), explanation=F0_EXPLANATION)

    def f1_card(self, m: Moment) -> Card:
        F1 = self._sublayers(m)
        figures = tuple(replace(self._vector(m, F1, name), caption=name) for name in "qpvuxw")
        explanation = "F1 has six sublayers. The lower four remove noise, and the template is added in p."
        return Card(
            "F1",
            ("six sublayers", "sublayers"),
            self.f1_tone(m),
            figures=figures,
            columns=2,
            explanation=explanation,
        )

    def lowest_match(self, m: Moment) -> float:
        """‖r‖ for a grown template at right angles to the input."""
        model = self.display.model
        return round(float(r_length(0.0, model.full_length, model.constants)), 3)

    def _layers(self, sweep: Sweep | None) -> dict[str, Floats]:
        return sweep.layers if sweep else dict.fromkeys([*SUBLAYERS, "r"], np.zeros(self.model.components))

    def _sublayers(self, m: Moment) -> dict[str, Floats]:
        """The test comes before the next sweep, which only resonance allows. Until then, q waits."""
        if m.resonates:
            layers = self._layers(_resonant(m))
            p = layers["u"] + self.display.model.constants.delta * m.top_down[m.active_row]  # as z learns
            return layers | {"p": p, "q": directions(p)}
        settled = self._layers(_settled(m))
        return settled | {"p": self._layers(_tested(m))["p"]} if m.expects else settled

    def _vector(self, m: Moment, F1: dict[str, Floats], name: str) -> Vector:
        model = self.display.model
        const = model.constants
        values = F1[name]
        longest = {"w": 1 + const.A, "v": 1 + const.B, "p": model.full_length}.get(name, 1.0)
        top = max(m.viewpoint.input_top * longest, float(values.max()))
        if name == "p":
            return Vector(values, top, category=m.active, share=values - F1["u"])
        tone = Tone.IDLE if name == "q" and _q_waits(m) else Tone.LIVE
        return Vector(values, top, tone, threshold=const.theta if name in "xq" else 0.0)

    def _card(self, m: Moment, F1: dict[str, Floats], name: str) -> Card:
        formula, explanation = CAPTIONS[name]
        note = "waiting" if name == "q" and _q_waits(m) else f"length {short(float(lengths(F1[name])), 1)}"
        if m.search and not m.history.sweeps:
            note = "settling…"
        tone = Tone.IDLE
        if m.resonates and name in "qpvu":
            tone = Tone.RESONANCE
        elif m.expects and name in "pu":
            tone = Tone.LIVE
        return Card(
            name,
            formula.format(**self.display.letters),
            tone,
            note=note,
            figures=(self._vector(m, F1, name),),
            explanation=explanation,
        )

    def _loops(self, m: Moment) -> dict[str, Element]:
        const = self.display.model.constants
        A, B = self.display.letters["A"], self.display.letters["B"]
        lower = Tone.live_if(m.a is not None)
        upper = Tone.RESONANCE if m.resonates else lower
        normalises = "N scales a vector to length 1."
        cuts = f"f cuts what is below θ = {const.theta:.3g}."
        noise = (f"cuts noise below θ = {const.theta:.3g}", "cuts noise") if const.theta else ""
        return {
            "F0>w": Wire("F0", "w", lower, self.symbols.input),
            "w>x": Wire("w", "x", lower, sign="N", explanation=normalises),
            "x>v": Wire("x", "v", lower, "f(x)", noise, at=0.12, explanation=cuts),
            "v>u": Wire("v", "u", upper, sign="N", explanation=normalises),
            "u>w": Wire(
                "u",
                "w",
                lower,
                f"{A} u",
                "lower loop",
                at=0.88,
                is_labelled_left=True,
                explanation=f"{A} = {const.A:g}",
            ),
            "u>p": Wire("u", "p", upper, "u", "upper loop", at=0.88, is_labelled_left=True),
            "p>q": Wire("p", "q", Tone.SILENT if _q_waits(m) else upper, sign="N", explanation=normalises),
            "q>v": Wire("q", "v", upper, f"{B} f(q)", f"{B} = {const.B:g}", at=0.12, explanation=cuts),
        }

    def _r(self, m: Moment) -> Vector:
        c = self.display.model.constants.c
        layers = self._layers(_tested(m) if m.comparison else None)
        u, p, r = (layers[name] for name in "upr")
        share = c * (p - u) / (1 + c * lengths(p))
        top = max(m.viewpoint.input_top, float(r.max()))
        return Vector(r, top, category=m.active, share=share, caption=("r: u + c p, scaled", "r"))


def _settled(m: Moment) -> Sweep | None:
    return next((sweep for sweep in reversed(m.history.sweeps) if sweep.attempt is None), None)


def _tested(m: Moment) -> Sweep | None:
    return next((sweep for sweep in m.history.sweeps if sweep.attempt == m.attempt), None)


def _resonant(m: Moment) -> Sweep | None:
    """The first sweep after the test."""
    return next(
        (sweep for sweep in m.history.sweeps if sweep.attempt == m.attempt and "r" not in sweep.layers), None
    )


def _q_waits(m: Moment) -> bool:
    return m.expects and not m.resonates
