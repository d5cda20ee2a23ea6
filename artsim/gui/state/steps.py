"""Helpers for a job that paints: work that it hands to another thread, and running it without a window."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager

from artsim.core.progress import Progress, silent
from artsim.gui.state.worker import REST_MS, Job, Pause, Result, Worker


def run_on_thread(work: Callable[[], Result], share: float = 0) -> Job[Result]:
    """Run work that touches no widget, such as encoding, on another thread."""
    Worker.count_jobs(1)
    try:
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(work)
            yield Pause(share)
            while wait([future], REST_MS / 1000).not_done:
                yield Pause(share)
    finally:
        Worker.count_jobs(-1)
    return future.result()


def run_reporting(work: Callable[[Progress], Result]) -> Job[Result]:
    """Run long work on another thread. It reports its progress, and stops when the job is cancelled."""
    done = 0.0
    is_cancelled = False

    def report(share: float = 0, epoch: int | None = None) -> None:
        nonlocal done
        if is_cancelled:
            raise CancelledError
        done = max(done, share)

    with closing(run_on_thread(lambda: work(report))) as job:
        try:
            while True:
                next(job)
                yield Pause(done)
        except StopIteration as end:
            result: Result = end.value
            return result
        finally:
            is_cancelled = True


def part_of_job(job: Job[Result], start: float, end: float) -> Job[Result]:
    """For one part of a job, whose 0 to 1 is `start` to `end` of the whole."""
    with closing(job):
        try:
            while True:
                pause = next(job)
                yield pause._replace(share=start + (end - start) * pause.share)
        except StopIteration as ended:
            result: Result = ended.value
            return result


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """Delay Ctrl+C until the block ends. Qt would swallow it during a paint event."""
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


def finish(job: Job[Result], progress: Progress = silent) -> Result:
    """Run a job to its end, without an event loop."""
    with closing(job):
        while True:
            try:
                with _interrupts_deferred():
                    pause = next(job)
            except StopIteration as end:
                result: Result = end.value
                return result
            progress(pause.share)
            time.sleep(pause.is_waiting * REST_MS / 1000)
