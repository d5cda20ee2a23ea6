"""Seeded point clouds in the unit square, each point with the number of its group."""

from __future__ import annotations  # so that numpy.random is loaded when it is used

from collections.abc import Callable

import numpy as np

from artsim.core.arrays import Floats, Ints
from artsim.core.scale import Scale
from artsim.sim.dataset import Dataset


def _blobs(group: Ints, groups: int, rng: np.random.Generator) -> Floats:
    # Each centre is the candidate farthest from those before it, so that blobs rarely merge.
    centres = rng.uniform(0.15, 0.85, (1, 2))
    for _ in range(groups - 1):
        candidates = rng.uniform(0.15, 0.85, (12, 2))
        gaps = np.linalg.norm(candidates[:, None] - centres, axis=2).min(axis=1)
        centres = np.vstack([centres, candidates[gaps.argmax()]])
    return centres[group]


def _arcs(angle: Floats) -> Floats:
    return np.column_stack([np.cos(angle), np.sin(angle)])


def _rings(group: Ints, groups: int, rng: np.random.Generator) -> Floats:
    radius = 0.4 * (group + 1) / groups
    return np.asarray(0.5 + radius[:, None] * _arcs(rng.uniform(0, 2 * np.pi, len(group))))


def _moons(group: Ints, groups: int, rng: np.random.Generator) -> Floats:
    radius = 0.8 / (groups + 1)
    side = np.where(group % 2, -1, 1)
    centres = np.column_stack([0.1 + radius * (group + 1), 0.5 - side * radius / 4])
    return np.asarray(centres + radius * side[:, None] * _arcs(rng.uniform(0, np.pi, len(group))))


def _spirals(group: Ints, groups: int, rng: np.random.Generator) -> Floats:
    along = np.sqrt(rng.uniform(0.02, 1, len(group)))  # the root spreads the points evenly along an arm
    return np.asarray(0.5 + 0.42 * along[:, None] * _arcs(2 * np.pi * (1.5 * along + group / groups)))


# None: uniform in the square, with no groups or spread to choose.
SHAPES: dict[str, Callable[[Ints, int, np.random.Generator], Floats] | None] = {
    "blobs": _blobs,
    "rings": _rings,
    "moons": _moons,
    "spirals": _spirals,
    "circle": None,
    "uniform": None,
}


def generate(
    shape: str, count: int, seed: int, groups: int = 2, spread: float = 0.04, flipped: float = 0
) -> Dataset:
    """`flipped` is the share of the points that get a wrong class."""
    rng = np.random.default_rng(seed)
    place_points = SHAPES[shape]
    title = shape.capitalize()
    scale = Scale.unit(2)
    if place_points:
        group = rng.permutation(count) % groups
        names = [str(number + 1) for number in range(groups)]
        points = place_points(group, groups, rng) + rng.normal(0, spread, (count, 2))
        points = np.abs((points + 1) % 2 - 1).round(4)  # reflected at the edges: clipping would pile them up
    else:
        points = rng.random((count, 2)).round(4)
        if shape == "uniform":
            return Dataset.of(points, title, scale=scale)
        area = np.pi * ((points - 0.5) ** 2).sum(axis=1)  # the circle covers half of the square
        group = (area >= 0.5).astype(int)
        names = ["inside", "outside"]
    wrong = rng.permutation(count)[: round(flipped * count)]
    group[wrong] = (group[wrong] + 1) % len(names)
    return Dataset.of(points, title, scale=scale, class_names=names, classes=group)
