"""A weight matrix laid flat: cells with numbers while they fit, then one image."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.arrays import Floats
from artsim.core.display import display_of
from artsim.gui.painting.cell_layout import LONGEST_ROW, CellLayout
from artsim.gui.painting.images import image_of
from artsim.gui.painting.lettering import CENTRE, RIGHT, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp, inset
from artsim.gui.painting.scene import Focus, Hit, HitArea, Scene
from artsim.gui.painting.theme import faded, legible_on
from artsim.gui.panels.weights.direction import Direction, Scroll, outline_node

SHORTEST_ROW = 17
TALLEST_ROW = 34
_WIDEST = str.maketrans("123456789", "000000000")
_SMALLEST_CELL = 12  # that is drawn on its own
_MOST_SCROLLED_ROWS = 200  # more than these are shown whole


class MatrixLayout(NamedTuple):
    """Where the cells are."""

    left: float
    top: float
    width: float
    height: float
    columns: int

    def cell(self, j: int, i: int) -> QRectF:
        return QRectF(self.left + i * self.width, self.top + j * self.height, self.width, self.height)

    def row(self, j: int) -> QRectF:
        return QRectF(self.left, self.top + j * self.height, self.columns * self.width, self.height)


def _header(scene: Scene) -> int:
    cell_layout = scene.cell_layout
    return (
        16
        if cell_layout.shape is None and (cell_layout.components <= LONGEST_ROW or cell_layout.halves == 2)
        else 0
    )


def _paint_header(pen: Pen, cell_layout: CellLayout, matrix: MatrixLayout) -> None:
    """A name over each column. Where that is too tight, one over each half."""
    names = [cell_layout.component_name(i) for i in range(min(cell_layout.components, LONGEST_ROW))]
    if cell_layout.components > LONGEST_ROW or text_width(names[-1], 11) > matrix.width - 3:
        names = ["a", "1 − a"][: cell_layout.halves]
    width = matrix.width * matrix.columns / len(names)
    for k, name in enumerate(names):
        left = matrix.left + k * width
        pen.text(left + width / 2, 7, name, 11, pen.theme.muted, anchor=CENTRE)
        if len(names) < matrix.columns:
            pen.box(QRectF(left + 2, 14, width - 4, 1), pen.theme.idle_wire)


def usual_row_height(scene: Scene, area: QRectF) -> float:
    in_the_end = scene.frame.run.network.count + 1
    rows = in_the_end if in_the_end > _MOST_SCROLLED_ROWS else scene.frame.nodes
    whole = (area.height() - _header(scene) - 5) / rows
    return whole if rows > _MOST_SCROLLED_ROWS else clamp(whole, SHORTEST_ROW, TALLEST_ROW)


def paint_matrix(pen: Pen, direction: Direction, area: QRectF, pitch: float, scroll: Scroll) -> None:
    scene = direction.scene
    n = scene.cell_layout.components
    header = _header(direction.scene)
    pitch = pen.snap(pitch - 0.49 / pen.density) if pitch >= _SMALLEST_CELL else pitch
    rows, top = scroll(1, pitch, header + 2)
    left = max(28, text_width(str(scene.frame.run.network.count + 1), 11, True) + 16)
    matrix = MatrixLayout(pen.snap(left), pen.snap(top), (area.right() - 3 - left) / n, pitch, n)
    if header:
        _paint_header(pen, scene.cell_layout, matrix)

    body = area.adjusted(0, header, 0, 0)
    with pen.layer(clip=body):
        if rows:
            paint_rows = _paint_cells if min(matrix.width, pitch) >= _SMALLEST_CELL else _paint_image
            paint_rows(pen, direction, matrix, rows)
        _paint_row_numbers(pen, scene, matrix, rows)
        _paint_marks(pen, direction, matrix)

    def hit_at(point: QPointF) -> Hit:
        j, i = math.floor((point.y() - top) / pitch), math.floor((point.x() - left) / matrix.width)
        if not 0 <= j < scene.frame.nodes:
            return Hit()
        return Hit(Focus(j, i), direction.value_text(j, i)) if 0 <= i < n else Hit(Focus(j))

    scene.hit_areas.append(HitArea(body, hit_at))


def _paint_cells(pen: Pen, direction: Direction, matrix: MatrixLayout, rows: range) -> None:
    nodes = np.array(rows)
    count = direction.scene.frame.network.count
    model = direction.model
    for j, moving, weights in zip(rows, direction.moving(nodes), direction.settled(nodes), strict=True):
        key = (
            type(direction),
            model.kind,
            display_of(model).bottom_up_legend,
            direction.top,
            j < count,
            moving.tobytes(),
            weights.tobytes(),
        )
        pen.cached_image(matrix.row(j), key, partial(_paint_row, direction, matrix, j, moving, weights))


def _paint_row(
    direction: Direction, matrix: MatrixLayout, j: int, moving: Floats, weights: Floats, pen: Pen
) -> None:
    theme = pen.theme
    committed = j < direction.scene.frame.network.count
    has_numbers = matrix.height > 14 and (committed or direction.model.has_uncommitted_weights)
    room = matrix.width - (5 if direction.model.needs_bits or matrix.width < 34 else 9)
    size = 12 if matrix.height >= 24 and matrix.width >= 40 else 11
    for i, (shade, weight) in enumerate(zip(moving.tolist(), weights.tolist(), strict=True)):
        cell = inset(matrix.cell(j, i), 1)
        fill = direction.ramp.colour(shade / direction.top)
        pen.box(cell, fill if committed else None, None if committed else theme.idle_wire, 3, dash=True)
        # Judged by the widest digits, so that like numbers get like forms.
        texts = direction.cell_texts(weight) if has_numbers else ()
        text = next((text for text in texts if text_width(text.translate(_WIDEST), size) <= room), "")
        colour = legible_on(fill) if committed and shade else theme.muted
        centre = cell.center()
        pen.text(centre.x(), centre.y(), text, size, colour, anchor=CENTRE)


def _paint_image(pen: Pen, direction: Direction, matrix: MatrixLayout, rows: range) -> None:
    target = pen.snapped(matrix.row(rows[0]).united(matrix.row(rows[-1])))
    lines = min(len(rows), max(1, round(target.height() * pen.density)))
    nodes = rows.start + np.arange(lines) * len(rows) // lines
    columns = slice(None, None, max(1, int(1 / (matrix.width * pen.density))))
    pen.painter.drawImage(
        target, image_of(direction.ramp.argb(direction.moving(nodes)[:, columns] / direction.top))
    )
    if matrix.height >= _SMALLEST_CELL:
        for j in rows:
            pen.box(inset(matrix.row(j), -1, 0), None, pen.theme.window)
    if (uncommitted := direction.scene.frame.network.count) in rows:
        row = matrix.row(uncommitted)
        pen.box(row, faded(pen.theme.window, 0.85))
        if matrix.height >= _SMALLEST_CELL:
            pen.box(inset(row, 0, 1), None, pen.theme.idle_wire, 3, dash=True)


def _paint_row_numbers(pen: Pen, scene: Scene, matrix: MatrixLayout, rows: range) -> None:
    if matrix.height >= SHORTEST_ROW - 2:
        for j in rows:
            size = min(19, matrix.height - 1)
            pen.badge(matrix.left / 2 - 1, matrix.row(j).center().y(), j, j < scene.frame.network.count, size)
        return
    every = next(
        step for power in range(7) for k in (1, 2, 5) if (step := k * 10**power) * matrix.height >= 22
    )
    for number in range(rows.start // every * every + every, rows.stop + 1, every):
        pen.text(
            matrix.left - 6,
            matrix.row(number - 1).center().y(),
            str(number),
            11,
            pen.theme.muted,
            anchor=RIGHT,
        )


def _paint_marks(pen: Pen, direction: Direction, matrix: MatrixLayout) -> None:
    scene = direction.scene
    theme = pen.theme
    lit, component = direction.scene.focus
    for j in {scene.frame.active, lit}:
        if j is not None:
            outline_node(
                pen, scene, inset(matrix.row(j), -2, -1.5 if matrix.height >= _SMALLEST_CELL else -2.5), j
            )
    if (j := scene.frame.learner) is not None and (changed := direction.changed(j)) is not None:
        margin, radius, line = (0.5, 3, 2) if min(matrix.width, matrix.height) >= 6 else (-1, 0, 1)
        apart = math.ceil(2 / matrix.width)
        for i in np.unique(np.flatnonzero(changed) // apart * apart).tolist():
            pen.box(inset(matrix.cell(j, i), margin), None, theme.resonance, radius, line)
    if lit is not None and component is not None and component < matrix.columns:
        pen.highlight_cell(matrix.cell(lit, component))
