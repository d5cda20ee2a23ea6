"""Shapes that models draw in a plane of the unit cube."""

from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Array, Floats

Axes = tuple[int, ...]  # the two features that are plotted, or the only one that there is


class Outlines(NamedTuple):
    noun: str  # "box"
    polygons: Floats  # categories × vertices × 2
    unsettled: Array  # per category: its shape does not yet hold its members, and is drawn dashed


def in_plane(a: Array, axes: Axes) -> Floats:
    """The plotted coordinates of rows. A lone feature lies along the middle of the plane."""
    plotted = np.empty((*a.shape[:-1], 2))
    plotted[..., 0] = a[..., axes[0]]
    plotted[..., 1] = a[..., axes[1]] if len(axes) > 1 else 0.5
    return plotted


def rectangles(low: Floats, high: Floats) -> Floats:
    corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)], bool)
    return np.where(corners, high[..., None, :], low[..., None, :])


def clip(polygon: Floats, normal: Floats, offset: float) -> Floats:
    """The part of a convex polygon where normal·x + offset ≥ 0."""
    heights = polygon @ normal + offset
    kept = []
    for k, (vertex, height) in enumerate(zip(polygon, heights, strict=True)):
        if (heights[k - 1] < 0) != (height < 0):
            kept.append(vertex + (polygon[k - 1] - vertex) * height / (height - heights[k - 1]))
        if height >= 0:
            kept.append(vertex)
    return np.array(kept).reshape(-1, 2)
