"""How the form of Check my working is laid out and painted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from artsim.analysis.working import Blank, Mark, Task
from artsim.gui.painting.lettering import RIGHT, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.scene import Scene

_GAP = 6
_FIELD_HEIGHT = 32
_FULL_CARD = 92  # a lower card has no heading and no verdict in words


class Answer(NamedTuple):
    blank: Blank
    mark: Mark | None  # None until it is checked

    @property
    def is_right(self) -> bool:
        return self.mark is not None and self.mark.is_right

    @property
    def is_wrong(self) -> bool:
        return self.mark is not None and not self.mark.is_right


class Place(NamedTuple):
    card: QRectF
    field: QRectF


def places(area: QRectF, task: Task) -> list[Place]:
    """Numbers stand side by side, and vectors one above the other."""
    body = area.adjusted(10, 34 if area.height() >= 110 else 26, -10, -10 if area.height() >= 110 else -5)
    count = len(task.blanks)
    is_vector = len(task.blanks[0].values) > 1
    rows = count if is_vector else 1 + (body.width() < 104 * count)
    columns = -(-count // rows)
    width = (body.width() + _GAP) / columns - _GAP
    width = width if is_vector or count == 1 else min(width, 210)
    height = (body.height() + _GAP) / rows - _GAP
    label_width = max(text_width(_label(blank), 15) for blank in task.blanks) + 16
    found = []
    for k in range(count):
        left = body.left() + k % columns * (width + _GAP)
        card = QRectF(left, body.top() + k // columns * (height + _GAP), width, height)
        field = QRectF(0, 0, width - label_width - 8, clamp(height - 6, 18, _FIELD_HEIGHT))
        field.setWidth(field.width() if is_vector else min(field.width(), 104))
        field.moveCenter(card.center())
        field.translate(label_width / 2 - 4, 0)
        found.append(Place(card, field))
    return found


def _label(blank: Blank) -> str:
    return f"{blank.symbol} ="


def paint_form(pen: Pen, scene: Scene, area: QRectF, task: Task, answers: Sequence[Answer]) -> None:
    theme = pen.theme
    pen.box(area, theme.panel, radius=10)
    y = area.top() + (18 if area.height() >= 110 else 14)
    right = area.right() - 12
    if len(answers) > 1 and any(answer.mark for answer in answers):
        score = f"{sum(answer.is_right for answer in answers)} of {len(answers)} right"
        pen.text(right, y, score, colour=theme.muted, anchor=RIGHT)
        right -= text_width(score) + 8
    pen.text(area.left() + 12, y, task.question, 13, bold=True, room=right - area.left() - 12)
    for answer, place in zip(answers, places(area, task), strict=True):
        _paint_card(pen, scene, answer, place)


def _paint_card(pen: Pen, scene: Scene, answer: Answer, place: Place) -> None:
    theme = pen.theme
    card, field = place
    j = answer.blank.category
    is_committed = j is None or j < scene.frame.network.count
    is_full = card.height() >= _FULL_CARD
    border = theme.hairline if is_committed else theme.idle_bar
    pen.box(card, theme.window, border, 8, dash=not is_committed)
    if j is not None and is_full:
        pen.badge(card.left() + 17, card.top() + 17, j, is_committed)
        slot = QRectF(card.left() + 34, card.top() + 6, card.width() - 42, field.top() - card.top() - 12)
        (weights,) = scene.weights(np.array([j]))
        scene.cell_layout.fit(pen, slot, 14, align=1).paint(pen, weights / scene.template_top)
    pen.text(field.left() - 6, field.center().y(), _label(answer.blank), 15, anchor=RIGHT)
    if not answer.mark:
        pen.box(field, theme.window, theme.idle_bar, 6, 1.5)
        return
    passed = answer.is_right
    pen.box(field, theme.tint(passed), theme.verdict(passed), 6, 2)
    if is_full:
        pen.verdict(field.left(), field.bottom() + 15, "right" if passed else "try again", passed, 12)
    else:
        pen.sign(field.right() - 12, field.center().y(), 8, passed)
