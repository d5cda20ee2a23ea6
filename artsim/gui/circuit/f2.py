"""F2: a card for each category while they fit, then slots, then one strip."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.arrays import Floats, Ints
from artsim.core.numbers import counted
from artsim.gui import glossary
from artsim.gui.circuit.card import activation, bar_heights, paint_card
from artsim.gui.circuit.layout import SHORT_FIELD
from artsim.gui.drawing.pen import CENTRE, RIGHT, Pen, clamp, inset
from artsim.gui.drawing.pictures import image_of
from artsim.gui.drawing.scene import Focus, Pointed, Scene, Spot
from artsim.sim.frame import NodeState

_NARROWEST_CARD, _SLOT, _GAP = 48, 18, 5
_UNCOMMITTED_CARD = 74  # its caption is the longest


def _body(area: QRectF) -> QRectF:
    return area.adjusted(10, 34, -10, -10) if area.height() >= SHORT_FIELD else area.adjusted(34, 6, -6, -6)


def is_crowded(area: QRectF, nodes: int) -> bool:
    return (nodes - 1) * (_NARROWEST_CARD + _GAP) + _UNCOMMITTED_CARD > _body(area).width()


def paint_f2(pen: Pen, scene: Scene, area: QRectF) -> QRectF | None:
    """Returns where the active category is, for its wire to start from."""
    frame, body = scene.frame, _body(area)
    pen.box(area, pen.theme.panel, radius=10)
    scene.explain(area, glossary.F2)
    crowded, right = is_crowded(area, frame.nodes), body.right()
    if area.height() < SHORT_FIELD:
        pen.text(area.left() + 10, area.center().y(), "F2", 14, bold=True)
    else:
        remark = (
            counted(frame.network.count, "category")
            if crowded
            else "Categories compete; the most active one wins"
        )
        pen.heading(area.left() + 12, area.top() + 18, "F2", remark, right)
    if not crowded:
        return _paint_cards(pen, scene, body, np.arange(frame.nodes))

    everyone = body
    if body.height() >= 92:
        everyone = body.adjusted(0, body.height() - clamp(body.height() * 0.3, 30, 48) + 3, 0, 3)
        cards = QRectF(body.topLeft(), QPointF(right, everyone.top() - 7))
        _paint_cards(pen, scene, cards, _featured(scene, int(clamp(body.width() // 128, 3, 6))))
    has_slots = frame.nodes <= 2 * min(body.width() // _SLOT, 49)
    return (_paint_slots if has_slots else _paint_strip)(pen, scene, everyone)


def _featured(scene: Scene, places: int) -> Ints:
    """The winner, its last two rivals and a pinned category. The next in line fill the places left."""
    frame = scene.frame
    shown = frame.presentation if len(frame.choices) else None
    in_line = shown.search.ranking[len(frame.inhibited) :] if shown else np.arange(places)
    wanted = [frame.active, scene.pinned, *frame.inhibited[:-3:-1].tolist(), *in_line[:places].tolist()]
    wanted += [frame.nodes - 1, *frame.inhibited[: -places - 1 : -1].tolist()]
    return np.sort([j for j in dict.fromkeys(wanted) if j is not None and j < frame.nodes][:places])


def _paint_cards(pen: Pen, scene: Scene, area: QRectF, nodes: Ints) -> QRectF | None:
    frame, room = scene.frame, area.width() - _GAP * (len(nodes) - 1)
    widest = 176 if scene.look.is_row and scene.look.shape else max(124, area.height() * 0.86)
    width = min(widest if len(nodes) == frame.nodes else 176, room / len(nodes))
    if width < _UNCOMMITTED_CARD and frame.nodes > frame.network.count:
        width = (room - _UNCOMMITTED_CARD) / (len(nodes) - 1)
    active = None
    for k, (j, weights) in enumerate(zip(nodes.tolist(), scene.weights(nodes)[0], strict=True)):
        card = QRectF(area.left() + k * (width + _GAP), area.top(), width, area.height())
        if j == frame.network.count:
            card.setWidth(max(width, _UNCOMMITTED_CARD))
        paint_card(pen, scene, card, j, weights)
        active = card if j == frame.active else active
    return active


def _paint_slots(pen: Pen, scene: Scene, area: QRectF) -> QRectF | None:
    """A number and a bar for each category, in one row or two."""
    frame, theme, heights = scene.frame, pen.theme, bar_heights(scene)
    rows = 1 if frame.nodes * _SLOT <= area.width() else 2
    per_row = frame.nodes if rows == 1 else max(int(area.width() // 26), -(-frame.nodes // 2))
    width, height, active = (
        min(26 if area.height() < 50 else 44, area.width() / per_row),
        area.height() / rows,
        None,
    )
    has_badges = width >= 22 and height >= 34
    for j in range(frame.nodes):
        slot = QRectF(
            area.left() + j % per_row * width, area.top() + j // per_row * height, width - 1, height - 1
        )
        state, empty = frame.state(j), 1 - (heights[j] if j < len(heights) else 0)
        if rows == 1:
            track, y = slot.adjusted(3, 2, -3, -14 - 7 * has_badges), slot.bottom() - 7 - 3 * has_badges
            bar = track.adjusted(0, track.height() * empty, 0, 0)
        else:
            track, y = (
                QRectF(slot.left() + 2, slot.bottom() - 5, slot.width() - 4, 4),
                slot.center().y() - 2.5,
            )
            bar = track.adjusted(0, 0, -track.width() * empty, 0)
        if (
            rows == 1 and scene.look.shape and slot.height() > 60 and slot.width() > 30
        ):  # room for its template
            picture = scene.look.fit(pen, track.adjusted(0, 2, -7, -2))
            shade = theme.ink if state in (NodeState.ACTIVE, NodeState.AVAILABLE) else theme.idle_wire
            picture.paint(
                pen, scene.weights(np.array([j]))[0][0] / frame.model.largest_top_down, theme.shades(shade)
            )
            track.setLeft(track.right() - 5)
            bar.setLeft(track.left())
        pen.box(track, theme.off, theme.muted if state is NodeState.UNCOMMITTED else None, 2, dash=True)
        colour = theme.verdict(frame.passed) if state is NodeState.ACTIVE else theme.idle_bar
        if state is NodeState.INHIBITED:
            pen.cross(track.center().x(), track.center().y(), 7 if rows == 1 else 4, theme.reset, 1.5)
        else:
            pen.box(bar, colour, radius=2)
        is_lit = j in (frame.active, scene.focus.category)
        if has_badges:
            pen.badge(slot.center().x(), y, j, j < frame.network.count, 17)
        else:
            pen.text(
                slot.center().x(), y, str(j + 1), 11, theme.ink if is_lit else theme.muted, is_lit, CENTRE
            )
        if is_lit:
            pen.box(inset(slot, -1), None, colour if j == frame.active else theme.ink, 4, 1.5)
        scene.explain(slot, activation(scene, j), j)
        active = slot if j == frame.active else active
    return None if active is None else QRectF(active.topLeft(), QPointF(active.right(), area.bottom()))


def _paint_strip(pen: Pen, scene: Scene, area: QRectF) -> QRectF | None:
    """Each column of pixels shows the highest activation among its categories."""
    frame, theme, track = scene.frame, pen.theme, area.adjusted(0, 2, 0, -14)
    columns, rows = (max(1, round(side * pen.density)) for side in (track.width(), track.height()))
    firsts = np.arange(columns) * frame.nodes // columns

    def silhouette(heights: Floats) -> Floats:
        return np.asarray(np.maximum.reduceat(heights, firsts) > (np.arange(rows)[::-1, None] + 0.5) / rows)

    heights, inhibited = np.zeros(frame.nodes), np.zeros(frame.nodes)
    heights[: len(frame.choices)] = bar_heights(scene)
    inhibited[frame.inhibited] = heights[frame.inhibited]
    colours = np.array([colour.rgba() for colour in (theme.off, theme.idle_bar, theme.reset)], np.uint32)
    pen.painter.drawImage(
        pen.snapped(track), image_of(colours[silhouette(heights).astype(int) + silhouette(inhibited)])
    )
    pen.text(area.left(), area.bottom() - 6, "1", 11, theme.muted)
    pen.text(area.right(), area.bottom() - 6, f"{frame.nodes:,}", 11, theme.muted, anchor=RIGHT)

    def pointed(point: QPointF) -> Pointed:
        j = min(frame.nodes - 1, int((point.x() - area.left()) / area.width() * frame.nodes))
        return Pointed(Focus(j), activation(scene, j))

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

    scene.spots.append(Spot(area, pointed))
    marker(scene.focus.category)
    return marker(frame.active)
