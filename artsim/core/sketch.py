"""The arrays of the filter in `adapters.shortlist`."""

from typing import NamedTuple, Self

import numpy as np

from artsim.core.arrays import Array, Floats, Ints, aligned_zeros
from artsim.core.lanes import BLOCK

ROWS = 32  # inputs that are sketched at a time
_PADDING = 4  # bytes, since they are read in fours
LARGEST_SIZE = 1 << 29  # in steps
ABSENT = -2 * LARGEST_SIZE  # the size of a category that is not sketched, or does not exist


class Sketch(NamedTuple):
    inputs: Array  # bytes, row after row
    weights: Array  # bytes, in blocks of 32 categories; each block goes byte by byte
    category: Array  # the bytes of one, on their way there
    copies: Array  # W transposed, since a contiguous category is quicker to read; `view` it as W's type

    # For each category. The unit is a step of a byte.
    sizes: Ints  # |w|, rounded up
    surplus: Floats  # what that rounding added
    gains: Floats  # the choice value for one step of |I∧w|

    # For each category, and the present input.
    overlaps: Ints  # at least |I∧w|
    bounds: Floats  # at least the choice value

    rivals: Ints  # for each block, the set of its categories that may pass vigilance
    blocks: Ints  # a list of the blocks that have any
    passed: Ints  # a list of the categories that were computed exactly, and did pass

    @classmethod
    def blank(cls, W: Array, size: int) -> Self:
        """With room for W. `size` is the number of bytes that stand for each weight."""
        rows, columns = W.shape
        columns += -columns % BLOCK
        inputs = np.zeros(ROWS * rows * size + _PADDING, np.uint8)
        category = np.zeros(rows * size + _PADDING, np.uint8)
        weights = aligned_zeros((columns, len(category)), np.uint8).ravel()
        sizes, overlaps = aligned_zeros((2, columns), np.int32)
        surplus, gains, bounds = aligned_zeros((3, columns), np.float64)
        rivals, blocks, passed = np.zeros((3, columns), np.int64)
        sizes.fill(ABSENT)
        copies = np.empty((columns, rows))
        return cls(
            inputs, weights, category, copies, sizes, surplus, gains, overlaps, bounds, rivals, blocks, passed
        )

    def erase(self) -> None:
        self.sizes.fill(ABSENT)


NO_SKETCH = Sketch.blank(np.zeros((0, 0)), 0)
