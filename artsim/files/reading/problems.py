"""How every failure becomes one message that names the file, the line and the cause."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from artsim.core.errors import InputError
from artsim.sim.text import shortened

BAD_CELL_ADVICE = "Correct it, or leave the column out."


class LineError(InputError):
    """A fault on one line of the file, counted from 1."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


@contextmanager
def naming(title: str) -> Iterator[None]:
    """Put the file's name before any message, so that readers need not know it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{title}{',' if isinstance(error, LineError) else ':'} {error}") from None
    except MemoryError:
        raise InputError(f"{title}: It is too large for this computer's memory.") from None


@contextmanager
def damaged(kind: str) -> Iterator[None]:
    """Guard a call into a format's library, which may raise or warn anything on bad bytes.

    Progress is never reported inside it, because that would swallow a cancellation.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(f"The file is damaged, or is not {kind}.") from error


@contextmanager
def opening() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise InputError(f"It cannot be opened: {getattr(error, 'strerror', None) or error}.") from None


def quoted(text: str) -> str:
    """A header or a cell, in a message about its file."""
    return f'"{shortened(text, 40)}"'
