"""The convex hull of each category's members, for axes on which its own shape cannot be drawn."""

import numpy as np

from artsim.core.arrays import Floats, Ints

_SAMPLED = 20_000
_ANGLES = np.linspace(0, 2 * np.pi, 64, endpoint=False)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def hulls(points: Floats, labels: Ints, categories: list[int]) -> dict[int, Floats]:
    """Through the outermost member in each of many directions. `points` is two rows of coordinates."""
    stride = 1 + len(labels) // _SAMPLED
    points = points[:, ::stride]
    labels = labels[::stride]
    found = {}
    for j in categories:
        members = points[:, labels == j]
        if members.size:
            outermost = (_DIRECTIONS @ members).argmax(axis=1)
            corners = outermost[outermost != np.roll(outermost, 1)]
            found[j] = members[:, corners if len(corners) else outermost[:1]].T
    return found
