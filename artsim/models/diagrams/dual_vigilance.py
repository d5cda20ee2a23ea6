"""Dual vigilance adds a second threshold to Fuzzy ART's diagram."""

from dataclasses import replace

from artsim.core.diagram.architecture import architecture_of
from artsim.core.diagram.diagram import Diagram
from artsim.core.diagram.moment import Moment
from artsim.core.diagram.parts import Node
from artsim.core.phase import Phase
from artsim.models.diagrams.fuzzy import FuzzyArchitecture
from artsim.models.dual_vigilance import DualVigilance


@architecture_of.register(DualVigilance)
class DualVigilanceArchitecture(FuzzyArchitecture):
    choice_rule = ("the largest share wins; a colour is a cluster", "a colour is a cluster")

    def nodes(self, m: Moment) -> tuple[Node, ...]:
        """At a join, the uncommitted node takes the colour of the cluster."""
        *categories, last = super().nodes(m)
        if m.search and m.search.joined is not None and m.phase is Phase.RESONATE and last.colour is None:
            last = replace(last, colour=m.colours[m.active_row], note="joins")
        return *categories, last

    def alone(self, m: Moment) -> Diagram:
        fuzzy = super().alone(m)
        meter = replace(self.meter(m), low=m.low, low_text=m.low_text, zones=("reset", "join", "learn"))
        if m.low is not None:  # the stretch between the two must be wide enough to name
            lowest = max(0.0, round(m.low - 1.5 * (1 - m.low), 1))
            meter = replace(meter, lowest=lowest, match=max(meter.match, lowest))
        card = replace(
            self.orienting_card(m),
            title="Two tests",
            remark=("it joins" if m.resonates and m.search and m.search.joined is not None else ""),
            figures=(meter,),
            explanation="Only a match below the lower vigilance is reset. Between the two, the input starts "
            "a new category in the same cluster.",
        )
        f2 = replace(self.competition(m), keeps_colours=True)
        stages = (*fuzzy.stages, "both") if m.phase is Phase.MATCH else fuzzy.stages
        grids = tuple(grid.with_row("both", "52") for grid in fuzzy.grids)
        return Diagram({**fuzzy.elements, "F2": f2, "both": card}, grids, stages)
