"""Helpers for a job that paints: work that it hands to another thread, and running it without a window."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager

from artsim.core.progress import Progress, silent
from artsim.gui.state.worker import REST_MS, Job, Pause, Result, Worker


def aside(work: Callable[[], Result], share: float = 0) -> Job[Result]:
    """Work that touches no widget, such as encoding, on another thread."""
    Worker.count_in(1)
    try:
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(work)
            yield Pause(share)
            while wait([future], REST_MS / 1000).not_done:
                yield Pause(share)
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


def finish(job: Job[Result], progress: Progress = silent) -> Result:
    """Do all of it now."""
    with closing(job):
        while True:
            try:
                with _interrupts_held():
                    pause = next(job)
            except StopIteration as end:
                result: Result = end.value
                return result
            progress(pause.share)
            time.sleep(pause.is_waiting * REST_MS / 1000)
