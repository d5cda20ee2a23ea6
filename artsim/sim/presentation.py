"""One input meeting the network: its search, and the weights before and after."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.network import Network
from artsim.core.search import Search
from artsim.sim.run import Run
from artsim.sim.steps import Step, plan


@dataclass(frozen=True, eq=False)
class Presentation:
    source: int | None  # an index into the experiment's inputs; None for a probe
    name: str
    values: Array  # in the data's own units
    before: Network
    after: Network
    search: Search

    @classmethod
    def of(cls, run: Run, index: int) -> Self:
        source = int(run.sources(np.array([index]))[0])
        values, before = run.experiment.inputs[source], run.network_after(index)
        name = run.experiment.input_name(source)
        return cls(source, name, values, before, run.network_after(index + 1), before.explain(values))

    @classmethod
    def probe(cls, network: Network, values: Array, name: str) -> Self:
        return cls(None, name, values, network, network, network.explain(values, may_commit=False))

    @property
    def is_probe(self) -> bool:
        return self.source is None

    @cached_property
    def scaled(self) -> Array:
        return self.before.scale.apply(self.values)

    @cached_property
    def I(self) -> Floats:  # noqa: E743
        return self.before.model.f0(self.scaled)

    def choice_text(self, j: int) -> str | None:
        model, W = self.before.model, self.before.weights[:, j : j + 1]
        return model.choice_text(self.I, model.top_down(W)[0] if j < self.before.count else None)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return plan(len(self.search.resets), self.search.winner, learns=not self.is_probe)
