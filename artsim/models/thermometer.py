"""Real values as bits. With L levels, a value a is rounded to q = ⌊L a + ½⌋, and its first q bits are on."""

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.geometry import Axes, Outlines, Region, in_plane, rectangles
from artsim.core.numbers import counted


class Thermometer:
    def __init__(self, levels: int, complement: bool) -> None:
        self.levels = levels
        self.complement = complement
        self.edges = (np.arange(levels + 2) - 0.5) / levels  # level q lies between edges q and q + 1

    def code(self, a: Array) -> Array:
        """Rows of bits: each feature's in turn, and then all their complements."""
        if self.levels == 1 and a.dtype == np.uint8:
            bits = a.view(bool)
        else:
            bits = (a[..., None] >= self.edges[1:-1] - TOLERANCE).reshape(len(a), a.shape[1] * self.levels)
        return np.hstack([bits, ~bits]) if self.complement else bits

    def overflows(self, a: Array) -> Array:
        if a.min(initial=0) >= self.edges[0] and a.max(initial=0) <= self.edges[-1]:
            return np.zeros(len(a), bool)  # the usual case, without the slow pass along each row
        return np.asarray(((a < self.edges[0]) | (a > self.edges[-1])).any(axis=1))

    def outlines(self, w: Floats, axes: Axes) -> Outlines:
        """A template's ones give its lowest level, and those of its complement half its highest."""
        ones = self._by_feature(w).sum(axis=-1).astype(int)
        low, high = (
            (ones[:, 0], self.levels - ones[:, 1]) if self.complement else (0 * ones[:, 0], ones[:, 0])
        )
        sides = (in_plane(self.edges[edge].clip(0, 1), axes) for edge in (low, high + 1))
        return Outlines("box" if self.complement else "corner", rectangles(*sides), np.zeros(len(w), bool))

    def acceptance(self, w: Floats, a: Array, axes: Axes, rho: float) -> Region:
        """The cells of the grid where |I∧w| − ρ|I| ≥ 0. That surplus is a sum over the features."""
        gains = self._by_feature(w) - (rho - TOLERANCE)  # of each bit, if it is on
        every_level = self._by_feature(self.code(np.arange(self.levels + 1)[:, None] / self.levels))
        by_level = np.einsum("qhl,hfl->fq", every_level[:, :, 0], gains[:, list(axes)])
        I = self.code(a[None])[0]
        unplotted = np.delete((self._by_feature(I) * gains).sum(axis=(0, 2)), axes).sum()
        across, up = by_level[0], by_level[1] if len(axes) > 1 else np.zeros(self.levels + 1)
        missing = counted(int(I.sum() - I @ w), "bit")
        return Region(
            self._staircase(across[:, None] + up + unplotted >= 0),
            "the cells of its grid that share enough bits with it",
            f"its template lacks {missing} of the point",
        )

    def _by_feature(self, vectors: Array) -> Array:
        """The last axis as halves × features × levels."""
        halves = 1 + self.complement
        return vectors.reshape(
            *vectors.shape[:-1], halves, vectors.shape[-1] // (halves * self.levels), self.levels
        )

    def _staircase(self, cells: Array) -> Floats:
        """The outline of cells that are unbroken in each row and column."""
        columns = np.flatnonzero(cells.any(axis=1))
        x = np.column_stack([columns, columns + 1]).ravel()
        bottom = cells[columns].argmax(axis=1).repeat(2)
        top = bottom + cells[columns].sum(axis=1).repeat(2)
        return self.edges.take(np.vstack([np.column_stack([x, top]), np.column_stack([x, bottom])[::-1]]))
