"""Which reader takes a file's bytes."""

import re
from collections.abc import Set
from dataclasses import replace
from itertools import islice
from pathlib import Path

from artsim.core.errors import InputError
from artsim.files.reading.decoding import decode_lines
from artsim.files.reading.formats.arff import is_arff, read_arff
from artsim.files.reading.formats.arrays import read_npy, read_npz
from artsim.files.reading.formats.bit_rows import read_bit_rows
from artsim.files.reading.formats.bitmaps import read_text_art
from artsim.files.reading.formats.isolation import convert
from artsim.files.reading.formats.pictures import PICTURE_SUFFIXES, read_picture
from artsim.files.reading.formats.snns import is_snns, read_snns
from artsim.files.reading.progress import Progress, stage
from artsim.files.reading.source import Content
from artsim.files.reading.table.delimited import read_delimited
from artsim.files.reading.table.separators import TAB

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A failed download is often a web page under the name of a table.
_MARKUP = re.compile(r'\s*+(<\?xml|<!doctype|<html|<table|[\[{]\s*+[\[{"])', re.I)


def parse_file(data: bytes, path: Path, progress: Progress, known_words: Set[str]) -> Content:
    """The first bytes decide where they can, since many an ".xls" or ".mat" file is plain text."""
    suffix = path.suffix.lower()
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
    return parse_lines(decode_lines(data), progress, known_words)


def parse_lines(lines: list[str], progress: Progress, known_words: Set[str]) -> Content:
    if _MARKUP.match("".join(islice(filter(str.strip, lines), 2))):
        raise InputError("It holds HTML, XML or JSON, which artsim does not read. Save the table as CSV.")
    if is_arff(lines):
        return read_arff(lines, progress)
    if is_snns(lines):
        return read_snns(lines, progress)
    return (
        read_text_art(lines, stage(progress, 0, 0.1))
        or read_bit_rows(lines, stage(progress, 0.1, 0.2))
        or read_delimited(lines, stage(progress, 0.2, 1), known_words)
    )
