"""Bytes, or pasted text, to lines."""

import codecs
import io
from contextlib import suppress
from typing import TextIO

from artsim.core.errors import InputError

_PIECE = 1 << 20  # characters. Taking more at once would hold up the window.
_NOT_TEXT = "It is neither a format that artsim reads nor text in UTF-8, UTF-16 or Windows-1252."


def decode_lines(data: bytes) -> list[str]:
    """No detector is asked: in a table, they take a "−" for Windows-1252, and a "£" for noise."""
    is_utf_16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_utf_16 else ("utf-8", "cp1252"):
        with suppress(UnicodeDecodeError):
            return _lines(io.TextIOWrapper(io.BytesIO(data), encoding))
    raise InputError(_NOT_TEXT)


def split_lines(text: str) -> list[str]:
    """Not `splitlines`, which also breaks at characters that editors do not count as line ends."""
    return _lines(io.StringIO(text, newline=None))


def _lines(stream: TextIO) -> list[str]:
    lines = [""]
    while piece := stream.read(_PIECE):
        if "\0" in piece:
            raise InputError(_NOT_TEXT)
        first, *others = piece.replace("\ufeff", "").split("\n")
        lines[-1] += first
        lines += others
    lines[-1] = lines[-1].rstrip("\x1a")  # the end of a file under DOS
    return lines
