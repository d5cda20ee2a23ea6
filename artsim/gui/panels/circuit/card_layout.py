"""Where the parts of a category's card go, from a full card down to a narrow one."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

FULL_WIDTH = 96
FULL_HEIGHT = 100
_GUTTER = 37  # beside the template of a low card, for its number and its choice value


class Parts(NamedTuple):
    """A part for which there is no room has an empty rectangle."""

    badge: QPointF
    choice: QRectF
    template: QRectF
    bar: QRectF
    state: QRectF


def _bar_beside(body: QRectF, thickness: float, gap: float) -> tuple[QRectF, QRectF]:
    return body.adjusted(0, 0, -thickness - gap, 0), body.adjusted(body.width() - thickness, 0, 0, 0)


def _bar_beneath(body: QRectF) -> tuple[QRectF, QRectF]:
    if body.height() < 7:
        return QRectF(), QRectF()
    return body.adjusted(0, 0, 0, -11), body.adjusted(0, body.height() - 7, 0, 0)


def arrange(card: QRectF, usual_width: float, badge_width: float, is_wide: bool) -> Parts:
    """The layout follows `usual_width`, so that the wider uncommitted card matches the others."""
    is_low = card.height() < FULL_HEIGHT
    head, foot = (23, 17) if is_low else (34, 28)
    state = card.adjusted(0, card.height() - foot, 0, 0)
    corner = QPointF(card.left() + 7 + badge_width / 2, card.top() + head / 2 + 2)
    heading = QRectF(card.left(), card.top() + 4, card.width() - 7, head - 4).adjusted(
        badge_width + 10, 0, 0, 0
    )
    body = card.adjusted(8, head + 2, -8, -foot - 2)
    has_heading = usual_width - badge_width >= 45
    if is_wide and has_heading:
        return Parts(corner, heading, *_bar_beneath(body), state)
    if usual_width >= FULL_WIDTH and not is_low:
        return Parts(corner, heading, *_bar_beside(body.adjusted(0, 0, -3, 0), 13, 6), state)
    if has_heading and body.height() > usual_width - 50 and body.height() >= 30:
        return Parts(corner, heading, *_bar_beside(body, 7, 3), state)
    if usual_width >= 72 and is_low:  # the template takes the whole height
        body = card.adjusted(max(badge_width + 9, _GUTTER), 6, -6, -foot - 1)
        choice = QRectF(card.left() + 2, corner.y() + 10, 30, 14) if body.height() > 30 else QRectF()
        return Parts(corner, choice, *_bar_beside(body, 6, 5), state)
    top = QPointF(card.center().x(), corner.y())
    if body.height() < 58:
        return Parts(top, QRectF(), *_bar_beneath(body), state)
    choice = QRectF(card.center().x() - 17, body.bottom() - 12, 30, 14)
    return Parts(top, choice, *_bar_beneath(body.adjusted(0, 0, 0, -14)), state)
