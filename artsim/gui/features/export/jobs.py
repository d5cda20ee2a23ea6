"""Widgets paint only on the GUI thread, so an export is a generator that works a moment at a time.

Closing the generator cancels it, and leaves no file."""

import signal
import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from typing import NamedTuple, TypeAlias, TypeVar

from artsim.gui.state.worker import Worker

Result = TypeVar("Result")

REST_MS = 5  # while a worker has the processor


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
            while wait([future], REST_MS / 1000).not_done:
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
            time.sleep(progress.is_waiting * REST_MS / 1000)
