"""The first stage: a file, a folder or pasted text to a source, by the reader for its format."""

import re
from collections.abc import Set
from dataclasses import replace
from pathlib import Path

from artsim.core.errors import InputError
from artsim.files.reading.arff import is_arff, read_arff
from artsim.files.reading.arrays import read_npy, read_npz
from artsim.files.reading.bit_rows import read_bit_rows
from artsim.files.reading.delimited import read_delimited
from artsim.files.reading.isolation import convert
from artsim.files.reading.lines import decode, split_lines
from artsim.files.reading.pictures import PICTURE_SUFFIXES, read_folder, read_picture
from artsim.files.reading.problems import naming, opening
from artsim.files.reading.progress import Progress, silent, stage
from artsim.files.reading.separators import TAB
from artsim.files.reading.snns import is_snns, read_snns
from artsim.files.reading.source import Content, Source
from artsim.files.reading.text_art import read_text_art

MAX_BYTES = 4_000_000_000  # 20 for each value at the limit of values

_TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data")
_OTHER_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".arff", ".pat", ".npy", ".npz", ".mat")
FILE_PATTERNS = tuple(f"*{suffix}" for suffix in (*_TEXT_SUFFIXES, *_OTHER_SUFFIXES, *PICTURE_SUFFIXES))

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ARCHIVE_SUFFIXES = (".zip", ".gz", ".bz2", ".xz", ".7z", ".tar", ".tgz")
_NO_DATA = {
    **dict.fromkeys(_ARCHIVE_SUFFIXES, "It is a compressed archive. Unpack it first."),
    ".artsim": "It is a saved experiment, not a data file. Export its data as CSV first.",
    ".lesson": "It is a lesson, not a data file. Open it in the window.",
}
# A failed download is often a web page under the name of a table.
_MARKUP = re.compile(r'\s*+(<\?xml|<!doctype|<html|<table|[\[{]\s*+[\[{"])', re.I)


def load(path: Path, progress: Progress = silent, known_words: Set[str] = frozenset()) -> Source:
    """`known_words` are cells of a training file, which tell a first row of text from a header."""
    title = path.name or str(path)
    with naming(title):
        progress(0)
        with opening():
            is_folder = path.is_dir()
        content = read_folder(path, progress) if is_folder else _read_file(path, progress, known_words)
    progress(1)
    return Source(title, content)


def load_text(text: str, title: str) -> Source:
    with naming(title):
        return Source(title, _read_text(text, silent, frozenset()))


def _read_file(path: Path, progress: Progress, known_words: Set[str]) -> Content:
    """The first bytes decide where they can, since many an ".xls" or ".mat" file is plain text."""
    suffix = path.suffix.lower()
    if suffix in _NO_DATA:
        raise InputError(_NO_DATA[suffix])
    data = _read_bytes(path)
    if suffix in PICTURE_SUFFIXES:
        return read_picture(data, path.stem)
    if suffix == ".npz":
        return read_npz(data, progress)
    if suffix == ".npy" or data.startswith(b"\x93NUMPY"):
        return read_npy(data, progress)
    first_half, second_half = stage(progress, 0, 0.5), stage(progress, 0.5, 1)
    if suffix == ".mat" and b"\0" in data[:256]:
        return read_npz(convert("MATLAB file", path, len(data), first_half), second_half)
    if data.startswith(_WORKBOOK_STARTS):
        note, *lines = convert("workbook", path, len(data), first_half).decode().split("\n")
        table = read_delimited(lines, second_half, known_words, TAB)
        return replace(table, notes=(note, *table.notes)) if note else table
    return _read_text(decode(data), progress, known_words)


def _read_bytes(path: Path) -> bytes:
    with opening():
        size, is_file = path.stat().st_size, path.is_file()
    if not is_file:  # reading a pipe or a device may never end
        raise InputError("It is not an ordinary file.")
    if not size:
        raise InputError("The file is empty.")
    if size > MAX_BYTES:
        raise InputError(f"The file has {size:,} bytes; the limit is {MAX_BYTES:,}.")
    with opening():
        return path.read_bytes()


def _read_text(text: str, progress: Progress, known_words: Set[str]) -> Content:
    if _MARKUP.match(text):
        raise InputError("It holds HTML, XML or JSON, which artsim does not read. Save the table as CSV.")
    lines = split_lines(text)
    if is_arff(lines):
        return read_arff(lines, progress)
    if is_snns(lines):
        return read_snns(lines, progress)
    return (
        read_text_art(lines, stage(progress, 0, 0.1))
        or read_bit_rows(lines, stage(progress, 0.1, 0.2))
        or read_delimited(lines, stage(progress, 0.2, 1), known_words)
    )
