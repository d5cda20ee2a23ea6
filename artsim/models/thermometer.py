"""Real values as bits. With L levels, a value a is rounded to q = ⌊L a + ½⌋, and its first q bits are on."""

import numpy as np

from artsim.core.arrays import Array
from artsim.core.choosing import TOLERANCE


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
