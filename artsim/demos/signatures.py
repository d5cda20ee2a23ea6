"""Signatures as small grey pictures, and simulated hands that sign or copy one."""

from collections.abc import Sequence

import numpy as np

from artsim.core.arrays import Floats
from artsim.demos.handwriting import Stroke

SHAPE = 12, 28  # rows and columns of a picture
OWN_HAND, FORGER = 0.02, 0.06  # how far each strays, in shares of the signature's size
_SAMPLES = 300
_PEN_RADIUS = 0.7  # in pixels
_WAVES = 4


def sample_signature() -> list[Floats]:
    """Loops of several heights on a slant, and a line under them. The pad's width is 1."""
    t = np.linspace(0, 7 * 2 * np.pi, 170)
    height = np.interp(t, np.linspace(0, t[-1], 8), (0.3, 0.26, 0.06, 0.07, 0.2, 0.06, 0.08, 0.02))
    up = height * (1 - np.cos(t)) / 2
    x = 0.12 + 0.72 * t / t[-1] + 0.2 * height * np.sin(t) + 0.35 * up
    line = np.linspace(0, 1, 20)
    return [np.column_stack([x, 0.35 - up]), np.column_stack([0.15 + 0.7 * line, 0.43 - 0.05 * line**2])]


def signed_again(strokes: Sequence[Stroke | Floats], strays: float, rng: np.random.Generator) -> list[Floats]:
    """The strokes, bent by a few slow waves."""
    points = np.concatenate(strokes)
    size = float(np.ptp(points, axis=0).max()) or 1.0
    frequencies = rng.normal(0, 7 / size, (2, _WAVES))
    phases = rng.uniform(0, 2 * np.pi, _WAVES)
    shifts = rng.normal(0, strays * size / np.sqrt(_WAVES / 2), (_WAVES, 2))
    return [each + np.sin(np.asarray(each) @ frequencies + phases) @ shifts for each in strokes]


def inked(strokes: Sequence[Stroke | Floats]) -> Floats:
    """Stretched to fill the picture, so that its place and size make no difference."""
    points = np.concatenate([_evenly(np.asarray(stroke)) for stroke in strokes])
    extent = np.ptp(points, axis=0)
    extent = np.maximum(extent, max(extent.max() / 8, 1e-9))
    centred = (points - (points.min(axis=0) + points.max(axis=0)) / 2) / extent
    x, y = ((centred + 0.5) * (np.array(SHAPE[::-1]) - 3) + 1).T
    rows, columns = (np.arange(side)[:, None] for side in SHAPE)
    squares = ((rows - y) ** 2)[:, None] + (columns - x) ** 2
    return np.asarray(np.exp(-squares.min(axis=2) / (2 * _PEN_RADIUS**2))).round(2)


def _evenly(stroke: Floats) -> Floats:
    along = np.append(0, np.linalg.norm(np.diff(stroke, axis=0), axis=1).cumsum())
    at = np.linspace(0, along[-1], 1 + int(_SAMPLES * min(along[-1], 2) / 2))
    return np.column_stack([np.interp(at, along, each) for each in stroke.T])
