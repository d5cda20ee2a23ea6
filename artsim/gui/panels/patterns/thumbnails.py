"""The patterns in their order of presentation, each with the category that it last joined."""

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.lettering import CENTRE, RIGHT, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import clamp
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import ramp
from artsim.gui.panels.patterns.selection import Selection
from artsim.gui.state.session import Session
from artsim.gui.widgets.keys import ARROWS, ENTER, claims_keys
from artsim.gui.widgets.panel import ScrollingPanel
from artsim.narration.naming import describe_input
from artsim.sim.edits import place_of
from artsim.sim.run import UNSEEN

_GAP = 4
_CAPTION = 24
_WIDE = 480
_FEW = 6
_TALLEST_FLAT = 96


class Thumbnails(ScrollingPanel):
    picked = Signal()  # by a click
    opened = Signal()  # by a double click or Enter

    def __init__(self, session: Session, selection: Selection) -> None:
        super().__init__(session, "Presentation order")
        self._selection = selection
        self._per_row = 1
        self._height = 1.0
        self._pressed: QPointF | None = None
        self._drop_place: int | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        selection.changed.connect(self.follow_in_turn)

    def card(self, place: int) -> QRectF:
        width = (self.area.width() - self.GUTTER + _GAP) / self._per_row
        row, column = divmod(place, self._per_row)
        return QRectF(
            column * width, row * (self._height + _GAP) - self.bar.value(), width - _GAP, self._height
        )

    def _place_at(self, point: QPointF) -> int:
        column = clamp(point.x() // (self.card(0).width() + _GAP), 0, self._per_row - 1)
        return int(max(0, (point.y() + self.bar.value()) // (self._height + _GAP)) * self._per_row + column)

    def paint(self, pen: Pen, scene: Scene) -> None:
        experiment = scene.frame.experiment
        selected = self._selection.row
        cell_layout = CellLayout.of(experiment.data)
        order = experiment.order
        if cell_layout.shape is None:
            return
        is_flat = cell_layout.is_wide and cell_layout.features > 3
        width = self.area.width()
        narrowest = clamp(3 * cell_layout.shape[1], 104, 200) if is_flat else 52
        self._per_row = int(clamp(width // narrowest, 1, max(4, width // 80)))
        if width > _WIDE and len(order) > self._per_row:  # there, a short last line would leave a hole
            self._per_row = math.ceil(len(order) / math.ceil(len(order) / self._per_row))
        self._height = _CAPTION + (22 if is_flat else round(self.card(0).width() * 0.86))
        if is_flat and self.session.view.lecture and 0 < len(order) <= _FEW:  # large, for the back row
            self._per_row = 2 if width > _WIDE else 1
            self._height = min(
                _TALLEST_FLAT, self.area.height() // math.ceil(len(order) / self._per_row) - _GAP
            )
        lines = max(1, math.ceil(len(order) / self._per_row))
        fitting = (self.area.height() + _GAP) // lines - _GAP
        lowest = self._height * (0.6 if width > _WIDE else 0.85)
        if lowest <= fitting < self._height:  # lower is better than a scroll bar
            self._height = fitting
        pitch = self._height + _GAP
        wanted = None
        if selected is not None and selected < len(order):
            top = place_of(experiment, selected) // self._per_row * pitch
            wanted = top, top + self._height
        offset = self.scroll_offset(lines * pitch - _GAP, wanted, wanted)
        first = int(offset // pitch) * self._per_row
        in_view = self._per_row * (int(self.area.height() // pitch) + 2)
        for place in range(first, min(len(order), first + in_view)):
            self._paint_card(pen, scene, cell_layout, self.card(place), int(order[place]))
        if self._drop_place is not None:
            pen.box(self.card(self._drop_place), None, pen.theme.ink, 6, 2, dash=True)

    def _paint_card(self, pen: Pen, scene: Scene, cell_layout: CellLayout, card: QRectF, row: int) -> None:
        frame = scene.frame
        theme = pen.theme
        data = frame.data
        label = int(frame.labels[row])
        is_selected = row == self._selection.row
        is_now = frame.presentation is not None and frame.presentation.source == row
        is_lit = label >= 0 and label == scene.focus.category
        fill = theme.window
        line = theme.hairline
        line_width = 1.0
        if is_selected:
            fill = theme.panel
            line = theme.ink
            line_width = 2 if self.hasFocus() else 1.5
        if is_lit:
            fill = theme.off
        pen.box(card, fill, line, 6, line_width)

        levels = data.scale.apply(data.values[row])
        ink = theme.idle_bar if label == UNSEEN and not is_now and frame.index >= 0 else theme.ink
        picture = cell_layout.fit(
            pen,
            card.adjusted(5, 6, -5, -_CAPTION + 1),
            40 if self.session.view.lecture else 16,
            gaps=cell_layout.is_row,
        )
        picture.paint(pen, levels, theme.shades(ink) if cell_layout.is_row else ramp(fill, ink))
        if not levels.any() and not cell_layout.is_row:
            pen.text(card.center().x(), picture.bounds.center().y(), "blank", 11, theme.muted, anchor=CENTRE)

        y = card.bottom() - 12
        right = card.right() - 5
        if is_now and not frame.is_last_step:
            pen.text(right, y, "now", 11, bold=True, anchor=RIGHT)
            right -= text_width("now", 11, True) + 2
        elif label >= 0:
            right = pen.badge(
                right - max(8, text_width(str(label + 1), 11, True) / 2 + 3), y, label, size=16
            ).left()
        elif label != UNSEEN:
            pen.text(right - 3, y, "–", bold=True, anchor=RIGHT)
            right -= 12
        name = data.row_name(row) or data.class_name(row) or str(data.row_number(row))
        pen.text(card.left() + 6, y, name, 11, theme.muted, room=right - card.left() - 7)

        if (marks := self.session.marks) and marks.data is data and row in marks.rows:
            pen.circle(card.right() - 7, card.top() + 7, 4, theme.window, theme.ink, 1.5)
        scene.explain(card, describe_input(frame, row), label if label >= 0 else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        order = self.session.experiment.order
        place = self._place_at(self.place(event))
        if place < len(order):
            self._pressed = self.place(event) if event.button() == Qt.MouseButton.LeftButton else None
            self._selection.select(int(order[place]))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self.place(event)
        if self._pressed is None or (
            self._drop_place is None and (point - self._pressed).manhattanLength() < 8
        ):
            super().mouseMoveEvent(event)
            return
        self.bar.setValue(self.bar.value() + round((point.y() - clamp(point.y(), 0, self.area.height())) / 2))
        self._drop_place = min(self._place_at(point), len(self.session.experiment.order) - 1)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drop_place is not None:
            self._selection.move(self._drop_place)
        elif self._pressed is not None:
            self.picked.emit()
        self._pressed = self._drop_place = None
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows select, and with Shift they move the pattern."""
        experiment = self.session.experiment
        row = self._selection.row
        if event.key() in ENTER:
            self.opened.emit()
        if event.key() not in ARROWS or row is None:
            event.ignore()
            return
        right, down = ARROWS[event.key()]
        place = int(
            clamp(place_of(experiment, row) + right + down * self._per_row, 0, len(experiment.order) - 1)
        )
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._selection.move(place)
        else:
            self._selection.select(int(experiment.order[place]))

    def event(self, event: QEvent) -> bool:
        return claims_keys(event, *ARROWS) or super().event(event)
