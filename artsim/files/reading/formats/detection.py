"""Which reader takes a file, and which options apply to it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.core.numbers import counted
from artsim.core.progress import Progress, part_of
from artsim.files.reading.choices import Choices
from artsim.files.reading.decoding import USUAL_CODE_PAGE, decode, read_bytes, split_lines
from artsim.files.reading.formats.arff import is_arff, read_arff
from artsim.files.reading.formats.arrays import array_table, read_npy, read_npz
from artsim.files.reading.formats.bit_rows import marks_as_bits, read_bit_rows, read_bit_words
from artsim.files.reading.formats.bitmaps import read_bitmaps
from artsim.files.reading.formats.folders import read_folder
from artsim.files.reading.formats.isolation import convert
from artsim.files.reading.formats.libsvm import is_libsvm, read_libsvm
from artsim.files.reading.formats.orange import find_orange_header, read_orange, with_flags_in_names
from artsim.files.reading.formats.pictures import PICTURE_SUFFIXES, decode_pictures, gather
from artsim.files.reading.formats.snns import is_snns, read_snns
from artsim.files.reading.formats.variables import data_variables, variable_table
from artsim.files.reading.formats.vectors import find_vectors, has_cut_vectors, named_arrays, vector_table
from artsim.files.reading.formats.workbook import split_workbook_text
from artsim.files.reading.layout import Layout
from artsim.files.reading.outline import Outline
from artsim.files.reading.parts import find_part
from artsim.files.reading.problems import Option, ReadError, listed, opening, quoted
from artsim.files.reading.source import Content, Patterns, Table
from artsim.files.reading.table.delimited import read_delimited
from artsim.files.reading.table.lines import first_filled
from artsim.files.reading.table.separators import TAB

_ARCHIVE_SUFFIXES = (".zip", ".bz2", ".xz", ".7z", ".tar", ".tgz")
_NO_DATA = {
    **dict.fromkeys(_ARCHIVE_SUFFIXES, "It is a compressed archive. Unpack it first."),
    ".artsim": "It is a saved experiment, not a data file. Export its data as CSV first.",
    ".lesson": "It is a lesson, not a data file. Open it in the window.",
}
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A failed download is often a web page under the name of a table.
_MARKUP = re.compile(r'\s*+(<\?xml|<!doctype|<html|<table|[\[{][\[{\s]*+")', re.I)
_TABLE_OPTIONS = {Option.SKIP, Option.DECIMAL, Option.TRANSPOSE}


class Request(NamedTuple):
    choices: Choices
    training: Layout
    outline: Outline


def read_content(file: Path | str, request: Request, progress: Progress) -> Content:
    """Of a path, or of pasted text. The first bytes decide, since many an ".xls" or ".mat" file is text."""
    if isinstance(file, str):
        return _from_lines(split_lines(file), request, progress)
    with opening():
        is_folder = file.is_dir()
    if is_folder:
        return read_folder(file, request.choices, request.training, request.outline.options, progress)
    inner = Path(file.stem) if file.suffix.lower() == ".gz" else file
    suffix = inner.suffix.lower()
    if suffix in _NO_DATA:
        raise InputError(_NO_DATA[suffix])
    data = read_bytes(file)
    first_half, second_half = part_of(progress, 0, 0.5), part_of(progress, 0.5, 1)
    if suffix in PICTURE_SUFFIXES:
        pictures = gather(decode_pictures(data, inner.stem))
        request.outline.options.add(Option.GREY)
        progress(0.5)
        return pictures
    if suffix == ".npz":
        return _from_arrays(read_npz(data), request, progress)
    if suffix == ".npy" or data.startswith(b"\x93NUMPY"):
        array = read_npy(data)
        request.outline.options.add(Option.TRANSPOSE)
        return array_table(array, request.choices.transpose, progress)
    if suffix == ".mat" and b"\0" in data[:256]:
        arrays = read_npz(convert("MATLAB file", file, len(data), first_half))
        return _from_arrays(arrays, request, second_half)
    if data.startswith(_WORKBOOK_STARTS):
        text = convert("workbook", file, len(data), first_half, request.choices.part or "")
        return _from_workbook(text, request, second_half)
    return _from_text(data, request, progress)


def _from_arrays(arrays: Mapping[str, Array], request: Request, progress: Progress) -> Table:
    choices, _, outline = request
    outline.parts = data_variables(arrays)
    outline.options |= {Option.PART, Option.TRANSPOSE}
    outline.part = find_part(choices.part, outline.parts) if choices.part else outline.parts[0]
    table = variable_table(arrays, outline.part, choices.transpose, progress)
    others = [name for name in outline.parts if name != outline.part]
    note = f"variable {quoted(outline.part)}" + f" (the other parts are {listed(others)})" * bool(others)
    return replace(table, notes=(note, *table.notes))


def _from_workbook(text: bytes, request: Request, progress: Progress) -> Content:
    choices, training, outline = request
    outline.parts, outline.part, lines = split_workbook_text(text)
    outline.options |= {Option.PART, *_TABLE_OPTIONS}
    notes = []
    if others := [name for name in outline.parts if name != outline.part]:
        count = len(outline.parts)
        notes.append(f"sheet {quoted(outline.part)}, one of {count} (the other parts are {listed(others)})")
    with outline.keeping(lines, choices.skip):
        kept = _skipped(lines, choices.skip)
        if has_cut_vectors(kept) and (vectors := find_vectors(kept, part_of(progress, 0, 0.5))):
            table = vector_table(vectors, choices, training, part_of(progress, 0.5, 1))
        else:
            table = read_delimited(kept, choices, training, progress, TAB)
    return _with_notes(table, lines, request, notes)


def _from_text(data: bytes, request: Request, progress: Progress) -> Content:
    choices, training, outline = request
    outline.options.add(Option.ENCODING)
    try:
        text, outline.encoding = decode(data, choices.encoding, training.dialect.encoding or USUAL_CODE_PAGE)
        lines = split_lines(text)
    except ReadError:
        outline.keep_lines(data[:100_000].decode(errors="replace").splitlines() or [""], [0])
        raise
    is_assumed = outline.encoding and not choices.encoding
    notes = [f"encoding assumed to be {outline.encoding}"] if is_assumed else []
    return _from_lines(lines, request, progress, notes)


def _from_lines(lines: list[str], request: Request, progress: Progress, notes: Sequence[str] = ()) -> Content:
    request.outline.options.add(Option.SKIP)
    with request.outline.keeping(lines, request.choices.skip):
        content = _parse_lines(_skipped(lines, request.choices.skip), request, progress)
    return _with_notes(content, lines, request, notes)


def _parse_lines(lines: list[str], request: Request, progress: Progress) -> Table | Patterns:
    choices, training, outline = request
    if not choices.ink:
        if _MARKUP.match("".join(first_filled(lines, 3))):
            raise InputError("It holds HTML, XML or JSON, which artsim does not read. Save the table as CSV.")
        if is_arff(lines):
            return read_arff(lines, progress)
        if is_snns(lines):
            return read_snns(lines, progress)
        if is_libsvm(lines):
            return read_libsvm(lines, training, progress)
    outline.options.add(Option.INK)
    if as_bits := marks_as_bits(lines, choices.ink, training.dialect.paper):
        lines = as_bits
    elif bitmaps := read_bitmaps(lines, choices, training.dialect.paper, part_of(progress, 0, 0.1)):
        return bitmaps
    outline.options |= _TABLE_OPTIONS
    if bits := read_bit_words(lines) or read_bit_rows(lines, part_of(progress, 0.1, 0.2)):
        return bits.transposed() if choices.transpose else bits
    rest = part_of(progress, 0.2, 1)
    if vectors := find_vectors(lines, part_of(rest, 0, 0.5)):
        if arrays := named_arrays(vectors):
            return _from_arrays(arrays, request, part_of(rest, 0.5, 1))
        return vector_table(vectors, choices, training, part_of(rest, 0.5, 1))
    if not choices.transpose and (header := find_orange_header(lines)):
        return read_orange(lines, header, choices, training, rest)
    return with_flags_in_names(read_delimited(lines, choices, training, rest))


def _skipped(lines: list[str], count: int | None) -> list[str]:
    """Skipped lines become blank, so that the others keep their numbers."""
    if count and not any(map(str.strip, islice(lines, count, None))):
        raise ReadError(f"Nothing is left of it after {counted(count, 'line')}.", Option.SKIP)
    return [""] * count + lines[count:] if count else lines


def _with_notes(
    content: Table | Patterns, lines: list[str], request: Request, notes: Sequence[str]
) -> Content:
    if isinstance(content, Table) and content.lines is not None:
        faults = [int(content.lines[column.fault.row]) for column in content.columns if column.fault]
        request.outline.keep_lines(lines, faults[:20])
    if skip := request.choices.skip:
        notes = [*notes, f"read from line {skip + 1:,}"]
    return replace(content, notes=(*notes, *content.notes))
