"""The two buttons that copy and export a panel's table."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from artsim.core.progress import Progress
from artsim.files.tables import Rows
from artsim.gui.panels.context import TableExports
from artsim.gui.widgets.controls import button, row
from artsim.gui.widgets.panel import tooltip


class TableButtons(QWidget):
    tables: TableExports

    def __init__(self) -> None:
        super().__init__()
        self._name = ""
        self._make: Callable[[Progress], Rows] = lambda _: ()
        self.copy = button("Copy", "", self._copy)
        self.export = button("Export…", "", self._export)
        self.setLayout(row(self.copy, self.export, spacing=6))
        self.setEnabled(False)

    def offer(self, name: str, make: Callable[[Progress], Rows] | None) -> None:
        """`name` is a noun for what the table holds. Without `make` there is no table."""
        self._name = name
        self._make = make or self._make
        self.setEnabled(make is not None)
        self.copy.setToolTip(tooltip(f"Copy the {name}, for a spreadsheet"))
        self.export.setToolTip(tooltip(f"Save the {name} as CSV"))

    def _copy(self) -> None:
        make = self._make
        self.tables.copy_table(lambda _, progress: make(progress))

    def _export(self) -> None:
        make = self._make
        self.tables.export_table(self._name, lambda _, progress: make(progress))
