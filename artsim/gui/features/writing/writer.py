"""What every export from the window does: take the frame, ask for a file, and say how it went."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QWidget

from artsim.core.progress import Progress
from artsim.files.overwriting import holds_source_data
from artsim.gui.features.documents.document import Document
from artsim.gui.features.writing.tasks import PaintingTask, Task, WritingTask
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.state.worker import Job, Result
from artsim.gui.widgets.asking import ask_about_data_file, ask_to_write
from artsim.sim.frame import Frame

Kinds = Mapping[str, str]  # the names of formats, by their endings


class Writer:
    def __init__(self, session: Session, player: Player, document: Document, owner: QWidget) -> None:
        self._session = session
        self._player = player
        self._document = document
        self._owner = owner

    def with_frame(self, export: Callable[[Frame], object]) -> None:
        """Pause, and export the frame on screen."""
        if self._session.is_computing:
            self._session.show_error("The run is still being computed. Export it when it is done.")
        else:
            self._player.pause()
            export(self._session.frame)

    def ask_path(self, name: str, kinds: Kinds, then: Callable[[Path], object]) -> None:
        def check(path: Path) -> None:
            if holds_source_data(path, self._session.experiment):
                again = partial(self.ask_path, name, kinds, then)
                ask_about_data_file(self._owner.window(), path, again, partial(then, path))
            else:
                then(path)

        ask_to_write(self._owner.window(), "Export", f"{self._document.stem} {name}", kinds, check)

    def paint(
        self,
        job: Job[Result],
        path: Path | None,
        deliver: Callable[[Result], object] = lambda _: None,
        answers: Sequence[Path] = (),
    ) -> None:
        """Run a job that paints. `path` is its file, if it writes one, and `answers` go with that."""
        self._follow(PaintingTask(self._owner.window(), path, job, deliver), answers)

    def write(self, frame: Frame, path: Path, write: Callable[[Frame, Progress], object]) -> None:
        self._work(frame, f"Writing {path.name}", path, write, lambda _: None)

    def copy(self, frame: Frame, what: str, text_of: Callable[[Frame, Progress], str]) -> None:
        def copy(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._session.tell(f"Copied {what}.")

        self._work(frame, f"Copying {what}", None, text_of, copy)

    def _work(
        self,
        frame: Frame,
        activity: str,
        path: Path | None,
        work: Callable[[Frame, Progress], Result],
        deliver: Callable[[Result], object],
    ) -> None:
        def tell(share: float, _epoch: object = None) -> None:
            self._session.tell(
                f"{activity}: {share:.0%}" if share else f"{activity}…", {"Cancel": task.cancel}
            )

        private = replace(frame, run=frame.run.fork())
        task = WritingTask(self._owner.window(), path, partial(work, private), deliver)
        task.worker.reported.connect(tell)
        tell(0)
        self._follow(task)

    def _follow(self, task: Task, answers: Sequence[Path] = ()) -> None:
        task.failed.connect(self._session.show_error)
        task.cancelled.connect(partial(self._session.tell, "The export was cancelled."))
        if task.path:
            task.finished.connect(partial(self._tell_written, task.path, answers))

    def _tell_written(self, path: Path, answers: Sequence[Path]) -> None:
        def reveal(place: Path) -> None:
            if not QDesktopServices.openUrl(QUrl.fromLocalFile(place)):
                self._session.show_error(f"No program here opens {place}.")

        offers = {"Open it": partial(reveal, path), "Show its folder": partial(reveal, path.parent)}
        self._session.tell(f"Wrote {' and '.join(each.name for each in (path, *answers))}.", offers)
