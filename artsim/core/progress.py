"""The callback through which long work reports its progress. It cancels the work by raising."""

from time import monotonic
from typing import Protocol


class Progress(Protocol):
    def __call__(self, share: float = 0, epoch: int | None = None) -> None:
        """`share` runs from 0 to 1, and is 0 if unknown. In training it is the share of that `epoch`."""


class OutOfTime(Exception):
    pass


def silent(share: float = 0, epoch: int | None = None) -> None:
    """The default callback, which does nothing."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """For one part of the work, whose 0 to 1 is `start` to `end` of the whole."""
    return lambda share=0, epoch=None: progress(start + (end - start) * share)


def in_epoch(progress: Progress, number: int) -> Progress:
    return lambda share=0, epoch=None: progress(share, number)


def limited(progress: Progress, seconds: float) -> Progress:
    """Wrap a callback so that it raises OutOfTime after `seconds`."""
    deadline = monotonic() + seconds

    def check(share: float = 0, epoch: int | None = None) -> None:
        progress(share, epoch)
        if monotonic() > deadline:
            raise OutOfTime

    return check
