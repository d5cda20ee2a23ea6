"""Widgets paint only on the GUI thread, so an export is a generator that works a moment at a time.

Closing the generator cancels it, and leaves no file."""

import signal
import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from artsim.core.errors import InputError
from artsim.gui.controls.widgets import label
from artsim.gui.worker import Worker

Result = TypeVar("Result")

_REST_MS = 5  # while a worker has the processor
_QUIET_MS = 400  # a shorter job gets no dialog


class Progress(NamedTuple):
    share: float = 0
    is_waiting: bool = False  # for a panel's background work


Job: TypeAlias = Generator[Progress, None, Result]


def aside(work: Callable[[], Result], share: float = 0) -> Job[Result]:
    """Work that touches no widget, such as encoding, on another thread."""
    Worker.count_in(1)
    try:
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(work)
            yield Progress(share)
            while wait([future], _REST_MS / 1000).not_done:
                yield Progress(share)
    finally:
        Worker.count_in(-1)
    return future.result()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl+C takes effect afterwards. Raised in the middle of a paint event, it would be lost in Qt."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if pressed:
            signal.raise_signal(signal.SIGINT)


def finish(job: Job[Result], show: Callable[[Progress], object] = lambda _: None) -> Result:
    """Do all of it now."""
    with closing(job):
        while True:
            try:
                with _interrupts_held():
                    progress = next(job)
            except StopIteration as end:
                result: Result = end.value
                return result
            show(progress)
            time.sleep(progress.is_waiting * _REST_MS / 1000)


class Errand(QObject, Generic[Result]):
    """Does a job between a window's events, with a progress bar and Cancel. It ends with the window."""

    failed = Signal(str)
    cancelled = Signal()

    def __init__(
        self, window: QWidget, text: str, job: Job[Result], deliver: Callable[[Result], object]
    ) -> None:
        super().__init__(window)
        self._job, self._deliver, self._is_working = job, deliver, False
        self._dialog = QProgressDialog(window, minimumDuration=_QUIET_MS, autoReset=False)
        self._dialog.setWindowTitle("Export")
        self._dialog.setLabel(label(text))
        self._dialog.setMinimumWidth(320)
        self._dialog.setValue(0)
        self._dialog.canceled.connect(self._cancel)
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._work)
        self._timer.start()
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: Any) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous():  # closed, and not just minimised
            self._cancel()
        return False

    def _work(self) -> None:
        self._is_working, goes_on = True, False
        try:
            progress = next(self._job)
        except StopIteration as end:
            self._deliver(end.value)
        except InputError as error:
            self.failed.emit(str(error))
        except MemoryError:
            self.failed.emit("There is not enough memory for this export.")
        else:
            goes_on = self._timer.isActive()
            self._timer.setInterval(progress.is_waiting * _REST_MS)
            self._dialog.setMaximum(100 if progress.share else 0)
            self._dialog.setValue(int(100 * progress.share))
        finally:
            self._is_working = False
            if not goes_on:
                self._end()

    def _cancel(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self.cancelled.emit()
            if not self._is_working:
                self._end()

    def _end(self) -> None:
        self._timer.stop()
        self._job.close()
        self._dialog.reset()
        self._dialog.hide()
        self._dialog.deleteLater()
        self.deleteLater()
