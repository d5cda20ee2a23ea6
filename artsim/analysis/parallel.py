"""Many runs of one experiment on all cores. The compiled loop releases the GIL, so threads are enough."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from itertools import count
from threading import Event, current_thread, main_thread
from time import monotonic
from typing import TypeVar

from artsim.core.engine import compile_for, is_compiled
from artsim.core.progress import Progress, part_of
from artsim.sim.experiment import Experiment

Item = TypeVar("Item")
Result = TypeVar("Result")

FEW_CATEGORIES = 10  # for estimates, before any run is known
_BATCH_SECONDS = 0.2
_SECONDS_BETWEEN_CHECKS = 0.01
_WORK_PER_THREAD = 70_000  # in a run with less, the threads would only queue for the GIL
_TEACHER_FACTOR = 3  # ARTb and the test take so much more Python
_MOST_ROWS_AT_ONCE = 8_000_000  # each run keeps a record of its rows


def in_batches(
    experiment: Experiment,
    work: Callable[[Item, Progress], Result],
    items: Sequence[Item],
    progress: Progress,
) -> Iterator[list[Result]]:
    """Yield the items' results in their order, several times a second. `work` makes runs of `experiment`.

    No thread outlives a batch, and only the caller's thread calls `progress`.
    """
    done = 0
    while done < len(items):
        results = _batch(work, items[done:], part_of(progress, 0, 0), _threads_for(experiment))
        done += len(results)
        yield results


def prepare_runs(experiment: Experiment, runs: int, categories: int = FEW_CATEGORIES) -> None:
    """Compile the loop if all these runs are worth it, though each alone might not be."""
    presentations = runs * experiment.data.rows * min(experiment.epochs or 2, 2)
    compile_for(experiment.model, presentations * experiment.model.work(categories))


def cores() -> int:
    """Those that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)  # only Linux has it
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _threads_for(experiment: Experiment) -> int:
    rows = max(experiment.data.rows, 1)
    if not is_compiled(experiment.model):
        return 1
    useful = rows * experiment.model.work(FEW_CATEGORIES) // _WORK_PER_THREAD
    useful //= _TEACHER_FACTOR if experiment.model.teacher else 1
    # A job in the background leaves a core for the window, which would otherwise wait for one at each frame.
    free = cores() if current_thread() is main_thread() else max(1, cores() - 1)
    return min(free, 1 + useful, 1 + _MOST_ROWS_AT_ONCE // rows)


def _batch(
    work: Callable[[Item, Progress], Result], items: Sequence[Item], progress: Progress, threads: int
) -> list[Result]:
    """The results of as many of the first items as can be begun in a batch's time, and of at least one."""
    end = monotonic() + _BATCH_SECONDS
    numbers = count()
    results: dict[int, Result] = {}
    cancelled = Event()

    def check(share: float = 0, epoch: int | None = None) -> None:
        if cancelled.is_set():
            raise CancelledError

    def take_items(report: Progress) -> None:
        while (not results or monotonic() < end) and (k := next(numbers)) < len(items):
            report()
            results[k] = work(items[k], report)

    if min(threads, len(items)) == 1:
        take_items(progress)
    else:
        with ThreadPoolExecutor(threads) as pool:
            try:
                running = {pool.submit(take_items, check) for _ in range(threads)}
                while running:
                    progress()
                    ended, running = wait(running, _SECONDS_BETWEEN_CHECKS, FIRST_EXCEPTION)
                    for each in ended:
                        each.result()
            finally:
                cancelled.set()
    return [results[k] for k in range(len(results))]
