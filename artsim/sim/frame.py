"""Everything visible at one step. Panels draw a Frame and hold no state of the simulation."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from artsim.core.arrays import Floats, Ints
from artsim.core.choosing import NO_CLASS
from artsim.core.display import AnyDisplay, Comparison, display_of
from artsim.core.model import AnyModel
from artsim.core.network import Network
from artsim.core.search import Attempt
from artsim.core.supervision import supervised
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.gauge import Gauge, baseline_gauge, read_gauge
from artsim.sim.presentation import Presentation
from artsim.sim.run import Run
from artsim.sim.steps import Phase, Step


class NodeState(StrEnum):
    AVAILABLE = "available"
    ACTIVE = "active"
    INHIBITED = "inhibited"
    UNCOMMITTED = "uncommitted"


@dataclass(frozen=True, eq=False)
class Frame:
    run: Run
    index: int  # of the presentation: -1 before the first, len(run) after the last
    presentation: Presentation | None = None
    step_number: int = 0
    probed: "Frame | None" = None  # for a probe, the frame that it interrupts

    @property
    def experiment(self) -> Experiment:
        return self.run.experiment

    @property
    def data(self) -> Dataset:
        return self.run.experiment.data

    @cached_property
    def model(self) -> AnyModel:
        return (self.presentation.before if self.presentation else self.network).model

    @cached_property
    def display(self) -> AnyDisplay:
        return display_of(self.model)

    @property
    def rho(self) -> float:
        """The baseline vigilance. `gauge` has the current one, after any match tracking."""
        return float(self.model.parameters.rho)

    @cached_property
    def step(self) -> Step:
        if self.presentation:
            return self.presentation.steps[self.step_number]
        return Step(Phase.READY if self.index < 0 else Phase.FINISH)

    @cached_property
    def phase(self) -> Phase:
        return self.step.phase

    @property
    def is_last_step(self) -> bool:
        return not self.presentation or self.step_number == len(self.presentation.steps) - 1

    @property
    def done(self) -> int:
        """How many presentations are complete."""
        return self.probed.done if self.probed else min(self.index + self.is_last_step, len(self.run))

    @cached_property
    def network(self) -> Network:
        if not self.presentation:
            return self.run.network_after(self.done)
        return self.presentation.after if self.phase is Phase.LEARN else self.presentation.before

    @cached_property
    def labels(self) -> Ints:
        return self.run.labels_after(self.done)

    def colour_index(self, j: int) -> int:
        """The number that gives a category its colour: its own, its cluster's, or its class's."""
        return int(self.run.colour_indices[j]) if j < len(self.run.colour_indices) else j

    @cached_property
    def point_colour_indices(self) -> Ints:
        """For each input, the number that gives it colour and shape. Negative ones are as in `labels`."""
        if not (self.model.teacher or self.model.joins):
            return self.labels
        if self.model.teacher and not self.experiment.outputs.is_continuous:
            return self.experiment.labels
        colour_indices = np.append(self.run.colour_indices, 0)[np.maximum(self.labels, 0)]
        return np.where(self.labels >= 0, colour_indices, self.labels)

    # F2

    @cached_property
    def nodes(self) -> int:
        """The categories, and the uncommitted node if there is one."""
        return self.network.count + bool(self.network.count < self.model.rules().capacity)

    @cached_property
    def attempt(self) -> Attempt | None:
        if not self.presentation or self.step.attempt is None:
            return None
        return self.presentation.search[self.step.attempt]

    @cached_property
    def active(self) -> int | None:
        return self.attempt.category if self.attempt else None

    @cached_property
    def inhibited(self) -> Ints:
        if not self.presentation:
            return np.zeros(0, int)
        return self.presentation.search.resets[: self.step.inhibited]

    @property
    def resets_many(self) -> bool:
        """Whether this one step stands for a long series of resets."""
        return self.step.attempt is not None and self.step.inhibited > self.step.attempt

    def state(self, j: int) -> NodeState:
        if j == self.active:
            return NodeState.ACTIVE
        if j >= self.network.count:
            return NodeState.UNCOMMITTED
        return NodeState.INHIBITED if j in self._inhibited_set else NodeState.AVAILABLE

    @cached_property
    def _inhibited_set(self) -> set[int]:
        return set(self.inhibited.tolist())

    @cached_property
    def choices(self) -> Floats:
        """The choice values to show. An uncommitted node that does not compete has none until it is tried."""
        if not self.presentation or self.phase is Phase.PRESENT:
            return np.zeros(0)
        search = self.presentation.search
        has_its_turn = self.active == search.count and self.model.has_uncommitted_weights
        return search.T if search.rules.competes or has_its_turn else search.T[: search.count]

    @cached_property
    def largest_bottom_up(self) -> float:
        """One scale for the whole run, so that a cell changes shade only when its weight changes."""
        return max(self.run.largest_bottom_up, self.display.largest_bottom_up(self.network.weights))

    @cached_property
    def taught(self) -> int | None:
        """The node of the map field that the teacher turns on."""
        shown = self.presentation
        if not shown or shown.is_probe or shown.label == NO_CLASS or not self.model.teacher:
            return None
        return supervised(shown.before).target(shown.label)

    # F1 and the orienting subsystem

    @property
    def expects(self) -> bool:
        """Whether a category is sending its expectation down."""
        return self.attempt is not None and self.phase is not Phase.CHOOSE

    @property
    def gain_on(self) -> bool:
        return self.presentation is not None and bool(self.presentation.I.any()) and not self.expects

    @cached_property
    def expectation(self) -> Floats | None:
        if not self.presentation or self.active is None or not self.expects:
            return None
        return template(self.presentation.before, self.active)

    @cached_property
    def comparison(self) -> Comparison | None:
        shown = self.presentation
        j = self.active
        if not shown or j is None or self.phase in (Phase.CHOOSE, Phase.EXPECT):
            return None
        return self.display.compare(shown.a, shown.column(j))

    @cached_property
    def gauge(self) -> Gauge:
        """The vigilance and match with which the active category is tested."""
        if not self.presentation:
            return baseline_gauge(self.rho, self.model.rules())
        resets = self.step.inhibited if self.step.attempt is None else self.step.attempt
        return read_gauge(self.rho, self.presentation.search, resets, self.active)

    @cached_property
    def gauge_after(self) -> Gauge:
        """The gauge after this step's reset, and any match tracking that it causes."""
        if not self.presentation or self.phase is not Phase.RESET:
            return self.gauge
        resets = max(self.step.inhibited, (self.step.attempt or 0) + 1)
        return read_gauge(self.rho, self.presentation.search, resets)

    @cached_property
    def passed(self) -> bool | None:
        """The verdict, once there is one."""
        return {Phase.RESET: False, Phase.RESONATE: True, Phase.LEARN: True}.get(self.phase)

    @property
    def joined(self) -> int | None:
        """The category whose cluster the input joins, from that verdict on."""
        return self.presentation.search.joined if self.presentation and self.passed else None

    @property
    def learner(self) -> int | None:
        """The category whose weights this step changes."""
        learns = self.presentation and self.phase is Phase.LEARN and self.run.record.events[self.index]
        return self.active if learns else None


def weight_rows(network: Network, nodes: Ints, bottom_up: bool = False) -> Floats:
    """The top-down or bottom-up weights of ascending nodes. The last may be the uncommitted one."""
    model = network.model
    W = network.weights[:, nodes[nodes < network.count]]
    rows = model.bottom_up(W) if bottom_up else model.top_down(W)
    if len(rows) == len(nodes):
        return rows
    uncommitted = model.uncommitted()
    return np.vstack([rows, uncommitted[bottom_up] if uncommitted else np.zeros(model.components)])


def template(network: Network, j: int) -> Floats:
    return weight_rows(network, np.array([j])).ravel()
