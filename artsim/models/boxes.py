"""The geometry of fuzzy weights: w = (low, 1 − high) is a box, and w without its complement a corner."""

from itertools import product

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.geometry import Axes, Outlines, Region, clip, in_plane, rectangles
from artsim.core.numbers import told_apart


def _sides(w: Floats) -> tuple[Floats, Floats]:
    d = w.shape[-1] // 2
    return w[..., :d], 1 - w[..., d:]


def boxes(w: Floats, axes: Axes) -> Outlines:
    low, high = (in_plane(side, axes) for side in _sides(w))
    inside_out = np.asarray((low - high).max(axis=1) > TOLERANCE)  # a young box under slow learning
    return Outlines("box", rectangles(np.minimum(low, high), np.maximum(low, high)), inside_out)


def octagon(w: Floats, a: Array, axes: Axes, rho: float) -> Region:
    """The points within city-block distance R = d(1 − ρ) − size of the box."""
    low, high = _sides(w)
    R = len(a) * (1 - rho) - float(np.maximum(high - low, 0).sum())
    low, high = np.minimum(low, high), np.maximum(low, high)
    distances = np.maximum(np.maximum(low - a, a - high), 0)
    reach, distance = told_apart(R if abs(R) > TOLERANCE else 0, float(distances.sum()), 3)

    r = R - float(np.delete(distances, axes).sum())  # what the features that are not plotted leave
    (x0, y0), (x1, y1) = in_plane(low, axes), in_plane(high, axes)
    xs = (x0 - r, x0 - r, x0, x1, x1 + r, x1 + r, x1, x0)
    ys = (y0, y1, y1 + r, y1 + r, y1, y0, y0 - r, y0 - r)
    polygon = np.column_stack((xs, ys)) if r >= -TOLERANCE else np.zeros((0, 2))
    if R < -TOLERANCE:
        return Region(polygon, "no point at this vigilance", "its box is too large for this vigilance")
    return Region(
        polygon,
        f"points within {reach} of its box (L1 distance)",
        f"its reach is {reach}, the point is {distance} away",
    )


def corners(w: Floats, axes: Axes) -> Outlines:
    corner = in_plane(w, axes)
    origin = in_plane(np.zeros_like(w), axes)
    return Outlines("corner", rectangles(origin, corner), np.zeros(len(w), bool))


def corner_region(w: Floats, a: Array, axes: Axes, rho: float) -> Region:
    """Where |a∧w| ≥ ρ|a|. Each way of taking the minima is one half-plane."""

    def surplus(a: Array, w: Floats) -> float:
        return float((np.minimum(a, w) - rho * a).sum())

    corner = in_plane(w, axes)
    unplotted = surplus(a, w) - surplus(in_plane(a, axes), corner)
    polygon = rectangles(np.zeros(2), np.ones(2))
    for below in map(np.array, product((0, 1), repeat=2)):
        polygon = clip(polygon, below - rho, float((1 - below) @ corner) + unplotted + TOLERANCE)
    return Region(polygon, "points with little beyond its corner", "too much lies beyond its corner")
