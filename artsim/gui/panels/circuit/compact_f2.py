"""More categories than there is room for cards: a numbered slot for each, then one strip for all."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.arrays import Floats
from artsim.gui.painting.images import image_of
from artsim.gui.painting.lettering import CENTRE, RIGHT
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.painting.scene import Focus, Hit, HitArea, Scene
from artsim.gui.panels.circuit.card import activation, bar_heights, paint_outline
from artsim.sim.frame import NodeState

_NARROWEST_SLOT = 18
_MOST_IN_A_ROW = 49
_TWO_ROWS = 40  # the height that they need


def paint_compact_f2(pen: Pen, scene: Scene, area: QRectF) -> QRectF | None:
    """Returns where the active category is."""
    rows = 2 if area.height() >= _TWO_ROWS else 1
    has_slots = scene.frame.nodes <= rows * min(area.width() // _NARROWEST_SLOT, _MOST_IN_A_ROW)
    return (_paint_slots if has_slots else _paint_strip)(pen, scene, area)


def _paint_slots(pen: Pen, scene: Scene, area: QRectF) -> QRectF | None:
    nodes = scene.frame.nodes
    heights = bar_heights(scene).tolist()
    active = None
    rows = 1 if nodes * _NARROWEST_SLOT <= area.width() else 2
    per_row = nodes if rows == 1 else max(int(area.width() // 26), math.ceil(nodes / 2))
    width, height = min(26 if area.height() < 50 else 52, area.width() / per_row), area.height() / rows
    for j in range(nodes):
        row, column = divmod(j, per_row)
        slot = QRectF(area.left() + column * width, area.top() + row * height, width - 1, height - 1)
        _paint_slot(pen, scene, slot, j, heights[j] if j < len(heights) else 0, is_upright=rows == 1)
        if j == scene.frame.active:
            active = QRectF(slot.topLeft(), QPointF(slot.right(), area.bottom()))
    return active


def _paint_slot(pen: Pen, scene: Scene, slot: QRectF, j: int, filled: float, is_upright: bool) -> None:
    frame = scene.frame
    theme = pen.theme
    state = frame.state(j)
    has_badge = slot.width() >= 21 and slot.height() >= 33
    if is_upright:
        track = slot.adjusted(3, 2, -3, -21 if has_badge else -14)
        number_y = slot.bottom() - (10 if has_badge else 7)
        if min(track.width(), track.height() - 7) >= 22 and _paint_template(pen, scene, track, j):
            track.setTop(track.bottom() - 5)
            is_upright = False
    else:
        track = QRectF(slot.left() + 2, slot.bottom() - 5, slot.width() - 4, 4)
        number_y = slot.center().y() - 2.5
    pen.box(track, theme.off, theme.muted if state is NodeState.UNCOMMITTED else None, 2, dash=True)
    colour = theme.verdict(frame.passed) if state is NodeState.ACTIVE else theme.idle_bar
    if state is NodeState.INHIBITED:
        pen.cross(track.center().x(), track.center().y(), 7 if is_upright else 5, theme.reset, 1.5)
    elif filled and is_upright:
        pen.box(track.adjusted(0, track.height() * (1 - filled), 0, 0), colour, radius=2)
    elif filled:
        pen.box(track.adjusted(0, 0, track.width() * (filled - 1), 0), colour, radius=2)
    x = slot.center().x()
    is_lit = j in (frame.active, scene.focus.category)
    if has_badge:
        pen.badge(x, number_y, j, j < frame.network.count, 17)
    else:
        pen.text(x, number_y, str(j + 1), 11, theme.ink if is_lit else theme.muted, is_lit, CENTRE)
    if is_lit:
        pen.box(inset(slot, -1), None, colour if j == frame.active else theme.ink, 4, 1.5)
    scene.explain_later(slot, lambda: activation(scene, j), j)


def _paint_template(pen: Pen, scene: Scene, track: QRectF, j: int) -> bool:
    """Paint the category's template or outline above its bar. Returns whether there was one."""
    frame = scene.frame
    place = track.adjusted(0, 1, 0, -8)
    if scene.cell_layout.shape is None:
        return paint_outline(pen, scene, place, j, frame.network.weights[:, j : j + 1])
    is_in_play = frame.state(j) in (NodeState.ACTIVE, NodeState.AVAILABLE)
    shades = pen.theme.shades(pen.theme.ink if is_in_play else pen.theme.idle_wire)
    (weights,) = scene.weights(np.array([j]))
    scene.cell_layout.fit(pen, place).paint(pen, weights / scene.template_top, shades)
    return True


def _paint_strip(pen: Pen, scene: Scene, area: QRectF) -> QRectF | None:
    """Each column of pixels shows the highest activation among its categories."""
    frame = scene.frame
    theme = pen.theme
    track = area.adjusted(0, 2, 0, -14)
    columns, rows = (max(1, round(side * pen.density)) for side in (track.width(), track.height()))
    firsts = np.arange(columns) * frame.nodes // columns

    def silhouette(heights: Floats) -> Floats:
        return np.asarray(np.maximum.reduceat(heights, firsts) > (np.arange(rows)[::-1, None] + 0.5) / rows)

    heights = np.zeros(frame.nodes)
    inhibited = np.zeros(frame.nodes)
    heights[: len(frame.choices)] = bar_heights(scene)
    inhibited[frame.inhibited] = heights[frame.inhibited]
    colours = np.array([colour.rgba() for colour in (theme.off, theme.idle_bar, theme.reset)], np.uint32)
    pen.painter.drawImage(
        pen.snapped(track), image_of(colours[silhouette(heights).astype(int) + silhouette(inhibited)])
    )
    pen.text(area.left(), area.bottom() - 6, "1", 11, theme.muted)
    pen.text(area.right(), area.bottom() - 6, f"{frame.nodes:,}", 11, theme.muted, anchor=RIGHT)

    def hit_at(point: QPointF) -> Hit:
        j = min(frame.nodes - 1, int((point.x() - area.left()) / area.width() * frame.nodes))
        return Hit(Focus(j), activation(scene, j))

    def marker(j: int | None) -> QRectF | None:
        if j is None:
            return None
        rect = QRectF(
            area.left() + (j + 0.5) / frame.nodes * area.width() - 1.5, track.top() - 3, 3, track.height() + 6
        )
        pen.box(
            inset(rect, -1), theme.verdict(frame.passed) if j == frame.active else theme.ink, theme.panel, 2
        )
        return rect

    scene.hit_areas.append(HitArea(area, hit_at))
    marker(scene.focus.category)
    return marker(frame.active)
