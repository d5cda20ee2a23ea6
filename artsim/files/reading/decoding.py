"""Bytes, or pasted text, to lines."""

import io

from artsim.core.errors import InputError

_PIECE = 1 << 20  # characters. Taking more at once would hold up the window.
_NOT_TEXT = "It is neither a format that artsim reads nor text in UTF-8, UTF-16 or Windows-1252."


def decode_lines(data: bytes) -> list[str]:
    from bs4 import UnicodeDammit

    # It goes by a byte-order mark, or else by the first of these that fits. Statistical detectors misread
    # tables of numbers. Given no bytes at all, it would log a warning.
    decoded = UnicodeDammit(data or b"\n", user_encodings=["utf-8", "cp1252", "latin-1"])
    if decoded.original_encoding == "latin-1":  # which takes any bytes
        raise InputError(_NOT_TEXT)
    return split_lines(decoded.unicode_markup or "")


def split_lines(text: str) -> list[str]:
    """Not `splitlines`, which also breaks at characters that editors do not count as line ends."""
    lines, line_ends = [""], io.IncrementalNewlineDecoder(None, translate=True)
    for start in range(0, len(text), _PIECE):
        piece = line_ends.decode(text[start : start + _PIECE], final=start + _PIECE >= len(text))
        if "\0" in piece:
            raise InputError(_NOT_TEXT)
        first, *others = piece.replace("\ufeff", "").split("\n")
        lines[-1] += first
        lines += others
    lines[-1] = lines[-1].rstrip("\x1a")  # the end of a file under DOS
    return lines
