"""Work off the GUI thread, where the newest request wins."""

import gc
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from artsim.core.errors import InputError

Result = TypeVar("Result")
Report = Callable[[str], None]  # says how far a job has got, and raises once the job is not wanted

_REPORT_INTERVAL = 0.1


class Worker(QObject):
    reported = Signal(str)
    failed = Signal(str)
    _ended = Signal()

    _unfinished: ClassVar[int] = 0  # over all workers

    def __init__(self, parent: QObject, grace: float = 0) -> None:
        """A job younger than `grace` seconds may finish although replaced, so that a drag shows results."""
        super().__init__(parent)
        self._grace = grace
        self._pool = ThreadPoolExecutor(1)
        self._jobs: list[tuple[Future[Any], Callable[[Any], None]]] = []
        self._unwanted = threading.Event()
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def submit(
        self, job: Callable[[Report], Result], deliver: Callable[[Result], None], patience: float = 0
    ) -> None:
        """A job that starts at once and ends within `patience` seconds is delivered before this returns."""
        was_busy = self.is_busy
        self._give_way()
        self._unwanted = threading.Event()
        # A collection on another thread would destroy widgets there, and crash.
        gc.disable()
        Worker._unfinished += 1
        future = self._pool.submit(self._perform, job, self._unwanted)
        self._jobs.append((future, deliver))
        future.add_done_callback(lambda _: self._ended.emit())
        if patience and not was_busy:
            wait([future], patience)
            self._deliver()

    def cancel(self) -> None:
        """Nothing that is under way will be delivered."""
        self._give_way()
        self._jobs = [(future, lambda _: None) for future, _ in self._jobs]

    def close(self) -> None:
        self.cancel()
        self._pool.shutdown()
        self._deliver()

    def _give_way(self) -> None:
        self._unwanted.set()
        for future, _ in self._jobs:
            future.cancel()

    def _perform(self, job: Callable[[Report], Result], unwanted: threading.Event) -> Result:
        started = last_report = time.monotonic()

        def report(status: str) -> None:
            nonlocal last_report
            now = time.monotonic()
            if unwanted.is_set():
                if now - started >= self._grace:
                    raise CancelledError
            elif now - last_report > _REPORT_INTERVAL:
                last_report = now
                self.reported.emit(status)

        return job(report)

    def _deliver(self) -> None:
        while self._jobs and self._jobs[0][0].done():
            future, deliver = self._jobs.pop(0)
            Worker._unfinished -= 1
            if not Worker._unfinished:
                gc.enable()
            try:
                result = future.result()
            except CancelledError:
                continue
            except InputError as error:
                self.failed.emit(str(error))
            except MemoryError:
                self.failed.emit("There is not enough memory for this.")
            else:
                deliver(result)
