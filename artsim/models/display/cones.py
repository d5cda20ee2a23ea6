"""A cone about a template, as it looks in a plane: a wedge from the origin."""

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.geometry import Axes, in_plane
from artsim.models.vectors import lengths

RIGHT_ANGLE = np.pi / 2
_TINY_ANGLE = 1e-9  # keeps rounding from putting a template outside its own wedge


def on_arc(bearings: Floats) -> Floats:
    return np.stack([np.cos(bearings), np.sin(bearings)], axis=-1)


def wedges(templates: Floats, reach: Floats, axes: Axes, theta: float) -> Floats:
    """Each cone projected on the unit square, with a line along its template.

    `templates` have length 1, and `reach` is each cone's half-angle.
    """
    tips = in_plane(templates, axes)
    if len(axes) == 1:  # a lone feature has only one direction
        return np.stack([tips * (0, 1), tips], axis=1)
    bearing = np.arctan2(tips[:, 1], tips[:, 0])
    spread = np.arcsin(np.minimum(np.sin(reach) / np.maximum(lengths(tips), _TINY_ANGLE), 1))
    low, high = bearing - spread - _TINY_ANGLE, bearing + spread + _TINY_ANGLE
    if templates.shape[1] == 2:
        low, high = _before_denoising(low, high, np.arcsin(theta))
    low, high = np.clip((low, high), 0, RIGHT_ANGLE)
    edges = on_arc(np.column_stack([low, np.clip(RIGHT_ANGLE / 2, low, high), high]))
    origin = np.zeros((len(tips), 1, 2))
    return np.hstack([origin, tips[:, None], origin, edges / edges.max(axis=-1, keepdims=True)])


def _before_denoising(low: Floats, high: Floats, snap: float) -> tuple[Floats, Floats]:
    """Points within `snap` of an axis are moved onto it, so they pass or fail with the axis."""
    inner_low, inner_high = np.clip((low, high), snap, RIGHT_ANGLE - snap)
    return np.where(low <= 0, 0, inner_low), np.where(high >= RIGHT_ANGLE, RIGHT_ANGLE, inner_high)
