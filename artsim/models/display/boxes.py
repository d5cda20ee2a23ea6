"""The geometry of fuzzy weights: w = (low, 1 − high) is a box, and w without its complement a corner."""

from itertools import product

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.geometry import Axes, Outlines, clip, in_plane, rectangles


def sides(w: Floats) -> tuple[Floats, Floats]:
    d = w.shape[-1] // 2
    return w[..., :d], 1 - w[..., d:]


def boxes(w: Floats, axes: Axes) -> Outlines:
    low, high = (in_plane(side, axes) for side in sides(w))
    inside_out = np.asarray((low - high).max(axis=1) > TOLERANCE)  # a young box under slow learning
    return Outlines("box", rectangles(np.minimum(low, high), np.maximum(low, high)), inside_out)


def box_reach(w: Floats, rho: float) -> float:
    """How far from a box a point may be, by city-block distance: d(1 − ρ) − the box's size."""
    low, high = sides(w)
    return len(low) * (1 - rho) - float(np.maximum(high - low, 0).sum())


def box_distances(w: Floats, a: Array) -> Floats:
    """From a point to a box, along each feature."""
    low, high = np.sort(sides(w), axis=0)
    return np.asarray(np.maximum(np.maximum(low - a, a - high), 0))


def octagon(w: Floats, a: Array, axes: Axes, rho: float) -> Floats:
    """The points within reach of the box."""
    unplotted = float(np.delete(box_distances(w, a), axes).sum())
    r = box_reach(w, rho) - unplotted
    (x0, y0), (x1, y1) = in_plane(np.sort(sides(w), axis=0), axes)
    xs = (x0 - r, x0 - r, x0, x1, x1 + r, x1 + r, x1, x0)
    ys = (y0, y1, y1 + r, y1 + r, y1, y0, y0 - r, y0 - r)
    return np.column_stack((xs, ys)) if r >= -TOLERANCE else np.zeros((0, 2))


def corners(w: Floats, axes: Axes) -> Outlines:
    corner = in_plane(w, axes)
    origin = in_plane(np.zeros_like(w), axes)
    return Outlines("corner", rectangles(origin, corner), np.zeros(len(w), bool))


def corner_region(w: Floats, a: Array, axes: Axes, rho: float) -> Floats:
    """Where |a∧w| ≥ ρ|a|. Each way of taking the minima is one half-plane."""

    def surplus(a: Array, w: Floats) -> float:
        return float((np.minimum(a, w) - rho * a).sum())

    corner = in_plane(w, axes)
    unplotted = surplus(a, w) - surplus(in_plane(a, axes), corner)
    polygon = rectangles(np.zeros(2), np.ones(2))
    for below in map(np.array, product((0, 1), repeat=2)):
        polygon = clip(polygon, below - rho, float((1 - below) @ corner) + unplotted + TOLERANCE)
    return polygon
