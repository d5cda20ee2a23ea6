"""What the keys and the mouse do in the table of rows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QTableView

from artsim.core.errors import InputError
from artsim.core.numbers import exact
from artsim.files.typed.clipboard import copied_rows
from artsim.files.typed.rows import typed_cells, without_last_mark
from artsim.gui.panels.typed.columns import FIRST_VALUE, NAME
from artsim.gui.panels.typed.table import RowsTable
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.cell_field import CellField
from artsim.gui.widgets.keys import ARROWS, ENTER, claims_keys, typed_text

Standard = QKeySequence.StandardKey

_TABS: dict[int, int] = {Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}
_KEEP_LINE = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason


class TypingTable(RowsTable):
    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session, player)
        self._gesture = object()  # bits that are typed one after another are undone together
        self.field = CellField(self.viewport())
        self.field.kept.connect(self._leave_field)
        self.field.cancelled.connect(self.setFocus)
        self.field.refused.connect(session.show_error)
        session.edited.connect(self.field.shut)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.session.show_error(str(error))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and self.hasFocus():
            if event.type() == QEvent.Type.ShortcutOverride and self._command(event):
                event.accept()
                return True
            if (
                event.type() == QEvent.Type.KeyPress
                and event.key() in _TABS
                and self._tab(_TABS[event.key()])
            ):
                return True
        return claims_keys(event, *ARROWS, *ENTER, Qt.Key.Key_Backspace) or super().event(event)

    def _command(self, event: QKeyEvent) -> Callable[[], object] | None:
        """For keys that would otherwise go to the menus."""
        if text := typed_text(event):
            return partial(self._type, text)
        commands = {Standard.Paste: self.paste, Standard.Copy: self.copy, Standard.SelectAll: self.selectAll}
        if self.typed.line:
            commands[Standard.Undo] = partial(self.typed.set_line, "")
        return next((command for key, command in commands.items() if event.matches(key)), None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place, column = self.cursor_at
        if not typed_text(event):
            self._gesture = object()
        with self.showing_errors():
            if command := self._command(event):
                command()
            elif event.key() in ENTER:
                self._enter()
            elif event.key() == Qt.Key.Key_Backspace:
                self._clear_leftwards()
            elif event.key() not in ARROWS:
                event.ignore()
            elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                QTableView.keyPressEvent(self, event)
            elif place == self.new_line and ARROWS[event.key()][0] and not self.typed.line:
                self.session.tell("The table has the arrow keys. Press Esc to leave it, and they step again.")
            else:
                right, down = ARROWS[event.key()]
                self.go_to(place + down, min(column + right, self.columns.last_typed))

    def _type(self, text: str) -> None:
        place, column = self.cursor_at
        if place == self.new_line:
            self.typed.type(text)
            self.go_to_new_line()
        elif text in " ,":
            return
        elif self.columns.are_bits and column in self.columns.values and text in "01":
            self.typed.set_values(place, column - FIRST_VALUE, [int(text)], self._gesture)
            self.go_to(place, column + 1)
        elif self.open_field():
            self.field.insert(text)

    def _enter(self) -> None:
        place, _ = self.cursor_at
        if place == self.new_line:
            self.typed.end_line()
        self.go_to(place + 1, FIRST_VALUE)

    def _tab(self, step: int) -> bool:
        """False at either end of the table, where Tab goes on to the next control."""
        place, column = self.cursor_at
        if place == self.new_line and step > 0:
            self.typed.type(" ")
            return bool(self.typed.line)
        per_row = self.columns.last_typed + 1
        cell = place * per_row + (0 if place == self.new_line else min(column, per_row - 1)) + step
        if cell >= 0:
            self.go_to(*divmod(cell, per_row))
        return cell >= 0

    def _clear_leftwards(self) -> None:
        place, column = self.cursor_at
        if place == self.new_line:
            self.typed.set_line(without_last_mark(self.typed.line))
        elif column - 1 in self.columns.values:
            self.typed.set_values(place, column - 1 - FIRST_VALUE, [0])
            self.go_to(place, column - 1)

    def open_field(self) -> bool:
        """Over the cell at the cursor, if that can be typed in."""
        place, column = self.cursor_at
        if place == self.new_line or column > self.columns.last_typed:
            return False
        data = self.typed.data
        row = int(self.order[place])
        take: Callable[[str], object]
        if column == NAME:
            text, take = data.row_name(row), partial(self.typed.rename, place)
        elif column == self.columns.of_class:
            text, take = data.class_name(row), partial(self.typed.tag, place)
        else:
            feature = column - FIRST_VALUE
            text, take = exact(data.values[row, feature]), partial(self._set_values, place, feature)
        self.field.open_at(self.visualRect(self.currentIndex()), text, take)
        return True

    def _set_values(self, place: int, first: int, text: str) -> None:
        self.typed.set_values(place, first, typed_cells(text, self.columns.are_bits))

    def _leave_field(self, step: int) -> None:
        self.setFocus()
        if step:
            self._tab(step)
        elif self.cursor_at[1] != NAME:
            self.go_to(self.cursor_at[0] + 1, self.cursor_at[1])

    def paste(self) -> None:
        self.typed.paste(QApplication.clipboard().text())

    def copy(self) -> None:
        if len(places := self.selected_places):
            QApplication.clipboard().setText(copied_rows(self.typed.data, self.order[places]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._gesture = object()
        super().mousePressEvent(event)
        place = self.rowAt(round(event.position().y()))
        if place in (-1, self.new_line) and not event.modifiers():
            self.go_to_new_line()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Flips a bit, and opens any other cell."""
        place, column = self.cursor_at
        if place < self.new_line and self.columns.are_bits and column in self.columns.values:
            bit = self.typed.data.values[self.order[place], column - FIRST_VALUE]
            with self.showing_errors():
                self.typed.set_values(place, column - FIRST_VALUE, [1 - int(bit)])
        else:
            self.open_field()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """A whole row is added even if Enter was forgotten. Any other stays on its line."""
        super().focusOutEvent(event)
        if event.reason() not in _KEEP_LINE:
            with suppress(InputError):
                self.typed.end_line()
        if self.cursor_at[0] == self.new_line:
            self.clearSelection()
