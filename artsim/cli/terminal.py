"""What the command line prints: lines that any terminal can show, and the progress of a long job."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from artsim.core.progress import Progress
from artsim.sim.text import one_line

_ASCII_REPLACEMENTS = str.maketrans(
    {"≥": ">=", "≤": "<=", "−": "-", "×": "x", "…": "...", "“": '"', "”": '"', "ρ": "rho", "ε": "epsilon"}
)
_QUIET_SECONDS = 0.7
_SECONDS_BETWEEN = 0.1
_SECONDS_BETWEEN_IN_A_LOG = 5


def printable(line: str, encoding: str | None) -> str:
    """Remove control characters, and spell out the characters that the encoding lacks."""
    line = one_line(line)
    encoding = encoding or "utf-8"
    if not encoding.lower().startswith("utf"):
        line = line.translate(_ASCII_REPLACEMENTS)
    return line.encode(encoding, "backslashreplace").decode(encoding)


def say(lines: Iterable[str], to_stderr: bool = False) -> None:
    """On standard error, if `to_stderr`."""
    encoding = getattr(sys.stderr if to_stderr else sys.stdout, "encoding", None)
    write((printable(line, encoding) + "\n" for line in lines), to_stderr)


def write(pieces: Iterable[str], to_stderr: bool = False) -> None:
    if stream := sys.stderr if to_stderr else sys.stdout:  # a closed one is None
        stream.writelines(pieces)
        stream.flush()


@contextmanager
def progress_line(activity: str) -> Iterator[Progress]:
    """Such as "Reading: 40%". It goes to standard error, and not at all for a short job."""
    is_terminal = bool(sys.stderr and sys.stderr.isatty())
    due = time.monotonic() + (_QUIET_SECONDS if is_terminal else _SECONDS_BETWEEN_IN_A_LOG)
    width = 0

    def show(share: float = 0, epoch: int | None = None) -> None:
        nonlocal due, width
        if time.monotonic() >= due:
            due = time.monotonic() + (_SECONDS_BETWEEN if is_terminal else _SECONDS_BETWEEN_IN_A_LOG)
            name = activity if epoch is None else f"Epoch {epoch + 1}"
            status = f"{name}: {share:.0%}" if share else f"{name}…"
            width = max(width, len(status))
            if is_terminal:
                write([status.ljust(width), "\r"], to_stderr=True)
            else:
                say([status], to_stderr=True)

    try:
        yield show
    finally:
        if width and is_terminal:
            write([" " * width, "\r"], to_stderr=True)
