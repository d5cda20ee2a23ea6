"""Tables to a file or to the clipboard, for the menus and for the panels."""

from functools import partial
from pathlib import Path

from artsim.core.arrays import Ints
from artsim.core.numbers import counted
from artsim.files.tables import TABLES, MakeRows, tab_separated, write_csv
from artsim.files.tables.rows import row_table
from artsim.gui.features.writing.writer import Writer
from artsim.sim.frame import Frame

_NOUNS = {"matches": "alarms", "top-down": "top-down weights", "bottom-up": "bottom-up weights"}


class TableExports:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def export(self, name: str, rows: Ints | None = None) -> None:
        self.export_table(_NOUNS.get(name, name), _maker(name, rows))

    def copy(self, name: str, rows: Ints | None = None) -> None:
        what = f"the {_NOUNS.get(name, name)}" if rows is None else counted(len(rows), "row")
        self.copy_table(_maker(name, rows), what)

    def export_table(self, name: str, make: MakeRows) -> None:
        def write(frame: Frame, path: Path) -> None:
            self._writer.write(frame, path, lambda own, report: write_csv(make(own, report), path, report))

        self._writer.with_frame(
            lambda frame: self._writer.ask_path(name, {".csv": "CSV"}, partial(write, frame))
        )

    def copy_table(self, make: MakeRows, what: str = "the table") -> None:
        def copy(frame: Frame) -> None:
            self._writer.copy(frame, what, lambda own, report: tab_separated(make(own, report), report))

        self._writer.with_frame(copy)


def _maker(name: str, rows: Ints | None) -> MakeRows:
    return TABLES[name] if rows is None else partial(row_table, rows=rows)
