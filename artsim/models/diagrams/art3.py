"""ART3: each synapse is a vessel of transmitter. A category that was reset loses because it is drained."""

from dataclasses import replace

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.diagram.architecture import architecture_of
from artsim.core.diagram.diagram import Diagram
from artsim.core.diagram.figures import Tone
from artsim.core.diagram.grid import Grid
from artsim.core.diagram.moment import Moment
from artsim.core.diagram.parts import Competition, Layer, Node, Sum, Synapses, Vessels, Wire
from artsim.core.phase import Phase
from artsim.models.angles.art3 import Art3
from artsim.models.angles.art3_equations import RELEASE, STEPS_TO_TEST, exchange, pace
from artsim.models.diagrams.module import Module
from artsim.models.display.angles import Art3Display

_GRID = Grid("""
            250+5    20       46       76+1
    94+1    F2       F2       F2       F2
    80+5    vessels  vessels  vessels  .
    30      .        .        .        .
    40+1    .        .        test     test
    62+4    F1       .        test     test
""")

_STAGES = {
    Phase.PRESENT: ("F1", "up"),
    Phase.CHOOSE: ("up F2.sums", "F2 vessels"),
    Phase.EXPECT: ("vessels F2 down",),
    Phase.MATCH: ("vessels F2 F1>test", "test"),
    Phase.RESET: ("test", "reset", "vessels F2"),
    Phase.RESONATE: ("test F1", "up F2"),
    Phase.LEARN: ("vessels F2 up",),
}
# For how many steps of the dynamics the active node has been spending its transmitter.
_STEPS_ACTIVE = {Phase.CHOOSE: 0, Phase.EXPECT: STEPS_TO_TEST // 2}
_SPENDS = "the winner spends its transmitter, so its S·u falls", "the winner's S·u falls"


@architecture_of.register(Art3)
class Art3Architecture(Module[Art3Display]):
    has_synapses = True
    match_name = "cosine"
    choice_rule = ("the largest S·u wins; nothing bars a node that was reset", "the largest S·u wins")

    def alone(self, m: Moment) -> Diagram:
        S = self.input(m)
        stored, released = self._transmitter(m)
        elements = {
            "F1": Layer(
                "F1",
                "signal S",
                self.f1_tone(m),
                note=m.input_name,
                activity=S,
                top=m.viewpoint.input_top,
                is_graded=True,
                explanation="F1 holds the input's direction, without its noise. No template changes it.",
            ),
            "vessels": Vessels(
                "transmitter",
                "released v",
                note="stored u",
                field="F2",
                capacity=m.bottom_up,
                stored=stored,
                released=released,
                explanation="A synapse stores transmitter u up to its weight z. An active node releases it, "
                "and a reset discards what was released. The vessels refill only slowly.",
            ),
            "F2": self._f2(m, stored @ S),
            "up": Synapses(
                "F1",
                "vessels",
                Tone.IDLE if m.active is None or m.phase is Phase.RESET else m.verdict,
                title=("bottom-up z", "z"),
                weights=m.bottom_up / m.largest_bottom_up,
                signal=S,
            ),
            "down": replace(self.top_down_wire(m, "test", at=0.45), label="N(z)"),
            "test": self.orienting_card(m),
            "F1>test": Wire("F1", "test", Tone.live_if(m.comparison), "S"),
            "reset": self.reset_wire(m, at=0.94),
        }
        return Diagram(elements, (_GRID,), _STAGES.get(m.phase, ()))

    def _f2(self, m: Moment, effective: Floats) -> Competition:
        """`effective` is S·u, which takes the place of each choice value."""
        has_chosen = bool(len(m.choices))
        activities = self.display.bar_heights(effective) * has_chosen
        nodes = tuple(
            _drained(m, replace(node, activity=float(activity)))
            for node, activity in zip(self.nodes(m), activities, strict=True)
        )
        return Competition(
            "F2",
            _SPENDS if m.phase in (Phase.EXPECT, Phase.MATCH, Phase.RESONATE) else self.choice_rule,
            nodes=nodes,
            sums=tuple(
                Sum(f"{value:.2f}", brief="S·u", added=1.0) if has_chosen else Sum() for value in effective
            ),
            inhibition=float(m.active is not None and m.phase is not Phase.RESET),
            crowd=self.crowd(m),
            vessels="vessels",
            explanation="The node whose synapses release the most transmitter becomes active.",
        )

    def _transmitter(self, m: Moment) -> tuple[Floats, Floats]:
        """u and v of the nodes on show. Nodes interact only through who is active, so these replay alone."""
        z = m.bottom_up
        u, v = z, np.zeros_like(z)
        if not m.search or not m.search.has_own_order or m.phase is Phase.LEARN:
            return u, v
        S = self.input(m)
        dt, feedback = pace(m.search.count, self.display.model.constants)
        visits = [(j, STEPS_TO_TEST) for j in m.barred.tolist()]
        if m.active is not None and m.phase is not Phase.RESET:
            visits.append((m.active, _STEPS_ACTIVE.get(m.phase, STEPS_TO_TEST)))
        for visit, (j, steps) in enumerate(visits):
            for step in range(1 + steps if steps else 0):  # in the first, no node is active yet
                x = v.sum(axis=1) + feedback * (np.array(m.nodes) == j) * (step > 0)
                R = RELEASE * np.outer(x + 1, S)
                u, v = exchange(z, u, v, R, np.exp(-(1 + R) * dt), np.exp(-dt))
            if visit < m.resets:
                v = np.zeros_like(z)
        return u, v


def _drained(m: Moment, node: Node) -> Node:
    """No node is barred, but in a probe, which is ranked without transmitter."""
    if node.is_barred and m.search and m.search.has_own_order:
        has_refilled = m.phase is Phase.LEARN
        return replace(node, is_barred=False, note="" if has_refilled else "drained")
    return node
