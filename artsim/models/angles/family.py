"""What the three models share: an input is a direction."""

from typing import TypeVar

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import BLANK, NO_WINNER, OUT_OF_RANGE
from artsim.core.given import LARGEST_WEIGHT
from artsim.core.kind import ModelKind
from artsim.core.model import Model, Settling
from artsim.models.angles.coding import AngularParameters, f
from artsim.models.vectors import directions

P = TypeVar("P", bound=AngularParameters)


class Angular(Model[P]):
    """A row for the kernels is I, followed by `spare_vectors` vectors of the same length as scratch."""

    settling = Settling.LABELS  # a template follows its latest members, so it never comes to rest
    top_down_limits = (0.0, LARGEST_WEIGHT)
    spare_vectors = 0

    def __init__(self, kind: ModelKind, parameters: P, features: int) -> None:
        super().__init__(kind, parameters, features)
        self.competes = True
        self.complement_coded = parameters.coding == "lifted"
        self.compares_directions = parameters.coding == "raw"
        self.theta = parameters.threshold(self.components)

    def value_taken(self, name: str) -> float | None:
        return self.theta if name == "theta" else super().value_taken(name)

    def lifted(self, a: Array) -> Floats:
        """The row, with its complement if the coding is lifted."""
        return super().f0(a)

    def direction(self, a: Array) -> Floats:
        return directions(self.lifted(a))

    def signal(self, a: Array) -> Floats:
        """The direction without its noise, which is what categories are compared with."""
        return directions(f(self.direction(a), self.theta)) if self.theta else self.direction(a)

    def f0(self, a: Array) -> Floats:
        return self.signal(a)

    def encode(self, a: Array) -> tuple[Array, Ints]:
        inputs = np.zeros((len(a), self.components * (1 + self.spare_vectors)))
        inputs[:, : self.components] = self.f0(a)
        marks = np.where(inputs[:, : self.components].any(axis=1), NO_WINNER, BLANK)
        marks[(self.lifted(a) < 0).any(axis=1)] = OUT_OF_RANGE
        return inputs, marks

    def templates(self, W: Array) -> Floats:
        """A row of length 1 per category."""
        return directions(self.top_down(W))

    def centres(self, templates: Floats) -> Floats:
        """A lifted template (p, q) stands for the point p / (p + q)."""
        p, q = np.hsplit(templates, 2)
        return np.asarray(np.divide(p, p + q, out=np.full_like(p, 0.5), where=p + q > 0))
