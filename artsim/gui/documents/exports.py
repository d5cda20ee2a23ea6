"""File → Export."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from artsim.files.tables import TABLES, write_csv, write_patterns
from artsim.gui.controls.menus import add
from artsim.gui.documents.asking import ask_to_write
from artsim.gui.stage import Stage
from artsim.gui.worker import Report, Worker
from artsim.sim.frame import Frame

_TABLES = {
    "data": "&Data",
    "labels": "&Labels",
    "top-down": "&Top-down Weights",
    "bottom-up": "&Bottom-up Weights",
}


class Exports(QObject):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._stage, self._session = stage, stage.session
        self._writer = Worker(self)
        self._writer.failed.connect(self._session.complain)

    def fill(self, menu: QMenu) -> None:
        for name, title in _TABLES.items():
            add(menu, f"{title} as CSV…", partial(self._export_table, name))
        patterns = add(menu, "&Patterns as Text…", self._export_patterns)
        menu.aboutToShow.connect(lambda: patterns.setEnabled(self._session.experiment.data.is_binary))

    def _export_table(self, name: str) -> None:
        self._ask(name, {".csv": "CSV"}, lambda frame, path, _: write_csv(TABLES[name](frame), path))

    def _export_patterns(self) -> None:
        self._ask(
            "patterns", {".txt": "Text art"}, lambda frame, path, _: write_patterns(frame.experiment, path)
        )

    def _ask(self, name: str, kinds: dict[str, str], write: Callable[[Frame, Path, Report], None]) -> None:
        """Labels and weights are those on screen, at this step."""
        session = self._session
        if session.is_computing:
            session.complain("The run is still being computed. Export it when it is done.")
            return
        self._stage.player.pause()
        frame = session.frame

        def start(path: Path) -> None:
            session.tell(f"Writing {path.name}…")
            private = replace(frame, run=frame.run.fork())
            self._writer.queue(partial(write, private, path), lambda _: session.tell(f"Wrote {path.name}."))

        ask_to_write(self._stage, "Export", f"{self._stage.document.stem} {name}", kinds, start)
