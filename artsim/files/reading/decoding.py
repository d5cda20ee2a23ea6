"""A file to bytes, and bytes or pasted text to lines."""

import gzip
import io
from pathlib import Path

from artsim.core.errors import InputError
from artsim.files.reading.limits import MAX_BYTES, MAX_UNPACKED_BYTES, check_unpacked_size
from artsim.files.reading.problems import Option, ReadError, damaged, opening, quoted

USUAL_CODE_PAGE = "windows-1252"

_GZIP_START = b"\x1f\x8b"
_PIECE = 1 << 20  # characters. Taking more at once would hold up the window.
_NOT_TEXT = "It is neither a format that artsim reads nor text in UTF-8, UTF-16 or Windows-1252."


def read_bytes(path: Path) -> bytes:
    with opening():
        size = path.stat().st_size
        is_file = path.is_file()
    if not is_file:  # reading a pipe or a device may never end
        raise InputError("It is not an ordinary file.")
    if not size:
        raise InputError("The file is empty.")
    if size > MAX_BYTES:
        raise InputError(f"The file has {size:,} bytes; the limit is {MAX_BYTES:,}.")
    with opening():
        data = path.read_bytes()
    if not data.startswith(_GZIP_START):
        return data
    with damaged("a gzip file"), gzip.open(io.BytesIO(data)) as packed:
        # Measured first, so that a file past the limit takes no memory.
        check_unpacked_size(packed.seek(MAX_UNPACKED_BYTES + 1))
        return gzip.decompress(data)


def decode(data: bytes, encoding: str | None = None, code_page: str = USUAL_CODE_PAGE) -> tuple[str, str]:
    """The text, and its encoding unless that is UTF-8 or is stated by a byte-order mark."""
    if encoding:
        try:
            return data.decode(encoding), encoding
        except UnicodeError:
            raise ReadError(f"It is not text in {quoted(encoding)}.", Option.ENCODING) from None
        except (LookupError, ValueError):
            cause = f"There is no encoding {quoted(encoding)}. Some are utf-8, windows-1250 and gbk."
            raise ReadError(cause, Option.ENCODING) from None

    from bs4 import UnicodeDammit

    # It goes by a byte-order mark, or else by the first of these that fits. Statistical detectors misread
    # tables of numbers. Given no bytes at all, it would log a warning.
    decoded = UnicodeDammit(data or b"\n", user_encodings=["utf-8", code_page, "latin-1"])
    found = decoded.original_encoding or ""
    if found == "latin-1" and code_page != "latin-1":  # it takes any bytes, so it proves nothing
        raise ReadError(_NOT_TEXT, Option.ENCODING)
    return decoded.unicode_markup or "", "" if found.startswith("utf") else code_page


def decode_lines(data: bytes) -> list[str]:
    try:
        return split_lines(decode(data)[0])
    except ReadError as error:  # for a lesson, which has no options
        raise InputError(error.cause) from None


def split_lines(text: str) -> list[str]:
    """Not `splitlines`, which also breaks at characters that editors do not count as line ends."""
    lines = [""]
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    for start in range(0, len(text), _PIECE):
        piece = line_ends.decode(text[start : start + _PIECE], final=start + _PIECE >= len(text))
        if "\0" in piece:
            raise ReadError(_NOT_TEXT, Option.ENCODING)
        first, *others = piece.replace("\ufeff", "").split("\n")
        lines[-1] += first
        lines += others
    lines[-1] = lines[-1].rstrip("\x1a")  # the end of a file under DOS
    return lines
