"""F2: a card for each category while they fit, then slots, then one strip."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from artsim.core.arrays import Ints
from artsim.core.numbers import counted
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.scene import Scene
from artsim.gui.panels import glossary
from artsim.gui.panels.circuit.card import paint_card
from artsim.gui.panels.circuit.compact_f2 import paint_compact_f2
from artsim.gui.panels.circuit.layout import SHORT_FIELD

_NARROWEST_CARD = 48
_GAP = 5
_UNCOMMITTED_CARD = 80  # its caption is the longest


def _body(area: QRectF) -> QRectF:
    return area.adjusted(10, 34, -10, -10) if area.height() >= SHORT_FIELD else area.adjusted(34, 6, -6, -6)


def needs_compact_f2(area: QRectF, nodes: int) -> bool:
    return (nodes - 1) * (_NARROWEST_CARD + _GAP) + _UNCOMMITTED_CARD > _body(area).width()


def paint_f2(pen: Pen, scene: Scene, area: QRectF) -> QRectF | None:
    """Returns where the active category is, for its wire to start from."""
    frame = scene.frame
    body = _body(area)
    pen.box(area, pen.theme.panel, radius=10)
    scene.explain(area, glossary.F2)
    is_compact = needs_compact_f2(area, frame.nodes)
    right = body.right()
    if area.height() < SHORT_FIELD:
        pen.text(area.left() + 10, area.center().y(), "F2", 14, bold=True)
    else:
        remark = (
            counted(frame.network.count, "category")
            if is_compact
            else "Categories compete; the most active one wins"
        )
        pen.heading(area.left() + 12, area.top() + 18, "F2", remark, right)
    if not is_compact:
        return _paint_cards(pen, scene, body, np.arange(frame.nodes))

    compact_area = body
    if body.height() >= 92:
        compact_area = body.adjusted(0, body.height() - clamp(body.height() * 0.3, 30, 48) + 3, 0, 3)
        cards = QRectF(body.topLeft(), QPointF(right, compact_area.top() - 7))
        _paint_cards(pen, scene, cards, _categories_with_cards(scene, int(clamp(body.width() // 128, 3, 6))))
    return paint_compact_f2(pen, scene, compact_area)


def _categories_with_cards(scene: Scene, places: int) -> Ints:
    """The active and the pinned category, the last two that were reset, then the next by choice."""
    frame = scene.frame
    shown = frame.presentation if len(frame.choices) else None
    in_line = shown.search.ranking[len(frame.inhibited) :] if shown else np.arange(places)
    wanted = [frame.active, scene.pinned, *frame.inhibited[:-3:-1].tolist(), *in_line[:places].tolist()]
    wanted += [frame.nodes - 1, *frame.inhibited[: -places - 1 : -1].tolist()]
    return np.sort([j for j in dict.fromkeys(wanted) if j is not None and j < frame.nodes][:places])


def _paint_cards(pen: Pen, scene: Scene, area: QRectF, nodes: Ints) -> QRectF | None:
    frame = scene.frame
    room = area.width() - _GAP * (len(nodes) - 1)
    widest = 176 if scene.cell_layout.is_wide and scene.cell_layout.shape else max(124, area.height() * 0.86)
    width = min(widest if len(nodes) == frame.nodes else 176, room / len(nodes))
    if width < _UNCOMMITTED_CARD and frame.nodes > frame.network.count:
        width = (room - _UNCOMMITTED_CARD) / (len(nodes) - 1)
    active = None
    for k, (j, weights) in enumerate(zip(nodes.tolist(), scene.weights(nodes), strict=True)):
        card = QRectF(area.left() + k * (width + _GAP), area.top(), width, area.height())
        if j == frame.network.count:
            card.setWidth(max(width, _UNCOMMITTED_CARD))
        paint_card(pen, scene, card, width, j, weights)
        active = card if j == frame.active else active
    return active
