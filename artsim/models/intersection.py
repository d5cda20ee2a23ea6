"""How the models that match by intersection lay out their rows: the components, and then their sum."""

from typing import ClassVar

import numpy as np

from artsim.core.arrays import Array, Floats, Ints, copy_rows, fastest_order
from artsim.core.choosing import BLANK, NO_WINNER, OUT_OF_RANGE
from artsim.core.kind import ModelKind
from artsim.core.model import Model, P
from artsim.core.scale import Rescaling


class PackedBits(Model[P]):
    """64 bits to a word."""

    needs_bits = True
    state_type: ClassVar[type[np.generic]] = np.uint64

    def __init__(self, kind: ModelKind, parameters: P, features: int) -> None:
        super().__init__(kind, parameters, features)
        self.state_rows = -(-features // 64) + 1

    def encode(self, a: Array) -> tuple[Array, Ints]:
        bits = a if a.dtype.kind in "bu" else a != 0
        if bits.shape[1] % 8:
            packed = np.packbits(bits, axis=1)
        else:  # all rows as one, which is several times as fast
            packed = np.packbits(bits).reshape(len(a), bits.shape[1] // 8)
        inputs = np.zeros((len(a), self.state_rows), np.uint64)
        copy_rows(packed, inputs)
        counts = np.bitwise_count(inputs, order=fastest_order(inputs))
        inputs[:, -1] = np.einsum("ij->i", counts, dtype=np.uint64)
        return inputs, np.where(inputs[:, -1], NO_WINNER, BLANK)

    def top_down(self, W: Array) -> Floats:
        packed = np.ascontiguousarray(W[:-1].T).view(np.uint8)
        return np.unpackbits(packed, axis=1, count=self.features).astype(np.float64)

    def state_from(self, top_down: Floats, bottom_up: Floats | None) -> Array:
        return self.encode(top_down)[0].T


class OneWeightSet(Model[P]):
    """T = |I∧w| / (α + |w|) needs no bottom-up weights, so those on screen are w / (α + |w|)."""

    alpha: float
    beta = 1.0

    def bottom_up(self, W: Array) -> Floats:
        return np.asarray(self.top_down(W) / (self.alpha + W[-1, :, None]))

    def uncommitted(self) -> tuple[Floats, Floats]:
        ones = np.ones(self.components)
        return ones, ones / (self.alpha + len(ones))


class RealComponents(OneWeightSet[P]):
    """A real number for each component."""

    def encode(self, a: Array) -> tuple[Array, Ints]:
        d = self.features
        a = np.asarray(a, np.float64)
        inputs = np.empty((len(a), self.state_rows))
        marks = np.full(len(a), NO_WINNER, np.int32)
        copy_rows(a, inputs)
        if self.complement_coded:
            copy_rows(1 - a, inputs[:, d:])
            inputs[:, -1] = d
        else:
            inputs[:, -1] = inputs[:, :d].sum(axis=1)
            marks[inputs[:, -1] == 0] = BLANK
            marks[((a < 0) | (a > 1)).any(axis=1)] = OUT_OF_RANGE
        return inputs, marks

    def top_down(self, W: Array) -> Floats:
        return W[:-1].T

    def state_from(self, top_down: Floats, bottom_up: Floats | None) -> Floats:
        return np.vstack([top_down.T, np.cumsum(top_down, axis=1)[:, -1]])  # added in the kernels' order

    def rescaled(self, W: Array, change: Rescaling) -> Floats:
        change = change.with_complement() if self.complement_coded else change
        w = change.apply(W[:-1]).clip(0, 1)
        return np.vstack([w, w.sum(axis=0)])
