"""How every failure becomes one message that names the file, the line and the cause."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum

from artsim.core.errors import InputError
from artsim.sim.text import shortened


class Option(StrEnum):
    """What the user can say about a file. Each is a command-line option, and a control in the preview."""

    SKIP = "skip"
    PART = "part"
    ENCODING = "encoding"
    DECIMAL = "decimal"
    INK = "ink"
    GRID = "grid"
    TRANSPOSE = "transpose"
    GREY = "grey"


_ADVICE = {
    Option.SKIP: "If the data starts further down, use --skip.",
    Option.ENCODING: "If it is text, name its encoding with --encoding.",
    Option.DECIMAL: "Give the decimal mark with --decimal.",
    Option.INK: "Give the marks that are 1 with --ink.",
    Option.GRID: "If patterns run on, give their size with --grid.",
    Option.TRANSPOSE: "If each column is a sample, use --transpose.",
}


class ReadError(InputError):
    """A refusal, with what the preview needs to point at its place and at its remedy."""

    def __init__(
        self, cause: str, option: Option | None = None, line: int | None = None, is_bad_cell: bool = False
    ) -> None:
        super().__init__(f"{cause} {_ADVICE[option]}" if option in _ADVICE else cause)
        self.cause = cause
        self.option = option  # the one that may settle it
        self.line = line  # from 1
        self.is_bad_cell = is_bad_cell  # leaving out its column settles it


class LineError(ReadError):
    """A fault on one line of the file."""

    def __init__(
        self, line: int, cause: str, option: Option | None = None, is_bad_cell: bool = False
    ) -> None:
        super().__init__(f"line {line}: {cause}", option, line, is_bad_cell)


@contextmanager
def naming(title: str) -> Iterator[None]:
    """Put the file's name before any message, so that readers need not know it."""
    try:
        yield
    except ReadError as error:
        cause = f"{title}{',' if isinstance(error, LineError) else ':'} {error.cause}"
        raise ReadError(cause, error.option, error.line, error.is_bad_cell) from None
    except InputError as error:
        raise ReadError(f"{title}: {error}") from None
    except MemoryError:
        raise ReadError(f"{title}: It is too large for this computer's memory.") from None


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
    shown = "".join(mark if mark.isprintable() else "·" for mark in shortened(text, 40))
    return f'"{shown}"'


def listed(names: Sequence[str], most: int = 4) -> str:
    shown = ", ".join(map(quoted, names[:most]))
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown
