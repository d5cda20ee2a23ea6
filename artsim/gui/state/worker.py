"""Work off the GUI thread, where the newest request wins."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal

from artsim.core.errors import InputError
from artsim.gui.state.interpreter import begin_background_work, end_background_work

Result = TypeVar("Result")
Report = Callable[[str], None]  # says how far a job has got, and raises once the job is not wanted

_REPORT_INTERVAL = 0.1


@dataclass(eq=False)
class _Job:
    deliver: Callable[[Any], object] | None  # None once it is cancelled
    replaced: threading.Event = field(default_factory=threading.Event)
    future: Future[Any] = field(default_factory=Future)


class Worker(QObject):
    reported = Signal(str)
    failed = Signal(str)
    _ended = Signal()
    _heard = Signal(object, object)  # a job, and what to do on the GUI thread if it is still wanted

    _unfinished: ClassVar[int] = 0  # over all workers

    def __init__(self, parent: QObject, grace: float = 0) -> None:
        """A job younger than `grace` seconds may finish although replaced, so that a drag shows results."""
        super().__init__(parent)
        self._grace = grace
        self._pool = ThreadPoolExecutor(1)
        self._jobs: list[_Job] = []
        self._streaming = _Job(None)  # its results may still be on their way after its work has ended
        self._is_closed = False
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._heard.connect(self._pass_on, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    @classmethod
    def all_idle(cls) -> bool:
        return not cls._unfinished

    @staticmethod
    def count_in(jobs: int) -> None:
        if not Worker._unfinished:
            begin_background_work()
        Worker._unfinished += jobs
        if not Worker._unfinished:
            end_background_work()

    def submit(
        self, work: Callable[[Report], Result], deliver: Callable[[Result], object], patience: float = 0
    ) -> None:
        """Replace what is under way. Work that starts at once and ends within `patience` seconds is
        delivered before this returns."""
        for job in self._jobs:
            job.replaced.set()
            job.future.cancel()
        self.queue(work, deliver, patience)

    def queue(
        self, work: Callable[[Report], Result], deliver: Callable[[Result], object], patience: float = 0
    ) -> None:
        if self._is_closed:
            return
        job, was_busy = _Job(deliver), self.is_busy
        self.count_in(1)
        self._jobs.append(job)
        job.future = self._pool.submit(self._perform, work, job)
        job.future.add_done_callback(lambda _: self._ended.emit())
        if patience and not was_busy:
            wait([job.future], patience)
            self._deliver()

    def stream(self, work: Callable[[Report], Iterator[Result]], deliver: Callable[[Result], object]) -> None:
        """Replace what is under way, and deliver each result as it comes."""
        self.cancel()
        job = self._streaming = _Job(deliver)

        def relay(report: Report) -> None:
            for result in work(report):
                self._heard.emit(job, partial(deliver, result))

        self.submit(relay, lambda _: None)

    def cancel(self) -> None:
        """Nothing that is under way will be delivered."""
        for job in (*self._jobs, self._streaming):
            job.deliver = None
            job.replaced.set()
            job.future.cancel()

    def finish(self) -> None:
        """Wait for what is under way, and take no more."""
        self._is_closed = True
        self._pool.shutdown()
        self._deliver()

    def close(self) -> None:
        self.cancel()
        self.finish()

    def _perform(self, work: Callable[[Report], Result], job: _Job) -> Result:
        started = last_report = time.monotonic()

        def report(status: str) -> None:
            nonlocal last_report
            now = time.monotonic()
            if job.replaced.is_set():
                if now - started >= self._grace:
                    raise CancelledError
            elif status and now - last_report > _REPORT_INTERVAL:
                last_report = now
                self._heard.emit(job, partial(self._report, job, status))

        return work(report)

    def _report(self, job: _Job, status: str) -> None:
        if job in self._jobs:
            self.reported.emit(status)

    def _pass_on(self, job: _Job, act: Callable[[], object]) -> None:
        if not job.replaced.is_set() and job.deliver:
            act()

    def _deliver(self) -> None:
        while self._jobs and self._jobs[0].future.done():
            job = self._jobs.pop(0)
            self.count_in(-1)
            if not job.deliver:
                continue
            try:
                result = job.future.result()
            except CancelledError:
                continue
            except InputError as error:
                self.failed.emit(str(error))
            except MemoryError:
                self.failed.emit("There is not enough memory for this.")
            else:
                job.deliver(result)


def close_workers(owner: QObject) -> None:
    for worker in owner.findChildren(Worker):
        worker.close()


def settle(most_seconds: float = math.inf) -> None:
    """For a script without an event loop: handle events until every worker is idle."""
    end = time.monotonic() + most_seconds
    QCoreApplication.processEvents()
    while not Worker.all_idle() and time.monotonic() < end:
        time.sleep(0.001)
        QCoreApplication.processEvents()
    QCoreApplication.processEvents()
