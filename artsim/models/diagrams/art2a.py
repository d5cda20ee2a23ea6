"""ART 2-A: a shortcut through ART2's sublayers, and the angle between input and template."""

from dataclasses import replace

import numpy as np

from artsim.core.diagram.architecture import architecture_of
from artsim.core.diagram.diagram import Diagram
from artsim.core.diagram.figures import Plot, Tone, Vector
from artsim.core.diagram.grid import Grid
from artsim.core.diagram.moment import Moment
from artsim.core.diagram.parts import Card, Element, Region, Wire
from artsim.core.phase import Phase
from artsim.models.angles.art2_equations import SUBLAYERS
from artsim.models.angles.art2a import Art2A
from artsim.models.angles.coding import f
from artsim.models.diagrams.directions import angle_between
from artsim.models.diagrams.module import F0_EXPLANATION, Module
from artsim.models.display.angles import AngleDisplay

_GRID = Grid("""
            22  44+1  8   116+5  8   44+1  6   20+1  120+4
    76+3    F2  F2    F2  F2     F2  F2    F2  F2    F2
    28+1    .   .     .   .      .   .     .   .     .
    56+3    F1  q     .   I      .   p     .   .     test
    22+1    F1  .     .   .      .   .     .   .     test
    56+3    F1  v     .   clean  .   u     .   .     test
    22+1    F1  .     .   .      .   .     .   .     test
    56+3    F1  x     .   F0     .   w     .   .     test
    6       .   .     .   .      .   .     .   .     .
""")

_STAGES = {
    Phase.PRESENT: ("F0", "F0>clean", "clean", "clean>I", "I"),
    Phase.CHOOSE: ("up", "F2"),
    Phase.EXPECT: ("down", "test"),
    Phase.MATCH: ("test",),
    Phase.RESET: ("test", "reset", "F2"),
    Phase.RESONATE: ("test I", "up", "F2"),
    Phase.LEARN: ("F2 test",),
}


@architecture_of.register(Art2A)
class Art2AArchitecture(Module[AngleDisplay[Art2A]]):
    match_name = "cosine"
    choice_rule = ("templates w; only the largest I·w is tested", "only the best is tested")

    def alone(self, m: Moment) -> Diagram:
        skipped = "ART2 settles this sublayer sweep by sweep. Here the result is computed at once."
        elements = {
            "F1": Region(
                "F1",
                covers=(*SUBLAYERS, "F0", "clean", "I"),
                explanation="One pass takes the place of ART2's two loops.",
            ),
            **{name: Card(name, tone=Tone.SILENT, note="skipped", explanation=skipped) for name in SUBLAYERS},
            **self._pass(m),
            "F2": self.f2_cards(m),
            "up": replace(self.bottom_up_wire(m, "I", at=0.5), width=3.0),
            "down": replace(
                self.top_down_wire(m, "test", at=0.15),
                label=("the same I·w is the match", "I·w"),
                is_labelled_left=True,
            ),
            "test": self.orienting_card(m, self._angle(m)),
            "reset": self.reset_wire(m, at=0.88),
        }
        return Diagram(elements, (_GRID,), _STAGES.get(m.phase, ()))

    def _pass(self, m: Moment) -> dict[str, Element]:
        model = self.display.model
        top = m.viewpoint.input_top
        direction = np.zeros(model.components) if m.a is None else model.direction(m.a)
        tone = Tone.live_if(m.a is not None)
        cuts = f"f cuts the components below θ = {model.theta:.3g}."
        return {
            "F0": Card(
                "F0",
                self.display.coding,
                note=m.input_name,
                figures=(Vector(direction, top, threshold=model.theta),),
                explanation=F0_EXPLANATION,
            ),
            "F0>clean": Wire("F0", "clean", tone, "shortcut", width=3.0, explanation=cuts),
            "clean": Card(
                "f",
                ("noise is cut", "no noise"),
                figures=(Vector(f(direction, model.theta), top, outline=direction, threshold=model.theta),),
                explanation=cuts,
            ),
            "clean>I": Wire("clean", "I", tone, "no loops", width=3.0),
            "I": Card(
                "I",
                "N(f)",
                self.f1_tone(m),
                note="length 1",
                figures=(Vector(self.input(m), top),),
                explanation="The input without its noise, scaled to length 1. No template ever changes it.",
            ),
        }

    def _angle(self, m: Moment) -> Plot:
        w = m.top_down[m.active_row] if m.expects else None
        return angle_between(m, self.input(m), w, ("I", self.template_name(m)), np.arccos(m.rho))
