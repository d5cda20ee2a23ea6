"""A magnifier for grids too fine to read."""

import numpy as np
from PySide6.QtCore import QRectF

from artsim.core.arrays import Floats, Ints
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp, inset, square
from artsim.gui.painting.scene import Scene

_CELLS = 9


def _around(centre: int, size: int) -> Ints:
    first = int(clamp(centre - _CELLS // 2, 0, size - _CELLS))
    return first + np.arange(min(size, _CELLS))


def paint_loupe(pen: Pen, scene: Scene, slot: QRectF, levels: Floats, unmatched: Floats | None) -> None:
    """The pixels around the one that is pointed at, enlarged above the slot."""
    cell_layout = scene.cell_layout
    component = scene.focus.component
    if cell_layout.shape is None or component is None or component >= cell_layout.components:
        return
    height, width = cell_layout.shape
    half, pixel = divmod(component, cell_layout.features)
    rows = _around(pixel // width, height)
    columns = _around(pixel % width, width)
    pixels = np.minimum(rows[:, None] * width + columns, cell_layout.features - 1)
    picked = half * cell_layout.features + pixels.ravel()
    side = min(slot.width() + 20, 120)
    lens = square(slot.center().x(), slot.top() - side / 2 - 4, side)
    pen.box(lens, pen.theme.window, pen.theme.idle_wire, 8)
    picture = CellLayout(len(picked), (len(rows), len(columns))).fit(pen, inset(lens, 6))
    picture.paint(pen, levels[picked])
    if unmatched is not None:
        picture.mark_unmatched(pen, levels[picked], unmatched[picked])
    pen.highlight_cell(picture.cell(int(np.argmax(picked == component))))
