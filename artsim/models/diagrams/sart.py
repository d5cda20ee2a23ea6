"""Simplified ART: two factors multiply into one similarity, which both chooses and is tested."""

from dataclasses import replace

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.diagram.architecture import architecture_of
from artsim.core.diagram.diagram import Diagram
from artsim.core.diagram.figures import Figure, Tone, Vector
from artsim.core.diagram.grid import Grid
from artsim.core.diagram.moment import Moment
from artsim.core.diagram.parts import Card, Region, Wire
from artsim.core.phase import Phase
from artsim.models.diagrams.directions import angle_between
from artsim.models.diagrams.module import Module
from artsim.models.display.sart import SimilarityDisplay
from artsim.models.sart import SimplifiedArt

_GRID = Grid("""
            92+2   22+1  6  124+3       6  26+1  124+2
    96+3    F2     F2    F2 F2          F2 F2    F2
    30+1    .      .     .  .           .  .     .
    24      F1     .     .  similarity  .  .     test
    76+3    F1     .     .  first       .  .     test
    26      F1     .     .  .           .  .     test
    76+3    F1     .     .  second      .  .     test
    6       .      .     .  .           .  .     .
""")

_STAGES = {
    Phase.PRESENT: ("F1", "F1>similarity", "first second"),
    Phase.CHOOSE: ("up", "F2"),
    Phase.EXPECT: ("down", "first second"),
    Phase.MATCH: ("first second times", "product", "test"),
    Phase.RESET: ("test", "reset", "F2"),
    Phase.RESONATE: ("test F1", "up", "F2"),
    Phase.LEARN: ("F2",),
}


@architecture_of.register(SimplifiedArt)
class SimilarityArchitecture(Module[SimilarityDisplay]):
    match_name = "V"
    choice_rule = ("each node is a mean; only the most similar is tested", "only the best is tested")

    def alone(self, m: Moment) -> Diagram:
        I = self.input(m)
        w = np.zeros_like(I)
        if m.a is not None and m.column is not None and m.expects:
            w = self.display.vectors(m.a, m.column)[1]
        factors = [f"{float(factor):.2f}" if m.comparison else "" for factor in self.display.factors(I, w)]
        first, second = (
            Card(title, factor, Tone.LIVE if m.comparison else Tone.IDLE, figures=(figure,))
            for (title, figure), factor in zip(self._factors(m, I, w), factors, strict=True)
        )
        elements = {
            "F1": Card(
                "F1",
                m.input_name or "no input",
                self.f1_tone(m),
                figures=(Vector(I, m.viewpoint.input_top, caption="input I"),),
                explanation="F1 holds the input. No template changes it.",
            ),
            "similarity": Region(
                "Similarity",
                covers=("first", "second"),
                explanation="Two factors multiply into V, which is both the choice and the match.",
            ),
            "first": first,
            "second": second,
            "times": Wire("first", "second", Tone.live_if(m.comparison), sign="×"),
            "F1>similarity": Wire("F1", "similarity", Tone.live_if(m.a is not None), "I"),
            "product": Wire("similarity", "test", Tone.live_if(m.comparison), "V"),
            "F2": self.f2_cards(m),
            "up": replace(self.bottom_up_wire(m, "similarity", at=0.1), label=("choice V", "V")),
            "down": self.top_down_wire(m, "similarity", at=0.35),
            "test": self.orienting_card(m),
            "reset": self.reset_wire(m, at=0.88),
        }
        return Diagram(elements, (_GRID,), _STAGES.get(m.phase, ()))

    def _factors(self, m: Moment, I: Floats, w: Floats) -> tuple[tuple[str, Figure], tuple[str, Figure]]:
        model = self.display.model
        name = self.template_name(m)
        I_size, w_size = float(model.sizes(I)), float(model.sizes(w))
        top = max(I_size, w_size, 1e-9)

        def pair(left: float, right: float, labels: tuple[str, str], coloured: float) -> Vector:
            share = np.array([0.0, coloured])
            return Vector(np.array([left, right]), top, category=m.active, share=share, labels=labels)

        if not model.is_fuzzy:
            lengths = pair(I_size, w_size, ("I", name), w_size)
            return ("Length", lengths), ("Angle", angle_between(m, I, w, ("I", name)))
        shared = float(np.minimum(I, w).sum())
        return (
            ("Share of I", pair(shared, I_size, ("both", "I"), 0.0)),
            ("Share of w", pair(shared, w_size, ("both", name), w_size)),
        )
