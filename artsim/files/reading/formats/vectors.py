"""Vectors as books and programs print them: `(1, 0, 0)`, `x1 = [1 0 0];` or `{(0.8, 0.6), (0.1, 0.9)}`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Array
from artsim.core.numbers import counted
from artsim.core.progress import Progress
from artsim.files.reading.choices import Choices, Role
from artsim.files.reading.formats.vector_notation import in_brackets
from artsim.files.reading.layout import Layout
from artsim.files.reading.numerals import is_number, value_of
from artsim.files.reading.problems import LineError, quoted
from artsim.files.reading.source import Column, Table
from artsim.files.reading.table.delimited import read_rows
from artsim.files.reading.table.lines import Lines
from artsim.files.reading.table.separators import TAB, sample

_INNERMOST = re.compile(r"[(\[{⟨]([^()\[\]{}⟨⟩]*+)[)\]}⟩]")
_NAME_BEFORE = re.compile(
    r"(?<!\w)([^\W\d]\w*+(?: \d++|\(\d++\))?)\s*+(?:=(?:\s*+[\w.]++\()?|:=?|<-|[,;]\")?\s*+$"
)
_FUNCTIONS = ("c", "array", "tensor", "matrix", "and")
# What follows a line's only vector is its class, unless it marks a transpose.
_CLASS_AFTER = re.compile(r"(?:\^?[Tt]\b|['ᵀ])?(?:[\s,;:=>→\"']|->)*+([+-]?\w[\w.+-]*+)?[\s,;.\"')\]}]*+")
_CLASS_IN_PAIR = re.compile(r"\s*+,\s*+['\"]?([+-]?\w[\w.]*+)['\"]?\s*+[)\]]")  # ([1, 0], "a")
_CLASS_IN_LIST = re.compile(
    r"(?![Tt]\b)(?:[\s:>→]|->)*+([+-]?\w[\w.]*+)\s*+[,;]\s*+[(\[]"
)  # (1, 0) a, (0, 1) b
_FREE_NUMBER = re.compile(r"(?<![\w.(])\d++(?:[.,]\d++)?(?![\w)]|[.:]\s)")
# What is left of a vector with a mistake in it: an open bracket before a list, or a list on its own.
_BROKEN = re.compile(r"(?<!\w)[(\[] *+[-+]?[\d.]++[,; ]++\S.*|^[ \t]*+(?:[-+]?[\d.]++[,; )\]]*+){2,}+$", re.M)
_CELL = re.compile(r"[^\s,]++")
_BIT_WORD = re.compile("[01]{3,}")


class Vector(NamedTuple):
    line: int
    name: str
    rows: list[list[str]]  # several for a matrix
    label: str

    @property
    def cells(self) -> list[str]:
        return [cell for row in self.rows for cell in row]


def find_vectors(lines: Sequence[str], progress: Progress) -> list[Vector]:
    """Empty unless most of the numbers stand in brackets."""
    first = in_brackets(list(sample(filter(str.strip, lines))))
    if not re.search(r"[(\[{⟨]", first):
        return []
    first += "]"  # a matrix may end further down
    sampled = list(_vectors(first, []))
    inside = sum(len(vector.cells) for vector in sampled)
    outside = _INNERMOST.sub("[]", first)
    free = len(_FREE_NUMBER.findall(outside))
    is_cell = free and re.search(r'[,;\t]"\[|\]"[,;\t]', outside)  # in quotes, beside a table's numbers
    # One pair of brackets over lines of other words is part of a title.
    is_alone = len(sampled) == 1 and len(sampled[0].rows) == 1 and "\n" in outside
    if is_cell or is_alone or inside < max(2, 2 * free):
        return []
    vectors: list[Vector] = []
    faults: list[LineError] = []
    found = _vectors(in_brackets(lines), faults)
    while batch := list(islice(found, 2000)):
        vectors += batch
        progress(vectors[-1].line / len(lines))
    if faults:
        raise faults[0]
    return vectors


def has_cut_vectors(lines: Sequence[str]) -> bool:
    """Whether a spreadsheet's rows open a bracket in one cell and go on in the next."""
    return any(re.search(r"[(\[{][-+\d., ]++\t", line) for line in sample(lines))


def named_arrays(vectors: Sequence[Vector]) -> dict[str, Array]:
    """Assignments of whole data sets, such as X and y, which are read as a MATLAB file's variables are."""
    has_matrix = any(len(vector.rows) > 1 for vector in vectors)
    is_named = len({vector.name for vector in vectors} - {""}) == len(vectors) > 1
    is_even = all(len(set(map(len, vector.rows))) == 1 for vector in vectors)
    if not (has_matrix and is_named and is_even) or _grid(vectors):
        return {}
    return {v.name: np.array([[value_of(cell) for cell in row] for row in v.rows]) for v in vectors}


def vector_table(vectors: Sequence[Vector], choices: Choices, training: Layout, progress: Progress) -> Table:
    """A lone matrix has a sample in each row. Otherwise each pair of brackets is one sample."""
    if len(vectors) == 1 and len(vectors[0].rows) > 1:
        vectors = [Vector(vectors[0].line, "", [row], "") for row in vectors[0].rows]
    rows = [vector.cells for vector in vectors]
    for vector, row in zip(vectors, rows, strict=True):
        if len(row) != len(rows[0]):
            cause = f"a vector has {counted(len(row), 'number')}, but the first has {len(rows[0])}."
            raise LineError(vector.line, cause)
    numbers = np.array([vector.line for vector in vectors])
    if choices.transpose:
        rows = [list(column) for column in zip(*rows, strict=True)]
        numbers = np.full(len(rows), numbers[0])
    body = Lines([TAB.join(row) for row in rows], numbers)
    table = read_rows(body, TAB, [""] * len(rows[0]), len(rows[0]), choices, training, progress)
    if choices.transpose:
        return table.as_transposed()
    grid = _grid(vectors)
    columns = [replace(column, stated_role=Role.FEATURE) if grid else column for column in table.columns]
    if all(names := [vector.name for vector in vectors]):
        columns.append(Column.of_text("", names, Role.NAME))
    if all(labels := [vector.label for vector in vectors]):
        columns.append(Column.of_text("", labels, Role.CLASS))
    return replace(table, columns=columns, grid=grid, notes=("vectors in brackets",))


def _vectors(text: str, faults: list[LineError]) -> Iterator[Vector]:
    """`faults` gains one for each broken vector, so that none is lost."""
    line = 1
    position = 0

    def check(between: str) -> None:
        rest_of_line = len(between.partition("\n")[0])
        broken = _BROKEN.search(between)
        if broken and (broken[0][0] in "([" or (position and broken.start() > rest_of_line)):
            number = line + between.count("\n", 0, broken.start())
            faults.append(LineError(number, f"{quoted(broken[0])} is not a vector of numbers in brackets."))

    for match in _INNERMOST.finditer(text):
        if not (rows := _rows(match[0])):
            continue
        before = text[position : match.start()]
        check(before)
        line += before.count("\n")
        name = _NAME_BEFORE.search(before.rpartition("\n")[2][-80:])
        rest = text[match.end() : match.end() + 80].partition("\n")[0]
        after = _CLASS_AFTER.fullmatch(rest) or _CLASS_IN_PAIR.match(rest) or _CLASS_IN_LIST.match(rest)
        label = ((after and after[1]) or "").rstrip(".")
        is_named = name and name[1] not in _FUNCTIONS
        yield Vector(line, name[1] if name and is_named else "", rows, label)
        line += match[0].count("\n")
        position = match.end()
    check(text[position:])


def _rows(brackets: str) -> list[list[str]]:
    """Empty unless most of what the brackets hold is numbers."""
    inside = re.sub(r"(\.\.\.|,)[ \t]*\n", " ", brackets[1:-1]).strip()  # a line that goes on
    if _BIT_WORD.fullmatch(inside):
        return [list(inside)]
    if brackets[0] == "(" and ";" in inside:  # (0,8; 0,6)
        rows = [[cell.strip() for cell in inside.split(";")]]
    else:
        rows = [row for part in re.split("[;\n]", inside) if (row := _CELL.findall(part))]
    cells = [cell.strip("'\"") for row in rows for cell in row]
    if len(cells) < 2 or 2 * sum(map(is_number, cells[:50])) <= len(cells[:50]):
        return []
    return [cells] if len(rows) in (1, len(cells)) else rows


def _grid(vectors: Sequence[Vector]) -> tuple[int, int] | None:
    """Several matrices of bits, all of one shape, are bitmaps."""
    shapes = {(len(vector.rows), len(row)) for vector in vectors for row in vector.rows}
    if len(shapes) > 1 or len(vectors[0].rows) == 1:
        return None
    return shapes.pop() if all({"-1", "0", "1", "+1"}.issuperset(v.cells) for v in vectors) else None
