"""A weight matrix laid flat: cells with numbers while they fit, then one image."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.arrays import Floats
from artsim.core.display import display_of
from artsim.gui.painting.images import image_of
from artsim.gui.painting.lettering import CENTRE, RIGHT, first_fitting, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp, inset
from artsim.gui.painting.scene import Focus, Hit, HitArea, Scene
from artsim.gui.painting.theme import faded, legible_on
from artsim.gui.panels.weights.direction import Direction, Scroll, outline_node
from artsim.gui.panels.weights.header import header_for, paint_header
from artsim.gui.panels.weights.matrix_layout import MatrixLayout

SHORTEST_ROW = 17
TALLEST_ROW = 34
_WIDEST = str.maketrans("123456789", "000000000")
_LOWEST_CELL, _NARROWEST_CELL = 12, 8  # that is drawn on its own
_MOST_WRITTEN_BITS = 9
_CAPTION = 42  # its width
_MOST_SCROLLED_ROWS = 200  # more than these are shown whole


def _has_captions(scene: Scene) -> bool:
    """A row of many bits has one weight for all that are on, which is written once, at its end."""
    return scene.frame.model.needs_bits and scene.cell_layout.components > _MOST_WRITTEN_BITS


def _columns(scene: Scene, area: QRectF) -> MatrixLayout:
    """The layout, but for the top and the height of the rows."""
    n = scene.cell_layout.components
    left = max(28, math.ceil(text_width(str(scene.frame.run.network.count + 1), 11, True)) + 16)
    room = area.right() - 3 - left - _CAPTION * _has_captions(scene)
    gap = 4 if scene.cell_layout.halves == 2 and room / n >= 2 * _NARROWEST_CELL else 0
    return MatrixLayout(left, 0, (room - gap) / n, 1, n, gap)


def usual_row_height(scene: Scene, area: QRectF) -> float:
    in_the_end = scene.frame.run.network.count + 1
    rows = in_the_end if in_the_end > _MOST_SCROLLED_ROWS else scene.frame.nodes
    header = header_for(scene, _columns(scene, area).width, area.height())
    whole = (area.height() - header.height - 5) / rows
    return whole if rows > _MOST_SCROLLED_ROWS else clamp(whole, SHORTEST_ROW, TALLEST_ROW)


def paint_matrix(pen: Pen, direction: Direction, area: QRectF, pitch: float, scroll: Scroll) -> MatrixLayout:
    scene = direction.scene
    matrix = _columns(scene, area)
    header = header_for(scene, matrix.width, area.height())
    pitch = pen.snap(pitch - 0.49 / pen.density) if pitch >= _LOWEST_CELL else pitch
    rows, top = scroll(1, pitch, header.height + 2)
    matrix = matrix._replace(top=pen.snap(top), height=pitch)
    if header.height:
        paint_header(pen, scene, header, matrix, direction.is_bottom_up)

    body = area.adjusted(0, header.height, 0, 0)
    with pen.layer(clip=body):
        if rows:
            has_cells = matrix.width >= _NARROWEST_CELL and pitch >= _LOWEST_CELL
            (_paint_cells if has_cells else _paint_image)(pen, direction, matrix, rows)
        if rows and _has_captions(scene) and pitch >= _LOWEST_CELL:
            _paint_captions(pen, direction, matrix, rows)
        _paint_row_numbers(pen, scene, matrix, rows)
        _paint_marks(pen, direction, matrix)

    def hit_at(point: QPointF) -> Hit:
        j, i = matrix.at(point)
        if not 0 <= j < scene.frame.nodes:
            return Hit()
        return Hit(Focus(j, i), direction.value_text(j, i)) if 0 <= i < matrix.columns else Hit(Focus(j))

    scene.hit_areas.append(HitArea(body, hit_at))
    return matrix


def _paint_captions(pen: Pen, direction: Direction, matrix: MatrixLayout, rows: range) -> None:
    count = direction.scene.frame.network.count
    for j, weights in zip(rows, direction.settled(np.array(rows)), strict=True):
        caption = first_fitting(_CAPTION - 4, *direction.caption(weights, j < count), size=11)
        row = matrix.row(j)
        pen.text(row.right() + 6, row.center().y(), caption, 11, None if j < count else pen.theme.muted)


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
            direction.as_fractions,
            j < count,
            moving.tobytes(),
            weights.tobytes(),
        )
        pen.cached_image(matrix.row(j), key, partial(_paint_row, direction, matrix, j, moving, weights))


def _row_texts(direction: Direction, weights: Floats, width: float, size: int) -> dict[float, str]:
    """A text for each weight of a row. Empty unless all fit, since zeros alone would say nothing."""
    room = width - (3 if direction.model.needs_bits or width < 34 else 7)

    def fitting(weight: float) -> str:
        # Judged by the widest digits, so that like numbers get like forms.
        texts = direction.cell_texts(weight)
        return next((text for text in texts if text_width(text.translate(_WIDEST), size) <= room), "")

    texts = {weight: fitting(weight) for weight in set(weights.tolist())}
    return texts if all(texts.values()) else {}


def _paint_row(
    direction: Direction, matrix: MatrixLayout, j: int, moving: Floats, weights: Floats, pen: Pen
) -> None:
    theme = pen.theme
    committed = j < direction.scene.frame.network.count
    is_captioned = direction.is_bottom_up and _has_captions(direction.scene) and len(set(weights) - {0}) == 1
    has_numbers = matrix.height > 14 and (committed or direction.model.has_uncommitted_weights)
    size = 11 + (matrix.height >= 24 and matrix.width >= 44) + (matrix.height >= 28 and matrix.width >= 60)
    texts = _row_texts(direction, weights, matrix.width, size) if has_numbers and not is_captioned else {}
    is_narrow = matrix.width < 16
    if is_narrow and not committed:
        pen.box(inset(matrix.row(j), 0, 1), None, theme.idle_wire, 3, dash=True)
    for i, (shade, weight) in enumerate(zip(moving.tolist(), weights.tolist(), strict=True)):
        cell = inset(matrix.cell(j, i), 0.5 if is_narrow else 1, 1)
        fill = direction.ramp.colour(shade / direction.top)
        if committed or not is_narrow:
            pen.box(cell, fill if committed else None, None if committed else theme.idle_wire, 3, dash=True)
        colour = legible_on(fill) if committed and shade else theme.muted
        centre = cell.center()
        pen.text(centre.x(), centre.y(), texts.get(weight, ""), size, colour, anchor=CENTRE)


def _paint_image(pen: Pen, direction: Direction, matrix: MatrixLayout, rows: range) -> None:
    target = pen.snapped(matrix.row(rows[0]).united(matrix.row(rows[-1])))
    lines = min(len(rows), max(1, round(target.height() * pen.density)))
    nodes = rows.start + np.arange(lines) * len(rows) // lines
    columns = slice(None, None, max(1, int(1 / (matrix.width * pen.density))))
    pen.painter.drawImage(
        target, image_of(direction.ramp.argb(direction.moving(nodes)[:, columns] / direction.top))
    )
    if matrix.height >= _LOWEST_CELL:
        for j in rows:
            pen.box(inset(matrix.row(j), -1, 0), None, pen.theme.window)
    if (uncommitted := direction.scene.frame.network.count) in rows:
        row = matrix.row(uncommitted)
        pen.box(row, faded(pen.theme.window, 0.85))
        if matrix.height >= _LOWEST_CELL:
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
        y = matrix.row(number - 1).center().y()
        pen.text(matrix.left - 6, y, str(number), 11, pen.theme.muted, anchor=RIGHT)


def _paint_marks(pen: Pen, direction: Direction, matrix: MatrixLayout) -> None:
    scene = direction.scene
    theme = pen.theme
    lit, component = direction.scene.focus
    for j in {scene.frame.active, lit}:
        if j is not None:
            outline_node(
                pen, scene, inset(matrix.row(j), -2, -1.5 if matrix.height >= _LOWEST_CELL else -2.5), j
            )
    if (j := scene.frame.learner) is not None and (changed := direction.changed(j)) is not None:
        margin, radius, line = (0.5, 3, 2) if min(matrix.width, matrix.height) >= 6 else (-1, 0, 1)
        apart = math.ceil(2 / matrix.width)
        for i in np.unique(np.flatnonzero(changed) // apart * apart).tolist():
            pen.box(inset(matrix.cell(j, i), margin), None, theme.resonance, radius, line)
    if lit is not None and component is not None and component < matrix.columns:
        pen.highlight_cell(matrix.cell(lit, component))
