"""The job system. Every long job of the window runs on a `Worker`, which reports, fails and cancels alike.

Most jobs are functions, which run on the worker's thread. Widgets paint only on the GUI thread, so a job that
paints is a generator instead, which the worker advances between the window's events.
"""

import math
import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, NamedTuple, TypeAlias, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal

from artsim.core.errors import InputError
from artsim.core.progress import Progress
from artsim.gui.state.interpreter import begin_background_work, end_background_work

Result = TypeVar("Result")

REST_MS = 5  # how long a waiting job sleeps, so that another thread has the processor
_REPORT_INTERVAL = 0.1


class Pause(NamedTuple):
    """What a job that paints yields. Closing its generator cancels it."""

    share: float = 0
    is_waiting: bool = False  # for work on another thread


Job: TypeAlias = Generator[Pause, None, Result]


@dataclass(eq=False)
class _Request:
    deliver: Callable[[Any], object] | None  # None once it is cancelled
    replaced: threading.Event = field(default_factory=threading.Event)
    future: Future[Any] = field(default_factory=Future)


class Worker(QObject):
    reported = Signal(float, object)  # the arguments of a Progress
    failed = Signal(str)
    became_idle = Signal()  # however the last job ended, and before its result is delivered
    _ended = Signal()
    _posted = Signal(object, object)  # a job, and what to do on the GUI thread if it is still wanted

    _unfinished: ClassVar[int] = 0  # over all workers

    def __init__(self, parent: QObject, finishes_within: float = 0) -> None:
        """A job younger than `finishes_within` seconds may finish although replaced,
        so that a drag shows results."""
        super().__init__(parent)
        self._finishes_within = finishes_within
        self._pool = ThreadPoolExecutor(1)
        self._jobs: list[_Request] = []
        self._streaming = _Request(None)  # its results may still be on their way after its work has ended
        self._is_closed = False
        self._painting: tuple[_Request, Job[Any]] | None = None
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._paint_next_step)
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._posted.connect(self._run_posted, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs or self._painting)

    @classmethod
    def all_idle(cls) -> bool:
        return not cls._unfinished

    @staticmethod
    def count_jobs(jobs: int) -> None:
        if not Worker._unfinished:
            begin_background_work()
        Worker._unfinished += jobs
        if not Worker._unfinished:
            end_background_work()

    def submit(
        self, work: Callable[[Progress], Result], deliver: Callable[[Result], object], wait_seconds: float = 0
    ) -> None:
        """Replace what is under way. Work that starts at once and ends within `wait_seconds` seconds is
        delivered before this returns."""
        for job in self._jobs:
            job.replaced.set()
            job.future.cancel()
        self.queue(work, deliver, wait_seconds)

    def queue(
        self, work: Callable[[Progress], Result], deliver: Callable[[Result], object], wait_seconds: float = 0
    ) -> None:
        if self._is_closed:
            return
        job = _Request(deliver)
        was_busy = self.is_busy
        self.count_jobs(1)
        self._jobs.append(job)
        job.future = self._pool.submit(self._perform, work, job)
        job.future.add_done_callback(lambda _: self._ended.emit())
        if wait_seconds and not was_busy:
            wait([job.future], wait_seconds)
            self._deliver()

    def stream(
        self, work: Callable[[Progress], Iterator[Result]], deliver: Callable[[Result], object]
    ) -> None:
        """Replace what is under way, and deliver each result as it comes."""
        self.cancel()
        job = self._streaming = _Request(deliver)

        def post_results(report: Progress) -> None:
            for result in work(report):
                self._posted.emit(job, partial(deliver, result))

        self.submit(post_results, lambda _: None)

    def paint(self, job: Job[Result], deliver: Callable[[Result], object]) -> None:
        """Replace what is under way with a job on the GUI thread."""
        self.cancel()
        self._painting = _Request(deliver), job
        self._timer.start(0)

    def cancel(self) -> None:
        """Cancel every job. None of their results will be delivered."""
        for job in (*self._jobs, self._streaming):
            job.deliver = None
            job.replaced.set()
            job.future.cancel()
        if self._painting:
            _, steps = self._painting
            self._painting = None
            self._timer.stop()
            if not steps.gi_running:  # type: ignore[attr-defined]
                steps.close()
            self.became_idle.emit()

    def finish(self) -> None:
        """Wait for the running jobs, and accept no new ones."""
        self._is_closed = True
        self._pool.shutdown()
        self._deliver()

    def close(self) -> None:
        self.cancel()
        self.finish()

    def _perform(self, work: Callable[[Progress], Result], job: _Request) -> Result:
        started = last_report = time.monotonic()

        def report(share: float = 0, epoch: int | None = None) -> None:
            nonlocal last_report
            now = time.monotonic()
            if job.replaced.is_set():
                if now - started >= self._finishes_within:
                    raise CancelledError
            elif now - last_report > _REPORT_INTERVAL:
                last_report = now
                self._posted.emit(job, partial(self._report, job, share, epoch))

        return work(report)

    def _report(self, job: _Request, share: float, epoch: int | None) -> None:
        if job in self._jobs:
            self.reported.emit(share, epoch)

    def _paint_next_step(self) -> None:
        assert self._painting
        request, steps = painting = self._painting
        try:
            pause = next(steps)
        except StopIteration as end:
            request.future.set_result(end.value)
        except Exception as error:
            request.future.set_exception(error)
        if self._painting is not painting:  # it was cancelled during this step
            steps.close()
        elif request.future.done():
            self.cancel()
            self._deliver_outcome(request)
        else:
            self._timer.setInterval(pause.is_waiting * REST_MS)
            self.reported.emit(pause.share, None)

    def _run_posted(self, job: _Request, act: Callable[[], object]) -> None:
        if not job.replaced.is_set() and job.deliver:
            act()

    def _deliver(self) -> None:
        while self._jobs and self._jobs[0].future.done():
            job = self._jobs.pop(0)
            self.count_jobs(-1)
            if not self._jobs:
                self.became_idle.emit()
            self._deliver_outcome(job)

    def _deliver_outcome(self, job: _Request) -> None:
        """Deliver the result or report the failure. A bug is raised again, on this thread."""
        if not job.deliver:
            return
        try:
            result = job.future.result()
        except CancelledError:
            pass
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
