"""File → Export, and Edit → Copy Picture."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication, QImage
from PySide6.QtWidgets import QMenu

from artsim.core.progress import Progress
from artsim.files.export_formats import PICTURES, SOLUTIONS, VIDEOS
from artsim.files.overwriting import holds_source_data
from artsim.files.solution import write_solution
from artsim.files.tables import TABLES, Rows, write_csv, write_patterns
from artsim.gui.features.export.dialogs import ask_picture, ask_video, usual_spec
from artsim.gui.features.export.spec import TITLES, WINDOW, ExportSpec, suits
from artsim.gui.features.export.stills import render_image, write_picture
from artsim.gui.features.export.tasks import PaintingTask, Task, WritingTask
from artsim.gui.features.export.videos import Stretch, write_video
from artsim.gui.features.main_view.view import MainView
from artsim.gui.state.worker import Job
from artsim.gui.widgets.asking import ask_about_data_file, ask_to_write
from artsim.gui.widgets.menus import add
from artsim.sim.frame import Frame

_TABLES = {
    "data": "&Data",
    "labels": "&Labels",
    "top-down": "&Top-down Weights",
    "bottom-up": "&Bottom-up Weights",
}

Write = Callable[[Frame, Path, Progress], None]


def _reporting(rows: Rows, report: Progress) -> Rows:
    """Yield the rows, checking for cancellation before each."""
    for row in rows:
        report()
        yield row


class Exports(QObject):
    def __init__(self, main_view: MainView) -> None:
        super().__init__(main_view)
        self._main_view = main_view
        self._session = main_view.session

    def fill(self, menu: QMenu) -> None:
        self._add(menu, "P&icture…", self._export_picture, "Ctrl+E")
        self._add(menu, "&Video…", self._export_video)
        menu.addSeparator()
        self._add(menu, "&Worked Solution…", partial(self._export_solution, exercise=False))
        self._add(menu, "&Exercise Sheet…", partial(self._export_solution, exercise=True))
        menu.addSeparator()
        for name, title in _TABLES.items():
            self._add(menu, f"{title} as CSV…", partial(self._export_table, name))
        patterns = add(menu, "&Patterns as Text…", partial(self._with_frame, self._export_patterns))
        menu.aboutToShow.connect(lambda: patterns.setEnabled(self._session.experiment.data.is_binary))

    def fill_copying(self, menu: QMenu) -> None:
        entries = {
            panel: add(menu, title, partial(self._with_frame, partial(self._copy, panel)))
            for panel, title in TITLES.items()
        }
        entries[WINDOW].setShortcut("Ctrl+Shift+C")

        def refresh() -> None:
            for panel, entry in entries.items():
                entry.setEnabled(suits(panel, self._session.frame.model))

        menu.aboutToShow.connect(refresh)

    def _add(self, menu: QMenu, text: str, export: Callable[[Frame], None], *keys: str) -> None:
        add(menu, text, partial(self._with_frame, export), *keys)

    def _with_frame(self, export: Callable[[Frame], None]) -> None:
        """Pause, and export the frame on screen."""
        if self._session.is_computing:
            self._session.show_error("The run is still being computed. Export it when it is done.")
        else:
            self._main_view.player.pause()
            export(self._session.frame)

    def _ask_path(self, name: str, kinds: dict[str, str], then: Callable[[Path], None]) -> None:
        def check(path: Path) -> None:
            if holds_source_data(path, self._session.experiment):
                ask_about_data_file(
                    self._main_view, path, partial(self._ask_path, name, kinds, then), partial(then, path)
                )
            else:
                then(path)

        ask_to_write(self._main_view, "Export", f"{self._main_view.document.stem} {name}", kinds, check)

    # Painted, on the GUI thread

    def _copy(self, panel: str, frame: Frame) -> None:
        def copy(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._session.tell(f"Copied a picture of {image.width()} × {image.height()} pixels.")

        self._follow(
            PaintingTask(
                self._main_view.window(), None, render_image(frame, usual_spec(self._main_view, panel)), copy
            )
        )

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

    def _paint_file(
        self, spec: ExportSpec, kinds: dict[str, str], job_for: Callable[[Path], Job[None]]
    ) -> None:
        def start(path: Path) -> None:
            self._follow(PaintingTask(self._main_view.window(), path, job_for(path)))

        self._ask_path(spec.panel, kinds, start)

    # Written, on a worker

    def _export_solution(self, frame: Frame, exercise: bool) -> None:
        def write(frame: Frame, path: Path, report: Progress) -> None:
            write_solution(frame.run, path, exercise, report)

        self._write(frame, "exercise" if exercise else "solution", SOLUTIONS, write)

    def _export_table(self, name: str, frame: Frame) -> None:
        def write(frame: Frame, path: Path, report: Progress) -> None:
            write_csv(_reporting(TABLES[name](frame), report), path)

        self._write(frame, name, {".csv": "CSV"}, write)

    def _export_patterns(self, frame: Frame) -> None:
        kinds = {".txt": "Text art"}
        self._write(frame, "patterns", kinds, lambda frame, path, _: write_patterns(frame.experiment, path))

    def _write(self, frame: Frame, name: str, kinds: dict[str, str], write: Write) -> None:
        def start(path: Path) -> None:
            self._session.tell(f"Writing {path.name}…")
            private = replace(frame, run=frame.run.fork())
            task = WritingTask(self._main_view.window(), path, partial(write, private, path))

            def tell(share: float, _epoch: object) -> None:
                status = f"Writing {path.name}: {share:.0%}" if share else f"Writing {path.name}…"
                self._session.tell(status, {"Cancel": task.cancel})

            task.worker.reported.connect(tell)
            self._follow(task)

        self._ask_path(name, kinds, start)

    # Reporting the outcome

    def _follow(self, task: Task) -> None:
        task.failed.connect(self._session.show_error)
        task.cancelled.connect(self._tell_cancelled)
        if task.path:
            task.finished.connect(partial(self._tell_written, task.path))

    def _tell_written(self, path: Path) -> None:
        def reveal(place: Path) -> None:
            if not QDesktopServices.openUrl(QUrl.fromLocalFile(place)):
                self._session.show_error(f"No program here opens {place}.")

        offers = {"Open it": partial(reveal, path), "Show its folder": partial(reveal, path.parent)}
        self._session.tell(f"Wrote {path.name}.", offers)

    def _tell_cancelled(self) -> None:
        self._session.tell("The export was cancelled.")
