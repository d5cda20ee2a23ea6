"""The geometry of a mean and a covariance: the points at one distance from the mean are an ellipse."""

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.geometry import Axes, in_plane, rectangles
from artsim.models.vectors import symmetric_root

_ANGLES = np.linspace(0, 2 * np.pi, 72, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_BEYOND_ANY_VIEW = 10


def ellipses(centres: Floats, S: Floats) -> Floats:
    """The points one standard deviation from each centre. For a lone feature they are a circle."""
    in_two_features = S * np.eye(2) if S.shape[-1] == 1 else S
    return np.asarray(centres[..., None, :] + _CIRCLE @ symmetric_root(in_two_features))


def discs(centres: Floats, radii: Array) -> Floats:
    return np.asarray(centres[..., None, :] + radii[..., None, None] * _CIRCLE)


def section(a: Array, axes: Axes, z: Floats, A: Floats, limit: float) -> Floats:
    """An ellipsoid cut by the plane through `a`: the moves δ along the axes with |z + Aδ|² ≤ limit."""
    if limit == np.inf:
        here = in_plane(a, axes)
        return rectangles(np.minimum(here, 0) - _BEYOND_ANY_VIEW, np.maximum(here, 1) + _BEYOND_ANY_VIEW)
    inverse = np.linalg.pinv(A)
    to_centre = -inverse @ z
    # The features that are not plotted use up part of the limit.
    left = limit - float(np.sum((z + A @ to_centre) ** 2)) * (len(a) > len(axes))
    if left < 0:
        return np.zeros((0, 2))
    centre = in_plane(a, axes)
    centre[: len(axes)] += to_centre
    return ellipses(centre, left * inverse @ inverse.T)
