"""A model whose category is one vector, w, and whose equations take whole vectors."""

from abc import abstractmethod

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import NO_WINNER
from artsim.core.model import Model, P


class VectorModel(Model[P]):
    """A column of W is w. The top-down weights are its first components, and the bottom-up ones the next."""

    @abstractmethod
    def matches(self, a: Array, w: Floats) -> Floats:
        """M for each row of `a`."""

    def encode(self, a: Array) -> tuple[Array, Ints]:
        return self.f0(a), np.full(len(a), NO_WINNER)

    def top_down(self, W: Array) -> Floats:
        return self._as_matrix(W)

    def bottom_up(self, W: Array) -> Floats:
        if self.state_rows == self.components + 1:  # such as a radius, which belongs to no one feature
            return np.repeat(W[-1:], self.components, axis=0).T
        return self._as_matrix(W[self.components :] if self.state_rows > self.components else W)

    def _as_matrix(self, W: Array) -> Floats:
        rows = W[: self.components]
        return np.pad(rows, ((0, self.components - len(rows)), (0, 0))).T
