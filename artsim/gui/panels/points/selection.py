"""The rows that are selected on the canvas, and what can be done with them."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu, QWidget

from artsim.core.arrays import Array, Ints
from artsim.core.numbers import counted
from artsim.gui.panels.context import TableExports
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import STRETCH, button, label, row
from artsim.gui.widgets.menus import add
from artsim.gui.widgets.shortcuts import DELETE
from artsim.sim import edits


def selected_rows(session: Session) -> Ints:
    rows = np.array(session.view.selected_points, np.intp)
    return rows[rows < session.frame.data.rows]


def select(session: Session, is_selected: Array) -> None:
    """Inputs that are no rows of the data are left out."""
    rows = np.flatnonzero(is_selected[: session.frame.data.rows])
    session.change_view(selected_points=tuple(rows.tolist()))


class SelectionBar(QWidget):
    def __init__(self, session: Session, tables: TableExports) -> None:
        super().__init__()
        self._session = session
        self._values = session.experiment.data.values
        self._copy = lambda: tables.copy("rows", selected_rows(session))
        self._export = lambda: tables.export("rows", selected_rows(session))
        self.count = label(style="strong")
        self.count.setMinimumWidth(1)
        clear = partial(session.change_view, selected_points=())
        buttons = (
            button("Copy", "Copy these rows with their categories, for a spreadsheet", self._copy),
            button("Export…", "Save these rows with their categories as CSV", self._export),
            button("Delete", "Take these rows out of the experiment. Your file stays as it is", self._delete),
            button("Clear", "Select nothing", clear, "link"),
        )
        self.setLayout(row(self.count, STRETCH, *buttons, spacing=6))
        session.edited.connect(self._follow_data)
        session.watch(self, ("selected_points",), self._refresh)
        self._refresh()

    def add_entries(self, menu: QMenu) -> None:
        entries = (
            add(menu, "&Copy Selected Rows", self._copy),
            add(menu, "E&xport Selected Rows…", self._export),
            add(menu, "&Delete Selected Rows", self._delete, DELETE),
        )

        def enable() -> None:
            for entry in entries:
                entry.setEnabled(bool(self._session.view.selected_points))

        enable()
        self._session.watch(self, ("selected_points",), enable)

    def _follow_data(self) -> None:
        """After an edit of the rows, the same indices would mean other rows."""
        if (values := self._session.experiment.data.values) is not self._values:
            self._values = values
            self._session.change_view(selected_points=())

    def _refresh(self) -> None:
        self.count.setText(f"{counted(len(self._session.view.selected_points), 'row')} selected")

    def _delete(self) -> None:
        session = self._session
        rows = selected_rows(session)
        session.edit("Delete Rows", lambda old: edits.delete(old, rows))
        session.tell(f"Deleted {counted(len(rows), 'row')}.", {"Undo": session.history.undo})
