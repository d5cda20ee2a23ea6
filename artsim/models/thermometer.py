"""Real values as bits. With L levels, a value a is rounded to q = ⌊L a + ½⌋, and its first q bits are on."""

import numpy as np

from artsim.core.arrays import Array, copy_rows, is_within_unit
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
        if not self.complement:
            return bits
        both = np.empty((len(a), 2 * bits.shape[1]), bool)
        copy_rows(bits, both)
        copy_rows(~bits, both[:, bits.shape[1] :])
        return both

    def overflows(self, a: Array) -> Array:
        if is_within_unit(a):
            return np.zeros(len(a), bool)  # the usual case, without the slow pass along each row
        return np.asarray(((a < self.edges[0]) | (a > self.edges[-1])).any(axis=1))
