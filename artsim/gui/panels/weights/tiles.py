"""A weight matrix as tiles: each category's weights in the shape of the input."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.lettering import CENTRE, first_fitting
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.scene import Scene
from artsim.gui.panels.weights.direction import Direction, Scroll, outline_node

_BADGE, _CAPTION = 30, 15  # the heights of a tile's words
_LARGEST_CELL = 26


def _narrowest_tile(cell_layout: CellLayout) -> float:
    if cell_layout.shape and cell_layout.is_wide:
        return clamp(2.5 * cell_layout.shape[1], 68, 160)
    return 40 if cell_layout.shape and max(cell_layout.shape) <= 12 and cell_layout.halves == 1 else 68


def _layout(pen: Pen, scene: Scene, area: QRectF, words: float) -> tuple[int, float]:
    """Tiles in a row, and their pictures' height. All are shown if legible, and else whole rows of them."""
    nodes = scene.frame.nodes
    cell_layout = scene.cell_layout

    def height(per_row: int, rows: int) -> float:
        slot = QRectF(0, 0, area.width() / per_row - 11, max(8, (area.height() - 3) / rows - words))
        return min(cell_layout.fit(pen, slot, _LARGEST_CELL).bounds.height(), slot.width() * 1.6)

    most = max(1, int(area.width() // _narrowest_tile(cell_layout)))
    heights = {
        per_row: height(per_row, math.ceil(nodes / per_row)) for per_row in range(min(4, most), most + 1)
    }
    best = max(heights, key=heights.__getitem__)
    least = 0.5 * height(most, 1)
    if heights[best] >= least:
        return best, heights[best]
    rows = max(1, int((area.height() - 3) // (1.3 * least + words)))
    return most, height(most, rows)


def paint_tiles(pen: Pen, direction: Direction, area: QRectF, scroll: Scroll) -> None:
    scene = direction.scene
    theme = pen.theme
    count = scene.frame.network.count
    has_captions = area.height() >= 80  # below that, the pictures need all the room
    words = _BADGE + _CAPTION if has_captions else _BADGE
    per_row, height = _layout(pen, scene, area, words)
    width = area.width() / per_row
    pitch = height + words
    spare = area.height() - math.ceil(scene.frame.nodes / per_row) * pitch - 2
    if spare < 0:  # the rows in view share the height, so that the next is not half shown
        pitch = max(pitch, (area.height() - 2) / max(1, (area.height() - 2) // pitch))
    rows, top = scroll(per_row, pitch, clamp(spare / 2, 0, 12))
    nodes = np.arange(rows.start * per_row, min(rows.stop * per_row, scene.frame.nodes))
    for j, moving, weights in zip(
        nodes.tolist(), direction.moving(nodes), direction.settled(nodes), strict=True
    ):
        tile = QRectF(j % per_row * width, top + j // per_row * pitch, width, height + words - 1)
        x = tile.center().x()
        is_active = j == scene.frame.active
        picture = scene.cell_layout.fit(
            pen, QRectF(tile.left() + 5.5, tile.top() + 26, width - 11, height + 0.01), _LARGEST_CELL
        )
        pen.badge(x, tile.top() + 14, j, j < count, 18)
        picture.paint(
            pen, moving / direction.top, direction.ramp if j < count else direction.uncommitted_ramp
        )
        if (changed := direction.changed(j)) is not None:
            picture.outline(pen, changed, theme.resonance)
        if has_captions:
            caption = first_fitting(
                width - 2, *direction.caption(weights, j < count), size=11, bold=is_active
            )
            pen.text(
                x, tile.bottom() - 10, caption, 11, theme.ink if is_active else theme.muted, is_active, CENTRE
            )
        outline_node(pen, scene, tile, j)
        scene.explain(tile, "", j)
        scene.add_cell_tooltips(pen, picture, partial(direction.value_text, j), j)
