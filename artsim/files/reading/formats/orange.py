"""Orange's tables, whose three header lines give each column's name, type and role."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile, islice

from artsim.core.errors import InputError
from artsim.files.reading.choices import Choices, Role
from artsim.files.reading.layout import Layout
from artsim.files.reading.progress import Progress, stage
from artsim.files.reading.source import Column, Table
from artsim.files.reading.table.delimited import read_rows
from artsim.files.reading.table.lines import data_lines
from artsim.files.reading.table.separators import TAB, Separator

_TYPE = re.compile(r"c|d|s|t|continuous|discrete|string|text|time|basket")
_FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|-dc \S+|\S+=\S*)(\s+|$))*+")


def is_orange(lines: Sequence[str]) -> bool:
    if len(header := _header(lines)[1]) < 3:
        return False
    _, types, flags = header
    # A type may also be the list of a column's values. Some column has no flag, unlike a row of letters.
    are_types = all(not cell or " " in cell or _TYPE.fullmatch(cell) for cell in types)
    has_flags = all(map(_FLAGS.fullmatch, flags)) and not all(flags)
    return are_types and any(map(_TYPE.fullmatch, types)) and has_flags


def read_orange(lines: Sequence[str], choices: Choices, training: Layout, progress: Progress) -> Table:
    separator, (names, _, flags) = _header(lines)
    start = next(at for at, line in enumerate(lines) if line.strip()) + 3
    body = data_lines([""] * start + list(lines[start:]), stage(progress, 0, 0.2))
    if not body.texts:
        raise InputError("It has no rows of data below its three header lines.")
    table = read_rows(body, separator, names, len(names), choices, training, stage(progress, 0.2, 1))
    columns = [_as_flagged(column, cell.split()) for column, cell in zip(table.columns, flags, strict=True)]
    return replace(table, columns=columns, notes=("names, types and roles on three header lines",))


def _header(lines: Sequence[str]) -> tuple[Separator, list[list[str]]]:
    first = list(islice(dropwhile(lambda line: not line.strip(), lines), 3))
    separator = TAB if "\t" in "".join(first[:1]) else Separator(",")
    rows = [separator.split(line) for line in first]
    return separator, [(row + [""] * len(rows[0]))[: len(rows[0])] for row in rows]


def _as_flagged(column: Column, flags: list[str]) -> Column:
    if {"class", "c"} & set(flags):
        return replace(column, stated_role=Role.CLASS)
    if {"meta", "m"} & set(flags):
        return replace(column, stated_role=Role.NAME)
    is_ignored = {"ignore", "i", "weight", "w"} & set(flags)
    return replace(column, stated_role=Role.IGNORED if is_ignored else Role.FEATURE)
