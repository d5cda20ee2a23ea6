"""Many points as dots. Which point owns each pixel is found once, so that recolouring them is quick."""

import math
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from PySide6.QtGui import QImage

from artsim.core.arrays import Array, Floats, Ints
from artsim.gui.painting.images import blank_image
from artsim.gui.painting.theme import Theme
from artsim.gui.panels.points.markers import STYLES, Colouring, colour_of

PALE = 0.25  # the opacity of the points that are not lit
_COVERS = 16  # degrees to which a dot covers a pixel
_INDEX_BITS = 24
_BLOCK = 1 << 14


def reach_of(radius: float) -> int:
    """How many pixels wide the square is that a round dot can touch."""
    return math.ceil(2 * radius + 1)


class Dots(NamedTuple):
    shape: tuple[int, int]  # rows and columns of cells
    cell: int  # the pixels of a cell's side
    filled: Ints  # the cells that a dot touches
    owners: Ints
    covers: Ints | int

    @classmethod
    def round(cls, places: Floats, inputs: Ints, shape: tuple[int, int], radius: float) -> Self:
        """Smooth discs at their exact `places`, in pixels. A pixel goes to the one that covers it most."""
        reach = reach_of(radius)
        rows, columns = (side + 2 * reach for side in shape)
        centres = places.astype(np.float32) + reach
        pixels = np.ceil(centres - radius - 1).astype(np.int32)[:, :, None] + np.arange(reach, dtype=np.int32)
        across, down = (pixels.astype(np.float32) + 0.5 - centres[:, :, None]) ** 2
        covers = (radius + 0.5 - np.sqrt(across[:, None, :] + down[:, :, None])).clip(0, 1) * _COVERS + 0.5
        claims = covers.astype(np.int32) << _INDEX_BITS | inputs.astype(np.int32)[:, None, None]
        best = np.zeros(rows * columns, np.int32)
        np.maximum.at(best, (pixels[1][:, :, None] * columns + pixels[0][:, None, :]).ravel(), claims.ravel())
        best = best.reshape(rows, columns)[reach:-reach, reach:-reach].ravel()
        filled = np.flatnonzero(best >= 1 << _INDEX_BITS)
        kept = best.take(filled)
        return cls(shape, 1, filled, kept & (1 << _INDEX_BITS) - 1, kept >> _INDEX_BITS)

    @classmethod
    def square(cls, points: Floats, gain: Floats, offset: Floats, shape: tuple[int, int], cell: int) -> Self:
        """One point for each cell. Points out of view go to a border, which is then cut off."""
        rows, columns = (-(-side // cell) for side in shape)
        owner = np.full((rows + 2) * (columns + 2), -1, np.int32)
        limits = np.array([[columns + 1], [rows + 1]])
        for start in range(0, points.shape[1], _BLOCK):
            places = points[:, start : start + _BLOCK] * (gain / cell)
            places += offset / cell + 1
            x, y = np.clip(places, 0, limits, out=places).astype(np.int32)
            owner[y * (columns + 2) + x] = np.arange(start, start + len(x), dtype=np.int32)
        owner = owner.reshape(rows + 2, -1)[1:-1, 1:-1].ravel()
        filled = np.flatnonzero(owner >= 0)
        return cls((rows, columns), cell, filled, owner.take(filled), _COVERS)

    def image(self, theme: Theme, colouring: Colouring, lit: Array | None) -> QImage:
        shades = colouring.styles(self.owners) * (_COVERS + 1) + self.covers
        if lit is not None:
            shades += STYLES * (_COVERS + 1) * ~lit.take(self.owners)
        image = blank_image(self.shape[1], self.shape[0])
        np.frombuffer(image.bits(), np.uint32)[self.filled] = _shades(theme).take(shades)
        return image.scaled(image.size() * self.cell)


@lru_cache(maxsize=2)
def _shades(theme: Theme) -> Array:
    """Premultiplied ARGB: lit and pale, by style, by cover."""
    channels = np.array([colour_of(theme, style).getRgb() for style in range(STYLES)], float)
    opacities = np.outer((1, PALE), np.linspace(0, 1, _COVERS + 1))
    shaded = (opacities[:, None, :, None] * channels[None, :, None, :]).round().astype(np.uint32)
    return np.asarray((shaded << np.array([16, 8, 0, 24], np.uint32)).sum(axis=-1, dtype=np.uint32)).ravel()
