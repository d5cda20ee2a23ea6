"""Keeps an error in an event handler from crashing the process.

PySide leaves such an error pending while Qt goes on, and the next handler that it calls then crashes.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any


def _reporting(handler: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(handler)
    def guarded(*arguments: Any) -> Any:
        try:
            return handler(*arguments)
        except Exception:
            sys.excepthook(*sys.exc_info())
            return False

    return guarded


@contextmanager
def errors_raised() -> Iterator[None]:
    """Raise the first error of the handlers and slots that Qt calls inside, in place of only reporting it."""
    errors: list[BaseException] = []
    usual_hook = sys.excepthook
    sys.excepthook = lambda _kind, error, _trace: errors.append(error)
    try:
        yield
    finally:
        sys.excepthook = usual_hook
    if errors:
        raise errors[0]


class ErrorGuarded:
    """A base for widgets. Errors in their event handlers go to `sys.excepthook`, as those in slots do."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name, member in list(vars(cls).items()):
            if name.endswith("Event") or name in ("event", "eventFilter", "drawForeground"):
                setattr(cls, name, _reporting(member))
