"""Long work in pieces, between which it can be cancelled."""

from collections.abc import Iterator

from artsim.core.progress import Progress

BATCH = 20_000


def batches(count: int, progress: Progress, size: int = BATCH) -> Iterator[slice]:
    for start in range(0, count, size):
        progress(start / count)
        yield slice(start, min(start + size, count))
