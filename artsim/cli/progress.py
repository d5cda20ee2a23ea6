"""A line on the terminal that says how far a long job has got."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS, _SECONDS_BETWEEN = 0.7, 0.1
_SECONDS_BETWEEN_IN_A_LOG = 5


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """It goes to standard error, and not at all for a short job."""
    is_terminal = sys.stderr.isatty()
    due, width = time.monotonic() + (_QUIET_SECONDS if is_terminal else _SECONDS_BETWEEN_IN_A_LOG), 0

    def show(status: str) -> None:
        nonlocal due, width
        if time.monotonic() >= due:
            due = time.monotonic() + (_SECONDS_BETWEEN if is_terminal else _SECONDS_BETWEEN_IN_A_LOG)
            width = max(width, len(status))
            print(status.ljust(width), end="\r" if is_terminal else "\n", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if width and is_terminal:
            print(" " * width, end="\r", file=sys.stderr, flush=True)
