"""The first stage: a file, a folder or pasted text to a source, by the reader for its format."""

from collections.abc import Set
from pathlib import Path

from artsim.core.errors import InputError
from artsim.files.reading.bit_rows import read_bit_rows
from artsim.files.reading.delimited import read_delimited
from artsim.files.reading.lines import decode, split_lines
from artsim.files.reading.pictures import PICTURE_SUFFIXES, read_folder, read_picture
from artsim.files.reading.problems import naming, opening
from artsim.files.reading.progress import Progress, silent, stage
from artsim.files.reading.source import Content, Source
from artsim.files.reading.text_art import read_text_art

MAX_BYTES = 4_000_000_000  # 20 for each value at the limit of values

_TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data")
FILE_PATTERNS = tuple(f"*{suffix}" for suffix in (*_TEXT_SUFFIXES, *PICTURE_SUFFIXES))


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
    data = _read_bytes(path)
    if path.suffix.lower() in PICTURE_SUFFIXES:
        return read_picture(data, path.stem)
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
    lines = split_lines(text)
    return (
        read_text_art(lines, stage(progress, 0, 0.1))
        or read_bit_rows(lines, stage(progress, 0.1, 0.2))
        or read_delimited(lines, stage(progress, 0.2, 1), known_words)
    )
