"""Users' files to datasets, in two stages: `load` reads the file once, `interpret` applies choices.

Every failure is an `InputError` that names the file. Each format's library is imported when first needed.
"""

from pathlib import Path

from artsim.core.progress import Progress, silent
from artsim.files.reading.attempts import Attempt, attempt_file, attempt_test_file
from artsim.files.reading.choices import AUTOMATIC, Choices, Role, Scaling
from artsim.files.reading.formats.pictures import PICTURE_SUFFIXES
from artsim.files.reading.interpreting import interpret
from artsim.files.reading.layout import ColumnPreview, Layout, Reading
from artsim.files.reading.loading import FILE_PATTERNS, load, load_text
from artsim.files.reading.matching import layout_for, layout_of, read_like
from artsim.files.reading.problems import Option, ReadError
from artsim.files.reading.source import Pasted, Source

__all__ = [
    "AUTOMATIC",
    "FILE_PATTERNS",
    "PICTURE_SUFFIXES",
    "Attempt",
    "Choices",
    "ColumnPreview",
    "Layout",
    "Option",
    "Pasted",
    "ReadError",
    "Reading",
    "Role",
    "Scaling",
    "Source",
    "attempt_file",
    "attempt_test_file",
    "interpret",
    "layout_for",
    "layout_of",
    "load",
    "load_text",
    "read",
    "read_like",
]


def read(path: Path, choices: Choices = AUTOMATIC, progress: Progress = silent) -> Reading:
    return interpret(load(path, progress, choices), choices)
