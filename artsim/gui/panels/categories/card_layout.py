"""Where the cards go, and the template and the members on each."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF

from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.rects import clamp
from artsim.gui.panels.categories.tiles import CAPTION

GAP = 8
NOTE = 20  # the line of a card's class or cluster
LEAST_MEMBERS = 3  # the best, the middle and the worst
_MOST_STACKED = 5
_MOST_BESIDE = 7
_ACROSS = range(1, 7)
_BADGE = 38
_RULE = 12  # the extra room between the template and the members
_MORE = 46  # for "+4,997"
_TOP = 10
_TALLEST = 112
_LABEL = 78  # beside a flat pattern
_SMALLEST_CELL = 9


class CardLayout(NamedTuple):
    """A grid's members stand beside its template. A flat pattern's lie under it, so that the bits line up."""

    across: int  # cards in a row
    width: float  # of a card
    height: float
    tile: tuple[float, float]  # the width and the height of a picture
    pitch: float  # from one member to the next
    slots: int  # for members
    is_stacked: bool

    @classmethod
    def of(
        cls, area: QRectF, cells: CellLayout, cards: int, most_members: int, has_notes: bool
    ) -> "CardLayout":
        """The largest that shows all the cards, if it can with all members. Or else the most to a row."""
        _, columns = cells.shape or (1, 1)
        least = min(_SMALLEST_CELL * columns, 150) if cells.is_wide else clamp(4 * columns, 28, 48)
        note = NOTE * has_notes

        def made(across: int, height: float, shown: int) -> "CardLayout":
            if cells.is_wide:
                return cls._stacked(area.width(), across, cells, most_members, note)
            return cls._beside(QSizeF(area.width(), height), across, cells, (shown, most_members), note)

        few = int(clamp(most_members, 1, LEAST_MEMBERS))
        for shown in (max(most_members, 1), few) if most_members <= _MOST_BESIDE else (few,):
            fitted = [made(k, (area.height() - GAP) / math.ceil(cards / k) - GAP, shown) for k in _ACROSS]
            whole = [each for each in fitted if each.tile[0] >= least and each.fits(cards, area)]
            if whole:
                return max(whole, key=lambda each: each.tile[0])
        scrolling = [made(k, math.inf, few) for k in _ACROSS]
        return next((each for each in reversed(scrolling) if each.tile[0] >= least), scrolling[0])

    @classmethod
    def _beside(
        cls, room: QSizeF, across: int, cells: CellLayout, members: tuple[int, int], note: float
    ) -> "CardLayout":
        """`room` is the width of a row of cards, and the most height of one."""
        shown, most_members = members
        rows, columns = cells.shape or (1, 1)
        width = (room.width() - GAP) / across - GAP
        around = _TOP + CAPTION + 8 + note
        free = width - _BADGE - _RULE - 4
        if most_members > shown:
            free -= _MORE
        widest = free / (1 + shown)
        tile = min(widest - min(16, widest / 4.2), _TALLEST * min(columns / rows, 1.3))
        tile = min(tile, (room.height() - around) * columns / rows)
        if tile >= 3 * columns:
            tile = tile // columns * columns
        pitch = min(max(tile + 18, 64), widest)
        height = tile * rows / columns
        slots = max(shown, int(free // max(pitch, 1)) - 1)
        return cls(across, width, height + around, (tile, height), pitch, slots, False)

    @classmethod
    def _stacked(
        cls, room: float, across: int, cells: CellLayout, most_members: int, note: float
    ) -> "CardLayout":
        rows, columns = cells.shape or (1, 1)
        width = (room - GAP) / across - GAP
        tile = min(width - _BADGE - _LABEL - 8, 26 * columns)
        height = tile * rows / columns
        pitch = max(height + 3, 17)
        slots = max(LEAST_MEMBERS, min(most_members, _MOST_STACKED))
        lines = 1 + min(max(most_members, 1), slots)
        return cls(
            across, width, 2 * _TOP + lines * pitch + _RULE - 3 + note, (tile, height), pitch, slots, True
        )

    def total_height(self, cards: int) -> float:
        return GAP + math.ceil(cards / self.across) * (self.height + GAP)

    def fits(self, cards: int, area: QRectF) -> bool:
        return self.total_height(cards) <= area.height() + 0.5

    def card(self, k: int, offset: float) -> QRectF:
        row, column = divmod(k, self.across)
        x, y = GAP + column * (self.width + GAP), GAP + row * (self.height + GAP)
        return QRectF(x, y - offset, self.width, self.height)

    def slot(self, card: QRectF, k: int) -> QRectF:
        """Slot 0 is the template's."""
        along = k * self.pitch + _RULE * bool(k)
        x, y = (0, along) if self.is_stacked else (along + (self.pitch - self.tile[0]) / 2 - 6, 0)
        return QRectF(card.left() + _BADGE + x, card.top() + _TOP + y, *self.tile)

    def caption(self, slot: QRectF) -> QRectF:
        if self.is_stacked:
            return QRectF(slot.right() + 8, slot.top(), _LABEL - 6, slot.height())
        return QRectF(slot.center().x() - self.pitch / 2 + 1, slot.bottom() + 3, self.pitch - 2, CAPTION)

    def rule(self, card: QRectF) -> QRectF:
        """The line between the template and the members."""
        template, first = self.slot(card, 0), self.slot(card, 1)
        if self.is_stacked:
            y = (template.bottom() + first.top()) / 2
            return QRectF(template.left(), y - 1, card.right() - 10 - template.left(), 1)
        x = (template.right() + first.left()) / 2
        return QRectF(x, template.top(), 1, template.height() + CAPTION)

    def more(self, card: QRectF) -> QRectF:
        """For the number of members that are left out."""
        slot = self.slot(card, LEAST_MEMBERS + 1)
        if self.is_stacked:
            return QRectF(slot.left(), slot.top(), _MORE + 10, self.pitch)
        left = slot.center().x() - self.pitch / 2
        return QRectF(left, slot.center().y() - 12, min(card.right() - left - 6, _MORE + 14), 24)
