"""How long work is cancelled, or given up."""

from collections.abc import Callable
from time import monotonic

Watch = Callable[[], None]  # called often; it raises to cancel


class OutOfTime(Exception):
    pass


def limited(progress: Watch, seconds: float) -> Watch:
    """Like `progress`, but it also raises OutOfTime after so long."""
    deadline = monotonic() + seconds

    def watch() -> None:
        progress()
        if monotonic() > deadline:
            raise OutOfTime

    return watch
