"""The diagram of a model that has none of its own: the fields that every ART has."""

from artsim.core.diagram.architecture import architecture_of
from artsim.core.diagram.diagram import Diagram
from artsim.core.diagram.grid import Grid
from artsim.core.diagram.moment import Moment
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

STAGES = {
    Phase.PRESENT: ("F0", "F0>F1", "F1"),
    Phase.CHOOSE: ("up", "F2"),
    Phase.EXPECT: ("down", "F1"),
    Phase.MATCH: ("F1", "F1>test", "test"),
    Phase.RESET: ("test", "reset", "F2"),
    Phase.RESONATE: ("test F1", "up", "F2", "down"),
    Phase.LEARN: ("F0 F1 F2",),
}


@architecture_of.register(VectorModel)
class PlainArchitecture(Module[AnyDisplay]):
    def alone(self, m: Moment) -> Diagram:
        elements = {
            "F0": self.f0_card(m),
            "F1": self.f1_card(m),
            "F2": self.f2_cards(m),
            "test": self.orienting_card(m),
            **self.wires(m),
        }
        return Diagram(elements, (_GRID,), STAGES.get(m.phase, ()))
