"""The diagram of a model that has none of its own: the fields that every ART has."""

from artsim.core.diagram.architecture import architecture_of
from artsim.core.diagram.diagram import Diagram
from artsim.core.diagram.figures import Tone
from artsim.core.diagram.grid import Grid
from artsim.core.diagram.moment import Moment
from artsim.core.diagram.parts import Wire
from artsim.core.display import AnyDisplay
from artsim.core.phase import Phase
from artsim.models.diagrams.module import Module
from artsim.models.vector_model import VectorModel

_GRID = Grid("""
            110+3  20+1  110+3  20+1  130+3
    112+2   F2     F2    F2     F2    F2
    32+1    .      .     .      .     .
    160+3   F0     .     F1     .     test
""")

BEATS = {
    Phase.PRESENT: ("F0", "F0>F1", "F1"),
    Phase.CHOOSE: ("up", "F2"),
    Phase.EXPECT: ("down", "F1"),
    Phase.MATCH: ("F1", "F1>test", "test"),
    Phase.RESET: ("test", "reset", "F2"),
    Phase.RESONATE: ("test F1", "up", "F2", "down"),
    Phase.LEARN: ("F0 F1 F2",),
}


@architecture_of.register(VectorModel)
class Plain(Module[AnyDisplay]):
    def alone(self, m: Moment) -> Diagram:
        elements = {
            "F0": self.f0_card(m),
            "F1": self.f1_card(m),
            "F2": self.f2_cards(m),
            "test": self.orienting_card(m),
            "F0>F1": Wire("F0", "F1", Tone.live_if(m.a is not None)),
            "up": self.bottom_up_wire(m, "F1"),
            "down": self.top_down_wire(m, "F1"),
            "F1>test": Wire("F1", "test", Tone.live_if(m.comparison), inhibits=True),
            "reset": self.reset_wire(m, at=0.85),
        }
        return Diagram(elements, (_GRID,), BEATS.get(m.phase, ()))
