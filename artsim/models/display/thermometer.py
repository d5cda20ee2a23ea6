"""ARTMAP's categories: boxes on the grid of its levels."""

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.display import display_of
from artsim.core.geometry import Axes, Outlines, in_plane, rectangles
from artsim.models.artmap import CodedArt1
from artsim.models.display.intersection import Art1Display, IntersectionDisplay


@display_of.register(CodedArt1)
class ThermometerDisplay(IntersectionDisplay[CodedArt1]):
    def __init__(self, model: CodedArt1) -> None:
        super().__init__(model)
        self._levels = model.thermometer.levels
        self._edges = model.thermometer.edges

    @property
    def coding(self) -> str:
        return super().coding if self._levels == 1 else f"{super().coding}, {self._levels} bits each"

    def largest_bottom_up(self, W: Array) -> float:
        return max(Art1Display(self.model.art1).largest_bottom_up(W), float(self.model.uncommitted()[1][0]))

    def outlines(self, W: Array, axes: Axes) -> Outlines:
        """A template's ones give its lowest level, and those of its complement half its highest."""
        ones = self._by_feature(self.model.top_down(W)).sum(axis=-1).astype(int)
        if self.model.complement_coded:
            noun, low, high = "box", ones[:, 0], self._levels - ones[:, 1]
        else:
            noun, low, high = "corner", 0 * ones[:, 0], ones[:, 0]
        sides = (in_plane(self._edges[edge].clip(0, 1), axes) for edge in (low, high + 1))
        return Outlines(noun, rectangles(*sides), np.zeros(len(ones), bool))

    def box_ends(self, W: Array) -> tuple[Floats, Floats] | None:
        if self._levels == 1 or not self.model.complement_coded:
            return None
        ones = self._by_feature(self.model.top_down(W)).sum(axis=-1).astype(int)
        edges = self._edges.clip(0, 1)
        return edges[ones[:, 0]], edges[self._levels - ones[:, 1] + 1]

    def acceptance(self, column: Array, a: Array, axes: Axes, rho: float) -> Floats:
        """The cells of the grid where |I∧w| − ρ|I| ≥ 0. That surplus is a sum over the features."""
        gains = self._by_feature(self.model.top_down(column)[0]) - (rho - TOLERANCE)  # of each bit that is on
        levels = np.arange(self._levels + 1)[:, None] / self._levels
        every_level = self._by_feature(self.model.thermometer.code(levels))
        by_level = np.einsum("qhl,hfl->fq", every_level[:, :, 0], gains[:, list(axes)])
        unplotted = np.delete((self._by_feature(self.model.f0(a)) * gains).sum(axis=(0, 2)), axes).sum()
        up = by_level[1] if len(axes) > 1 else np.zeros(self._levels + 1)
        return self._staircase(by_level[0][:, None] + up + unplotted >= 0)

    def _by_feature(self, vectors: Array) -> Array:
        """The last axis as halves × features × levels."""
        halves = 2 if self.model.complement_coded else 1
        features = vectors.shape[-1] // (halves * self._levels)
        return vectors.reshape(*vectors.shape[:-1], halves, features, self._levels)

    def _staircase(self, cells: Array) -> Floats:
        """The outline of cells that are unbroken in each row and column."""
        columns = np.flatnonzero(cells.any(axis=1))
        x = np.column_stack([columns, columns + 1]).ravel()
        bottom = cells[columns].argmax(axis=1).repeat(2)
        top = bottom + cells[columns].sum(axis=1).repeat(2)
        return self._edges.take(np.vstack([np.column_stack([x, top]), np.column_stack([x, bottom])[::-1]]))
