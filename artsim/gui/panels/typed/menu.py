"""What can be done with the table's rows, for the menu bar and the right mouse button."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu

from artsim.gui.panels.typed.columns import NAME
from artsim.gui.panels.typed.typing_table import TypingTable
from artsim.gui.state.player import Player
from artsim.gui.widgets.menus import Keys, add
from artsim.gui.widgets.shortcuts import DELETE, RENAME


class RowsMenu(QMenu):
    def __init__(self, table: TypingTable, player: Player) -> None:
        super().__init__("R&ows", table)
        self._table = table
        self._player = player
        add(self, "&New", self._start_row, "N")
        self._add("&Rename", self._rename, RENAME)
        self._add("D&uplicate", table.typed.duplicate, "Ctrl+D")
        self._add("&Delete", self._delete, DELETE)
        self.addSeparator()
        self._add("Move U&p", lambda place: self._move(place, place - 1), "Alt+Up")
        self._add("Move Do&wn", lambda place: self._move(place, place + 1), "Alt+Down")
        self.addSeparator()
        self._add("&Copy", lambda _: table.copy())
        add(self, "P&aste", self._paste)
        self.addSeparator()
        self._add("Pro&be", self._probe, "B")
        self._add("Show Its &Search", self._show_search, "W")

    def _add(self, text: str, act: Callable[[int], object], *keys: Keys) -> None:
        """An entry that acts on the selected row, given by its place."""
        table = self._table

        def run() -> None:
            if len(places := table.selected_places):
                with table.showing_errors():
                    act(int(places[0]))
            else:
                table.session.tell("Click a row of the table first.")

        add(self, text, run, *keys)

    def _start_row(self) -> None:
        self._table.setFocus()
        self._table.go_to_new_line()

    def _paste(self) -> None:
        with self._table.showing_errors():
            self._table.paste()

    def _rename(self, place: int) -> None:
        self._table.go_to(place, NAME)
        self._table.open_field()

    def _delete(self, place: int) -> None:
        self._table.typed.delete(self._table.selected_places)
        self._table.go_to(place, self._table.cursor_at[1])

    def _move(self, place: int, to: int) -> None:
        if 0 <= to < self._table.new_line:
            self._table.typed.move(place, to)
            self._table.go_to(to, self._table.cursor_at[1])

    def _probe(self, place: int) -> None:
        data = self._table.typed.data
        row = int(self._table.order[place])
        self._player.probe(data.values[row], data.row_name(row), int(data.labels[row]))

    def _show_search(self, place: int) -> None:
        if self._table.typed.is_test:
            self._probe(place)
        else:
            self._player.show_search(int(self._table.order[place]))
