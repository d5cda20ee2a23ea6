"""Reporting how far a load has come. The callback may raise, which cancels the load."""

from collections.abc import Callable, Iterator

Progress = Callable[[float], None]

BATCH = 20_000


def silent(_: float) -> None:
    """The callback for callers who do not watch."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """The callback for one stage, whose 0 to 1 is `start` to `end` of the whole."""
    return lambda done: progress(start + (end - start) * done)


def batches(count: int, progress: Progress, size: int = BATCH) -> Iterator[slice]:
    for start in range(0, count, size):
        progress(start / count)
        yield slice(start, min(start + size, count))
