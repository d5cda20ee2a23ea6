"""One input meeting the network: its search, and the weights before and after."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import NO_CLASS
from artsim.core.display import Dynamics, display_of
from artsim.core.network import Network
from artsim.core.search import Search
from artsim.core.sweeps import Sweep, Sweeping
from artsim.sim.run import Run
from artsim.sim.steps import Phase, Step, plan


@dataclass(frozen=True, eq=False)
class Presentation:
    source: int | None  # an index into the experiment's inputs; None for a probe
    name: str
    values: Array  # in the data's own units
    label: int
    before: Network
    after: Network
    search: Search

    @classmethod
    def of(cls, run: Run, index: int) -> Self:
        experiment = run.experiment
        source = int(run.sources(np.array([index]))[0])
        values = experiment.inputs[source]
        label = int(experiment.labels[source])
        before, after = run.network_after(index), run.network_after(index + 1)
        search = before.explain(values, label=label)
        return cls(source, experiment.input_name(source), values, label, before, after, search)

    @classmethod
    def probe(cls, network: Network, values: Array, name: str, label: int = NO_CLASS) -> Self:
        return cls(None, name, values, label, network, network, network.explain(values, may_commit=False))

    @property
    def is_probe(self) -> bool:
        return self.source is None

    @cached_property
    def a(self) -> Array:
        return self.before.scale.apply(self.values)

    @cached_property
    def I(self) -> Floats:  # noqa: E743
        return self.before.model.f0(self.a)

    def column(self, j: int) -> Array:
        """A category's state before this presentation. It is empty for the uncommitted node."""
        return self.before.weights[:, j : j + 1]

    @cached_property
    def dynamics(self) -> Dynamics | None:
        if not len(self.search):
            return None
        return display_of(self.before.model).dynamics(self.a, self.before.weights, self.search)

    @cached_property
    def sweeps(self) -> tuple[Sweep, ...]:
        """F1's sublayers as numbers, if the model has any."""
        display = display_of(self.before.model)
        if not (len(self.search) and isinstance(display, Sweeping)):
            return ()
        return display.sweeps(self.a, self.before.weights, self.search)

    def time_after(self, step_number: int) -> float:
        """How far the dynamics have got at the end of a step."""
        dynamics = self.dynamics
        assert dynamics
        start = float(dynamics.times[0])
        end = float(dynamics.times[-1])
        if step_number < 0 or step_number == len(self.steps) - 1:
            return start if step_number < 0 else end
        step = self.steps[step_number]
        attempts = dynamics.attempts
        if step.attempt is None:
            return (start + attempts[0][0]) / 2
        k = max(step.attempt, step.inhibited - 1)
        on, judged = attempts[k]
        following = attempts[k + 1][0] if k + 1 < len(attempts) else end
        times = {
            Phase.CHOOSE: on,
            Phase.EXPECT: (on + judged) / 2,
            Phase.MATCH: judged,
            Phase.RESET: (judged + following) / 2,
        }
        return times.get(step.phase, judged + (following - judged) / 8)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        supervised = bool(self.before.model.teacher)
        search = self.search
        return plan(len(search.resets), search.winner, not self.is_probe, supervised, len(search))
