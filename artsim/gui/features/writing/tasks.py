"""An export while it is under way in a window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QProgressDialog, QWidget

from artsim.core.progress import Progress
from artsim.gui.state.worker import Job, Result, Worker
from artsim.gui.widgets.controls import label
from artsim.gui.widgets.error_guard import ErrorGuarded

_QUIET_MS = 400  # a shorter job gets no dialog


class Task(QObject):
    """An export, as a child of its window. `path` is the file, if it writes one."""

    finished = Signal()
    failed = Signal(str)
    cancelled = Signal()

    def __init__(self, window: QWidget, path: Path | None) -> None:
        super().__init__(window)
        self.path = path
        self.worker = Worker(self)
        self.worker.failed.connect(self.failed)
        self.worker.became_idle.connect(self.deleteLater)

    @property
    def is_under_way(self) -> bool:
        return self.worker.is_busy

    def cancel(self) -> None:
        if self.is_under_way:
            self.worker.close()
            self.cancelled.emit()

    def _end(self, deliver: Callable[[Result], object], result: Result) -> None:
        deliver(result)
        self.finished.emit()


class WritingTask(Task):
    """Writes on a thread."""

    def __init__(
        self,
        window: QWidget,
        path: Path | None,
        write: Callable[[Progress], Result],
        deliver: Callable[[Result], object],
    ) -> None:
        super().__init__(window, path)
        self.worker.became_idle.connect(self.worker.finish)
        self.worker.queue(write, partial(self._end, deliver))


class _ProgressBox(ErrorGuarded, QProgressDialog):
    def closeEvent(self, event: QCloseEvent) -> None:
        """Quitting closes every window, this one too. Only the user's own click on it may cancel."""
        if event.spontaneous() or not (window := self.parentWidget()):
            super().closeEvent(event)
        else:
            event.setAccepted(window.close())


class PaintingTask(Task):
    """Paints between a window's events, with a progress bar and Cancel."""

    def __init__(
        self,
        window: QWidget,
        path: Path | None,
        job: Job[Result],
        deliver: Callable[[Result], object] = lambda _: None,
    ) -> None:
        super().__init__(window, path)
        self._dialog = _ProgressBox(window, minimumDuration=_QUIET_MS, autoReset=False)
        self._dialog.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # a key must not cancel it
        self._dialog.setWindowTitle("Export")
        self._dialog.setLabel(label(f"Writing {path.name}…" if path else "Copying the picture…"))
        self._dialog.setMinimumWidth(320)
        self._dialog.setValue(0)
        self._dialog.canceled.connect(self.cancel)
        self.worker.reported.connect(self._show_share)
        self.worker.became_idle.connect(self._close_dialog)
        self.worker.paint(job, partial(self._end, deliver))

    def _show_share(self, share: float) -> None:
        self._dialog.setMaximum(100 if share else 0)
        self._dialog.setValue(int(100 * share))

    def _close_dialog(self) -> None:
        self._dialog.reset()
        self._dialog.hide()
        self._dialog.deleteLater()
