"""Regions without a closed form, found by asking a model which rows pass."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.geometry import Axes, in_plane

Test = Callable[[Floats], Array]  # whether each row passes

_MARGIN = 0.1  # regions are followed this far beyond the unit square
_FINE_GRID = np.outer((-1, 1), np.geomspace(1e-4, 0.02, 6)).ravel()
_MOST_FEATURES = 16  # past this, outlining every category would slow the drawing


class Resolution(NamedTuple):
    cells: int  # of the grid, across the unit square
    rays: int
    halvings: int  # of a cell; a ray gets three more


FINE = Resolution(40, 64, 8)
COARSE = Resolution(20, 32, 5)  # for a test that takes its rows one at a time


def border(test: Test, inside: Floats, outside: Floats, halvings: int) -> Floats:
    """By bisection, the last row that passes on each way from `inside` to `outside`."""
    for _ in range(halvings):
        middle = (inside + outside) / 2
        passed = test(middle)[..., None]
        inside = np.where(passed, middle, inside)
        outside = np.where(passed, outside, middle)
    return inside


def _rows_at(points: Floats, through: Array, axes: Axes) -> Floats:
    """The rows that are plotted at `points`, and equal `through` in every other feature."""
    rows = np.empty((*points.shape[:-1], through.shape[-1]))
    rows[...] = through
    rows[..., list(axes)] = points[..., : len(axes)]
    return rows


def traced_outlines(test: Test, centres: Floats, axes: Axes, resolution: Resolution = FINE) -> Floats:
    """Each category's region in the plane through its centre, traced along rays from that centre.

    `test` gets an array of categories × rays × features.
    """
    rays = np.exp(2j * np.pi * np.arange(resolution.rays) / resolution.rays).view(float).reshape(-1, 2)
    start = in_plane(centres, axes)[:, None].repeat(len(rays), axis=1)
    if centres.shape[1] > _MOST_FEATURES:
        return start
    low, high = np.minimum(start, 0) - _MARGIN, np.maximum(start, 1) + _MARGIN

    def holds(points: Floats) -> Array:
        in_view = ((low <= points) & (points <= high)).all(axis=-1)
        return np.asarray(in_view & test(_rows_at(points, centres[:, None], axes)))

    return border(holds, start, start + 2 * rays, resolution.halvings + 3)


def contour(test: Test, a: Array, centre: Floats, axes: Axes, resolution: Resolution = FINE) -> Floats:
    """A region of any shape in the plane through `a`, as one polygon. Lines of no width join its pieces."""
    lines = np.arange(round(resolution.cells * (1 + 2 * _MARGIN)) + 1) / resolution.cells - _MARGIN
    # Grid lines through the point put it on the correct side. Those near the centre find a tiny region.
    xs, ys = (
        np.unique(np.r_[lines, 0, 1, point, middle, middle + _FINE_GRID])
        for point, middle in zip(in_plane(a, axes), in_plane(centre, axes), strict=True)
    )
    grid = np.stack(np.meshgrid(xs, ys, indexing="ij"), axis=-1)
    inside = np.pad(test(_rows_at(grid, a, axes)), 1)
    path: list[tuple[complex, complex]] = []
    for loop in _loops(inside):
        path += loop + loop[:1] + path[:1]
    x, y = np.array(path, complex).reshape(-1, 2).view(float).astype(int).reshape(-1, 2, 2).T
    inner, outer = np.pad(grid, ((1, 1), (1, 1), (0, 0)), "edge")[x, y]
    return border(lambda points: test(_rows_at(points, a, axes)), inner, outer, resolution.halvings)


def _loops(inside: Array) -> Iterator[list[tuple[complex, complex]]]:
    """Marching squares. A loop lists the grid edges that it crosses, each from its inner end to its outer."""
    nodes = set((np.argwhere(inside) @ (1, 1j)).tolist())
    starts = set((np.argwhere(inside & ~np.roll(inside, -1, axis=0)) @ (1, 1j)).tolist())
    while starts:
        node, out = first = starts.pop(), 1 + 0j
        loop: list[tuple[complex, complex]] = []
        while not loop or (node, out) != first:
            loop.append((node, node + out))
            if out == 1:
                starts.discard(node)
            along = out * 1j
            if node + along not in nodes:
                out = along
            elif node + along + out not in nodes:
                node += along
            else:
                node, out = node + along + out, -along
        yield loop
