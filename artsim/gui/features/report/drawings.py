"""Formulas and grids as drawings, for the page and the PDF alike."""

from itertools import groupby

import numpy as np
from PySide6.QtGui import QColor, QImage

from artsim.core.arrays import Ints
from artsim.files.solution.blocks import SHADES
from artsim.gui.painting.images import image_of
from artsim.gui.painting.theme import LIGHT
from artsim.gui.painting.typesetting import typeset

_FORMULA_SIZE = 17
_LARGEST_PIXEL, _SMALLEST_PIXEL = 9, 2
_GRID_SIDE = 84  # to which a grid is fitted, within those pixel sizes
_LEAST_WITH_GAPS = 5


def formula_svg(latex: str) -> bytes:
    return typeset(latex, LIGHT.ink.name(), _FORMULA_SIZE)


def pixel_size(shades: Ints) -> int:
    return max(_SMALLEST_PIXEL, min(_LARGEST_PIXEL, _GRID_SIDE // max(shades.shape)))


def has_gaps(shades: Ints) -> bool:
    return pixel_size(shades) >= _LEAST_WITH_GAPS


def _colour(shade: int) -> QColor:
    return LIGHT.shades().colour(shade / SHADES) if shade else LIGHT.off


def grid_image(shades: Ints) -> QImage:
    return image_of(np.array([_colour(shade).rgba() for shade in range(SHADES + 1)], np.uint32)[shades])


def grid_svg(shades: Ints) -> str:
    """Neighbours of one shade are one stroke, and white lines then part the pixels."""
    pixel = pixel_size(shades)
    rows, columns = shades.shape
    strokes: dict[int, str] = {}
    for y, row in enumerate(shades.tolist()):
        x = 0
        for shade, run in groupby(row):
            length = len(list(run))
            if shade:
                strokes[shade] = strokes.get(shade, "") + f"M{x} {y}h{length}v1h-{length}z"
            x += length
    shapes = [f'<rect width="{columns}" height="{rows}" fill="{_colour(0).name()}"/>']
    for shade, path in strokes.items():
        shapes.append(f'<path d="{path}" fill="{_colour(shade).name()}"/>')
    if has_gaps(shades):
        lines = [f"M{x} 0v{rows}" for x in range(1, columns)] + [f"M0 {y}h{columns}" for y in range(1, rows)]
        shapes.append(f'<path d="{"".join(lines)}" stroke="white" stroke-opacity="1" stroke-width="0.1"/>')
    size = f'width="{columns * pixel}" height="{rows * pixel}" viewBox="0 0 {columns} {rows}"'
    return f"<svg {size}>{''.join(shapes)}</svg>"
