"""Principal components of the scaled data, for looking at many features on two axes."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.scale import Scale
from artsim.sim.dataset import Dataset

MOST_COMPONENTS = 3
_FEW_FEATURES = 128
_SAMPLED_ROWS, _SAMPLED_WIDE_ROWS = 5000, 300
_LEAST_SPAN = 1e-6


@dataclass(frozen=True, eq=False)
class Component:
    number: int  # from 0
    share: float  # of the variance
    direction: Floats  # in the unit cube
    mean: float  # of the rows along it, which becomes 0
    low: float  # these two hold the sampled rows
    high: float

    @property
    def title(self) -> str:
        return f"PC{self.number + 1} {self.share:.0%}"

    def of(self, a: Array) -> Floats:
        return np.asarray(a @ self.direction - self.mean)


@lru_cache(maxsize=2)
def principal_components(data: Dataset, scale: Scale) -> tuple[Component, ...]:
    """The first few, from a sample of the rows. Two features need none."""
    if data.features <= 2 or data.rows < 2:
        return ()
    most = _SAMPLED_ROWS if data.features <= _FEW_FEATURES else _SAMPLED_WIDE_ROWS
    rows = np.random.default_rng(0).choice(data.rows, most, False) if data.rows > most else slice(None)
    a = np.asarray(scale.apply(data.values[rows]), float)
    centred = a - a.mean(axis=0)
    total = float((centred**2).sum()) or 1.0
    components = []
    for number, direction in enumerate(_directions(centred)):
        direction = direction * np.sign(direction[np.abs(direction).argmax()])  # the sign is arbitrary
        along = centred @ direction
        low, high = min(along.min(), -_LEAST_SPAN), max(along.max(), _LEAST_SPAN)
        mean = float(a.mean(axis=0) @ direction)
        components.append(Component(number, float(along @ along) / total, direction, mean, low, high))
    return tuple(components)


def _directions(centred: Floats) -> Floats:
    """A row for each, from the smaller of the two products of the table with itself."""
    rows, features = centred.shape
    if features <= rows:
        return np.asarray(np.linalg.eigh(centred.T @ centred)[1].T[::-1][:MOST_COMPONENTS])
    directions = np.linalg.eigh(centred @ centred.T)[1].T[::-1][:MOST_COMPONENTS] @ centred
    return np.asarray(directions / np.maximum(np.linalg.norm(directions, axis=1, keepdims=True), _LEAST_SPAN))
