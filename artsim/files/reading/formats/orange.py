"""Orange's tables, whose header gives each column's name, type and role."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from artsim.core.errors import InputError
from artsim.core.progress import Progress, part_of
from artsim.files.reading.choices import Choices, Role
from artsim.files.reading.layout import Layout
from artsim.files.reading.source import Column, Table
from artsim.files.reading.table.delimited import read_rows
from artsim.files.reading.table.lines import data_lines
from artsim.files.reading.table.separators import TAB, Separator

_LINES_SEARCHED = 10
_TYPE = re.compile(r"c|d|s|t|continuous|discrete|string|text|time|basket")
_FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|-dc \S+|\S+=\S*)(\s+|$))*+")
_FLAGGED_NAME = re.compile(r"([cmiw][CDST]?|[CDST][cmiw]?)#(\S.*)")


class Header(NamedTuple):
    separator: Separator
    names: list[str]
    flags: list[str]
    stop: int  # the index of the line after it


def find_orange_header(lines: Sequence[str]) -> Header | None:
    """A line of types between a line of names and one of flags, which may be empty."""
    top = list(islice((at for at, line in enumerate(lines) if line.strip(' \t,;"')), _LINES_SEARCHED))
    for above, at in pairwise(top):
        separator = next((Separator(mark) for mark in "\t;," if mark in lines[at]), TAB)
        names, types = separator.split(lines[above]), separator.split(lines[at])
        # A type may also be the list of a column's values.
        unknown = [cell for cell in types if len(cell.split()) == 1 and not _TYPE.fullmatch(cell)]
        if unknown or not 1 < len(names) >= len(types):
            continue
        following = next((index for index in top if index > at), at + 1)
        for index in sorted({following, at + 1}, reverse=True):
            flags = (separator.split("".join(lines[index : index + 1])) + [""] * len(names))[: len(names)]
            # Without flags, only numbers further down tell c and d from a row of letters.
            is_over_numbers = at == top[1] and any(map(str.isdigit, lines[top[-1]]))
            is_typed = any(map(_TYPE.fullmatch, types))
            has_evidence = (is_typed and (any(flags) or is_over_numbers)) or (
                at == top[1] and "class" in flags
            )
            if all(map(_FLAGS.fullmatch, flags)) and not all(flags) and has_evidence:
                return Header(separator, names, flags, index + 1)
    return None


def read_orange(
    lines: Sequence[str], header: Header, choices: Choices, training: Layout, progress: Progress
) -> Table:
    separator, names, flags, stop = header
    body = data_lines([""] * stop + list(lines[stop:]), part_of(progress, 0, 0.2))
    if not body.texts:
        raise InputError("It has no rows of data below its three header lines.")
    table = read_rows(body, separator, names, len(names), choices, training, part_of(progress, 0.2, 1))
    columns = [_as_flagged(column, cell.split()) for column, cell in zip(table.columns, flags, strict=True)]
    return replace(table, columns=columns, notes=("names, types and roles on three header lines",))


def with_flags_in_names(table: Table) -> Table:
    """Orange's one-line header puts a role and a type before a name, as in `cD#species`."""
    matches = [_FLAGGED_NAME.fullmatch(column.header) for column in table.columns]
    # One type alone, as in "C#score", may be part of a name.
    flags = [match[1] for match in matches if match]
    if len(flags) < 2 and all(map(str.isupper, flags)):
        return table
    columns = [
        _as_flagged(replace(column, header=match[2]), list(match[1])) if match else column
        for column, match in zip(table.columns, matches, strict=True)
    ]
    return replace(table, columns=columns)


def _as_flagged(column: Column, flags: list[str]) -> Column:
    if {"class", "c"} & set(flags):
        return replace(column, stated_role=Role.CLASS)
    if {"meta", "m"} & set(flags):
        return replace(column, stated_role=Role.NAME)
    if {"ignore", "i", "weight", "w"} & set(flags):
        return replace(column, stated_role=Role.IGNORED)
    return replace(column, stated_role=Role.FEATURE) if column.is_numeric else column
