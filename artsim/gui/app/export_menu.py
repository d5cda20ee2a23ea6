"""File → Export, and the entries of Edit that copy."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QGuiApplication, QImage
from PySide6.QtWidgets import QMenu

from artsim.files.export_formats import PICTURES, VIDEOS
from artsim.files.exports import Export, write_export
from artsim.gui.features.export.dialogs import ask_picture, ask_video, usual_spec
from artsim.gui.features.export.spec import TITLES, WINDOW, ExportSpec, suits
from artsim.gui.features.export.stills import render_image, write_picture
from artsim.gui.features.export.videos import Stretch, write_video
from artsim.gui.features.main_view.view import MainView
from artsim.gui.features.report.dialogs import Reports
from artsim.gui.features.writing.python_code import copy_as_python
from artsim.gui.features.writing.writer import Kinds
from artsim.gui.state.worker import Job
from artsim.gui.widgets.menus import add
from artsim.sim.frame import Frame

_TABLES = {
    "rows": "&Rows with Their Categories",
    "categories": "&Categories",
    "predictions": "&Predictions for the Test Rows",
    "matches": "&Alarms: Rows under Vigilance",
    "data": "&Data",
    "top-down": "&Top-down Weights",
    "bottom-up": "&Bottom-up Weights",
}


class Exports(QObject):
    def __init__(self, main_view: MainView) -> None:
        super().__init__(main_view)
        self._main_view = main_view
        self._session = main_view.session
        self._writer = main_view.workspace.writer
        self._tables = main_view.workspace.context.tables
        self._reports = Reports(main_view.session, self._writer, main_view)

    def fill(self, menu: QMenu) -> None:
        tables = menu.addMenu("&Table")
        self._add_tables(tables, "{}…", self._tables.export)
        patterns = self._add(tables, "Patterns as Te&xt…", self._export_patterns)
        tables.aboutToShow.connect(lambda: patterns.setEnabled(self._session.experiment.data.is_binary))
        self._add(menu, "P&icture…", self._export_picture, "Ctrl+E")
        self._add(menu, "&Video…", self._export_video)
        menu.addSeparator()
        self._add(menu, "&Report…", self._reports.ask_for_report)
        self._add(menu, "&Exercise Sheet…", self._reports.ask_for_sheet)
        add(menu, "&Lesson to Take Home…", self._export_lesson)

    def fill_edit(self, menu: QMenu) -> None:
        self._add_pictures(menu.addMenu("Copy P&icture"))
        self._add_tables(menu.addMenu("Copy &Table"), "{}", self._tables.copy)
        self._add(menu, "Copy as P&ython", self._copy_as_python)

    def _add(self, menu: QMenu, text: str, export: Callable[[Frame], None], *keys: str) -> QAction:
        return add(menu, text, partial(self._writer.with_frame, export), *keys)

    def _add_tables(self, menu: QMenu, text: str, take: Callable[[str], None]) -> None:
        entries = {
            name: add(menu, text.format(title), partial(take, name)) for name, title in _TABLES.items()
        }
        menu.insertSeparator(entries["data"])
        menu.aboutToShow.connect(
            lambda: entries["predictions"].setEnabled(bool(self._session.experiment.test))
        )

    def _add_pictures(self, menu: QMenu) -> None:
        entries = {
            panel: self._add(menu, title, partial(self._copy_picture, panel))
            for panel, title in TITLES.items()
        }
        entries[WINDOW].setShortcut("Ctrl+Shift+C")

        def refresh() -> None:
            for panel, entry in entries.items():
                entry.setEnabled(suits(panel, self._session.frame.model))

        menu.aboutToShow.connect(refresh)

    # Painted, on the GUI thread

    def _copy_picture(self, panel: str, frame: Frame) -> None:
        def copy(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._session.tell(f"Copied a picture of {image.width()} × {image.height()} pixels.")

        self._writer.paint(render_image(frame, usual_spec(self._main_view, panel)), None, copy)

    def _export_picture(self, frame: Frame) -> None:
        ask_picture(
            self._main_view,
            lambda spec: self._paint_file(spec, PICTURES, partial(write_picture, frame, spec)),
        )

    def _export_video(self, frame: Frame) -> None:
        def write_file(spec: ExportSpec, stretch: Stretch) -> None:
            self._paint_file(spec, VIDEOS, partial(write_video, stretch, spec))

        if len(frame.run):
            ask_video(self._main_view, write_file)
        else:
            self._session.show_error("There is nothing to animate yet. Add some data first.")

    def _export_lesson(self) -> None:
        from artsim.gui.features.handout.dialog import ask_handout  # the window starts sooner without it

        ask_handout(self._main_view, self._writer, self._main_view.guide.lesson)

    def _paint_file(self, spec: ExportSpec, kinds: Kinds, job_for: Callable[[Path], Job[None]]) -> None:
        self._writer.ask_path(spec.panel, kinds, lambda path: self._writer.paint(job_for(path), path))

    # Written, on a worker

    def _copy_as_python(self, frame: Frame) -> None:
        copy_as_python(self._writer, self._main_view.document, self._session.view, frame)

    def _export_patterns(self, frame: Frame) -> None:
        def start(path: Path) -> None:
            self._writer.write(frame, path, partial(write_export, Export(path)))

        self._writer.ask_path("patterns", {".txt": "Text art"}, start)
