"""How long work tells how far it has come, and how it is cancelled: the callback may raise."""

from time import monotonic
from typing import Protocol


class Progress(Protocol):
    def __call__(self, share: float = 0, epoch: int | None = None) -> None:
        """`share` runs from 0 to 1: of the work, or in training of that `epoch`. Unknown, it is 0."""


class OutOfTime(Exception):
    pass


def silent(share: float = 0, epoch: int | None = None) -> None:
    """For a caller who neither watches nor cancels."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """For one part of the work, whose 0 to 1 is `start` to `end` of the whole."""
    return lambda share=0, epoch=None: progress(start + (end - start) * share)


def in_epoch(progress: Progress, number: int) -> Progress:
    return lambda share=0, epoch=None: progress(share, number)


def limited(progress: Progress, seconds: float) -> Progress:
    """Also raises OutOfTime after so long."""
    deadline = monotonic() + seconds

    def check(share: float = 0, epoch: int | None = None) -> None:
        progress(share, epoch)
        if monotonic() > deadline:
            raise OutOfTime

    return check
