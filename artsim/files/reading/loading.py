"""The first stage: a file, a folder or pasted text to a source.

The readers are imported at the first load, which a command on an example or a saved experiment is spared.
"""

from collections.abc import Set
from pathlib import Path

from artsim.core.errors import InputError
from artsim.files.reading.decoding import split_lines
from artsim.files.reading.formats.pictures import PICTURE_SUFFIXES, read_folder
from artsim.files.reading.problems import naming, opening
from artsim.files.reading.progress import Progress, silent
from artsim.files.reading.source import Content, Source

MAX_BYTES = 4_000_000_000  # 20 for each value at the limit of values

_TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data")
_OTHER_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".arff", ".pat", ".npy", ".npz", ".mat")
FILE_PATTERNS = tuple(f"*{suffix}" for suffix in (*_TEXT_SUFFIXES, *_OTHER_SUFFIXES, *PICTURE_SUFFIXES))

_ARCHIVE_SUFFIXES = (".zip", ".gz", ".bz2", ".xz", ".7z", ".tar", ".tgz")
_NO_DATA = {
    **dict.fromkeys(_ARCHIVE_SUFFIXES, "It is a compressed archive. Unpack it first."),
    ".artsim": "It is a saved experiment, not a data file. Export its data as CSV first.",
    ".lesson": "It is a lesson, not a data file. Open it in the window.",
}


def load(path: Path, progress: Progress = silent, known_words: Set[str] = frozenset()) -> Source:
    """`known_words` are cells of a training file, which tell a first row of text from a header."""
    from artsim.files.reading.formats.detection import parse_file

    title = path.name or str(path)
    with naming(title):
        progress(0)
        with opening():
            is_folder = path.is_dir()
        if is_folder:
            content: Content = read_folder(path, progress)
        else:
            content = parse_file(_read_bytes(path), path, progress, known_words)
    progress(1)
    return Source(title, content)


def load_text(text: str, title: str) -> Source:
    from artsim.files.reading.formats.detection import parse_lines

    with naming(title):
        return Source(title, parse_lines(split_lines(text), silent, frozenset()))


def _read_bytes(path: Path) -> bytes:
    if refusal := _NO_DATA.get(path.suffix.lower()):
        raise InputError(refusal)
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
