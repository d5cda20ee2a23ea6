"""A model whose category is one vector, w, and whose equations take whole vectors."""

from abc import abstractmethod

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import NO_WINNER
from artsim.core.errors import InputError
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
        if self.has_one_bottom_up:  # such as a radius, which belongs to no one feature
            return np.repeat(W[-1:], self.components, axis=0).T
        return self._as_matrix(W[self.components :] if self.state_rows > self.components else W)

    def state_from(self, top_down: Floats, bottom_up: Floats | None) -> Floats:
        """By default the numbers that follow the top-down weights are 0."""
        more = self.state_rows - self.components
        if more <= 0:
            return top_down.T[: self.state_rows]
        if more > self.components:
            raise InputError(f"A category of {self.title} has more weights than two matrices can give.")
        if bottom_up is None:
            bottom_up = np.zeros_like(top_down)
        if self.has_one_bottom_up and np.ptp(bottom_up, axis=1).any():
            raise InputError(f"In {self.title} a category has one bottom-up number, repeated along its row.")
        return np.hstack([top_down, bottom_up[:, :more]]).T

    def lay_out(self, numbers: int) -> None:
        """Say how many numbers w has."""
        self.state_rows = numbers
        self.has_own_bottom_up = numbers > self.components
        self.has_one_bottom_up = numbers == self.components + 1

    def _as_matrix(self, W: Array) -> Floats:
        rows = W[: self.components]
        return np.pad(rows, ((0, self.components - len(rows)), (0, 0))).T
