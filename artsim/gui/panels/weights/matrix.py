"""A weight matrix laid flat: cells with numbers while they fit, then one image."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.arrays import Floats
from artsim.core.display import display_of
from artsim.gui.painting.images import image_of
from artsim.gui.painting.lettering import CENTRE, RIGHT, text_width
from artsim.gui.painting.look import LONGEST_ROW, Look
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp, inset
from artsim.gui.painting.scene import Focus, Pointed, Scene, Spot
from artsim.gui.painting.theme import faded, legible_on
from artsim.gui.panels.weights.direction import Direction, Scroll, outline_node

SHORTEST_ROW = 17
TALLEST_ROW = 34
_WIDEST = str.maketrans("123456789", "000000000")
_SMALLEST_CELL = 12  # that is drawn on its own
_MOST_SCROLLED_ROWS = 200  # more than these are shown whole


class Sheet(NamedTuple):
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
    look = scene.look
    return 16 if look.shape is None and (look.components <= LONGEST_ROW or look.halves == 2) else 0


def _paint_header(pen: Pen, look: Look, sheet: Sheet) -> None:
    """A name over each column. Where that is too tight, one over each half."""
    names = [look.component_name(i) for i in range(min(look.components, LONGEST_ROW))]
    if look.components > LONGEST_ROW or text_width(names[-1], 11) > sheet.width - 3:
        names = ["a", "1 − a"][: look.halves]
    width = sheet.width * sheet.columns / len(names)
    for k, name in enumerate(names):
        left = sheet.left + k * width
        pen.text(left + width / 2, 7, name, 11, pen.theme.muted, anchor=CENTRE)
        if len(names) < sheet.columns:
            pen.box(QRectF(left + 2, 14, width - 4, 1), pen.theme.idle_wire)


def usual_row_height(scene: Scene, area: QRectF) -> float:
    in_the_end = scene.frame.run.network.count + 1
    rows = in_the_end if in_the_end > _MOST_SCROLLED_ROWS else scene.frame.nodes
    whole = (area.height() - _header(scene) - 5) / rows
    return whole if rows > _MOST_SCROLLED_ROWS else clamp(whole, SHORTEST_ROW, TALLEST_ROW)


def paint_matrix(pen: Pen, direction: Direction, area: QRectF, pitch: float, scroll: Scroll) -> None:
    scene = direction.scene
    n = direction.scene.look.components
    header = _header(direction.scene)
    pitch = pen.snap(pitch - 0.49 / pen.density) if pitch >= _SMALLEST_CELL else pitch
    rows, top = scroll(1, pitch, header + 2)
    left = max(28, text_width(str(scene.frame.run.network.count + 1), 11, True) + 16)
    sheet = Sheet(pen.snap(left), pen.snap(top), (area.right() - 3 - left) / n, pitch, n)
    if header:
        _paint_header(pen, scene.look, sheet)

    body = area.adjusted(0, header, 0, 0)
    with pen.layer(clip=body):
        if rows:
            paint_rows = _paint_cells if min(sheet.width, pitch) >= _SMALLEST_CELL else _paint_image
            paint_rows(pen, direction, sheet, rows)
        _paint_row_numbers(pen, scene, sheet, rows)
        _paint_marks(pen, direction, sheet)

    def pointed(point: QPointF) -> Pointed:
        j, i = math.floor((point.y() - top) / pitch), math.floor((point.x() - left) / sheet.width)
        if not 0 <= j < scene.frame.nodes:
            return Pointed()
        return Pointed(Focus(j, i), direction.value_text(j, i)) if 0 <= i < n else Pointed(Focus(j))

    scene.spots.append(Spot(body, pointed))


def _paint_cells(pen: Pen, direction: Direction, sheet: Sheet, rows: range) -> None:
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
        pen.cached_image(sheet.row(j), key, partial(_paint_row, direction, sheet, j, moving, weights))


def _paint_row(direction: Direction, sheet: Sheet, j: int, moving: Floats, weights: Floats, pen: Pen) -> None:
    theme = pen.theme
    committed = j < direction.scene.frame.network.count
    has_numbers = sheet.height > 14 and (committed or direction.model.uncommitted() is not None)
    room = sheet.width - (5 if direction.model.needs_bits or sheet.width < 34 else 9)
    size = 12 if sheet.height >= 24 and sheet.width >= 40 else 11
    for i, (shade, weight) in enumerate(zip(moving.tolist(), weights.tolist(), strict=True)):
        cell = inset(sheet.cell(j, i), 1)
        fill = direction.ramp.colour(shade / direction.top)
        pen.box(cell, fill if committed else None, None if committed else theme.idle_wire, 3, dash=True)
        # Judged by the widest digits, so that like numbers get like forms.
        texts = direction.cell_texts(weight) if has_numbers else ()
        text = next((text for text in texts if text_width(text.translate(_WIDEST), size) <= room), "")
        colour = legible_on(fill) if committed and shade else theme.muted
        centre = cell.center()
        pen.text(centre.x(), centre.y(), text, size, colour, anchor=CENTRE)


def _paint_image(pen: Pen, direction: Direction, sheet: Sheet, rows: range) -> None:
    target = pen.snapped(sheet.row(rows[0]).united(sheet.row(rows[-1])))
    lines = min(len(rows), max(1, round(target.height() * pen.density)))
    nodes = rows.start + np.arange(lines) * len(rows) // lines
    columns = slice(None, None, max(1, int(1 / (sheet.width * pen.density))))
    pen.painter.drawImage(
        target, image_of(direction.ramp.argb(direction.moving(nodes)[:, columns] / direction.top))
    )
    if sheet.height >= _SMALLEST_CELL:
        for j in rows:
            pen.box(inset(sheet.row(j), -1, 0), None, pen.theme.window)
    if (uncommitted := direction.scene.frame.network.count) in rows:
        row = sheet.row(uncommitted)
        pen.box(row, faded(pen.theme.window, 0.85))
        if sheet.height >= _SMALLEST_CELL:
            pen.box(inset(row, 0, 1), None, pen.theme.idle_wire, 3, dash=True)


def _paint_row_numbers(pen: Pen, scene: Scene, sheet: Sheet, rows: range) -> None:
    if sheet.height >= SHORTEST_ROW - 2:
        for j in rows:
            size = min(19, sheet.height - 1)
            pen.badge(sheet.left / 2 - 1, sheet.row(j).center().y(), j, j < scene.frame.network.count, size)
        return
    every = next(
        step for power in range(7) for k in (1, 2, 5) if (step := k * 10**power) * sheet.height >= 22
    )
    for number in range(rows.start // every * every + every, rows.stop + 1, every):
        pen.text(
            sheet.left - 6, sheet.row(number - 1).center().y(), str(number), 11, pen.theme.muted, anchor=RIGHT
        )


def _paint_marks(pen: Pen, direction: Direction, sheet: Sheet) -> None:
    scene = direction.scene
    theme = pen.theme
    (lit, component) = direction.scene.focus
    for j in {scene.frame.active, lit}:
        if j is not None:
            outline_node(
                pen, scene, inset(sheet.row(j), -2, -1.5 if sheet.height >= _SMALLEST_CELL else -2.5), j
            )
    if (j := scene.frame.learner) is not None and (changed := direction.changed(j)) is not None:
        margin, radius, line = (0.5, 3, 2) if min(sheet.width, sheet.height) >= 6 else (-1, 0, 1)
        apart = math.ceil(2 / sheet.width)
        for i in np.unique(np.flatnonzero(changed) // apart * apart).tolist():
            pen.box(inset(sheet.cell(j, i), margin), None, theme.resonance, radius, line)
    if lit is not None and component is not None and component < sheet.columns:
        pen.point_out(sheet.cell(lit, component))
