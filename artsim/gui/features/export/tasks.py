"""An export while it is under way in a window."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QProgressDialog, QWidget

from artsim.core.errors import InputError
from artsim.gui.features.export.jobs import REST_MS, Job, Result
from artsim.gui.state.worker import Report, Worker
from artsim.gui.widgets.controls import label
from artsim.gui.widgets.error_guard import Contained

_QUIET_MS = 400  # a shorter job gets no dialog


class Task(QObject):
    """An export of a window, which can find it among its children. `path` is the file, if it writes one."""

    finished = Signal()
    failed = Signal(str)
    cancelled = Signal()

    def __init__(self, window: QWidget, path: Path | None) -> None:
        super().__init__(window)
        self.path, self.is_under_way = path, True

    def cancel(self) -> None:
        raise NotImplementedError


class Writing(Task):
    """Writes a file on a worker."""

    reported = Signal(str)

    def __init__(self, window: QWidget, path: Path, write: Callable[[Report], object]) -> None:
        super().__init__(window, path)
        self._worker = Worker(self)
        self._worker.reported.connect(self.reported)
        self._worker.failed.connect(self.failed)
        for ending in (self.finished, self.failed, self.cancelled):
            ending.connect(self._end)
        self._worker.queue(write, lambda _: self.finished.emit())

    def cancel(self) -> None:
        if self.is_under_way:
            self._worker.close()
            self.cancelled.emit()

    def _end(self) -> None:
        self.is_under_way = False
        self._worker.finish()
        self.deleteLater()


class _ProgressBox(Contained, QProgressDialog):
    def closeEvent(self, event: QCloseEvent) -> None:
        """Quitting closes every window, this one too. Only the user's own click on it may cancel."""
        if event.spontaneous() or not (window := self.parentWidget()):
            super().closeEvent(event)
        else:
            event.setAccepted(window.close())


class Errand(Task, Generic[Result]):
    """Does a job between a window's events, with a progress bar and Cancel."""

    def __init__(
        self,
        window: QWidget,
        path: Path | None,
        job: Job[Result],
        deliver: Callable[[Result], object] = lambda _: None,
    ) -> None:
        super().__init__(window, path)
        self._job, self._deliver, self._is_working = job, deliver, False
        self._dialog = _ProgressBox(window, minimumDuration=_QUIET_MS, autoReset=False)
        self._dialog.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # a key must not cancel it
        self._dialog.setWindowTitle("Export")
        self._dialog.setLabel(label(f"Writing {path.name}…" if path else "Copying the picture…"))
        self._dialog.setMinimumWidth(320)
        self._dialog.setValue(0)
        self._dialog.canceled.connect(self.cancel)
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._work)
        self._timer.start()

    def _work(self) -> None:
        self._is_working, goes_on = True, False
        try:
            progress = next(self._job)
        except StopIteration as end:
            self._deliver(end.value)
            self.finished.emit()
        except InputError as error:
            self.failed.emit(str(error))
        except MemoryError:
            self.failed.emit("There is not enough memory for this export.")
        else:
            goes_on = self._timer.isActive()
            self._timer.setInterval(progress.is_waiting * REST_MS)
            self._dialog.setMaximum(100 if progress.share else 0)
            self._dialog.setValue(int(100 * progress.share))
        finally:
            self._is_working = False
            if not goes_on:
                self._end()

    def cancel(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self.cancelled.emit()
            if not self._is_working:
                self._end()

    def _end(self) -> None:
        self.is_under_way = False
        self._timer.stop()
        self._job.close()
        self._dialog.reset()
        self._dialog.hide()
        self._dialog.deleteLater()
        self.deleteLater()
