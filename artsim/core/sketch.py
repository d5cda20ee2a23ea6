"""The arrays of the filter in `adapters.shortlist`."""

from typing import NamedTuple, Self

import numpy as np

from artsim.core.arrays import Array, Floats, Ints, aligned_zeros
from artsim.core.lanes import BLOCK


class Sketch(NamedTuple):
    input: Array  # bytes
    weights: Array  # bytes
    gains: Array  # each category's choice value for one step of |I∧w|; 0 until it is sketched
    bounds: Array  # on the choice values
    sizes: Floats  # each category's |w| when it was sketched
    # These three have an entry for each block of categories in which one may pass.
    firsts: Ints  # its first category
    rivals: Ints  # the set of those that may pass
    lacking: Array  # for each category, at most |I| − |I∧w|, in steps
    listed: Ints  # the categories that T and M then stand for

    @classmethod
    def blank(cls, size: int, columns: int) -> Self:
        """Room for so many categories, of `size` bytes each."""
        size += -size % 4
        columns += -columns % BLOCK
        weights = aligned_zeros((columns, size), np.uint8).ravel()
        gains, bounds = aligned_zeros((2, columns), np.float32)
        firsts, rivals, listed = np.zeros((3, columns), np.int64)
        lacking = np.zeros(columns, np.uint16)
        row = np.zeros(size, np.uint8)
        return cls(row, weights, gains, bounds, np.zeros(columns), firsts, rivals, lacking, listed)


NO_SKETCH = Sketch.blank(0, 0)
