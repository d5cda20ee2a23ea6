"""A matrix of weights, with a row for each category: typed, pasted, or saved by artsim or another program.

Unlike data, it has no roles to guess: a first line of sizes or a block of bits would be misread as data.
"""

import re
from contextlib import suppress
from pathlib import Path

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.errors import InputError
from artsim.core.given import WeightRows, as_matrix
from artsim.core.limits import check_size
from artsim.core.numbers import counted
from artsim.files.cell_text import from_text
from artsim.files.reading.choices import name_key
from artsim.files.reading.decoding import decode_lines, read_bytes, split_lines
from artsim.files.reading.formats.arrays import read_npy
from artsim.files.reading.numerals import MISSING
from artsim.files.reading.problems import naming
from artsim.files.reading.table.separators import find_separator
from artsim.files.typed.numbers import is_typed_number, typed_number

Cells = list[list[str]]

_VECTOR = re.compile(r"[(\[]\s*+([-+.\d¼-¾⅐-⅞][^()\[\]]*?[\s,;][^()\[\]]*+)[)\]]")
_NAME = re.compile(r"^\s*+[^\W\d]\w*+\s*+[=:]")  # "t1 ="
_HOLDS_NOTHING = re.compile(r"\s*(#|```|[\s,;]*$)")  # a comment, a Markdown fence or empty cells
_BITS = re.compile("[01]{2,}")
_NUMBER_HEADERS = ("category", "node", "")
_GROUP_HEADERS = ("class", "cluster")


def read_weights(given: Path | str) -> WeightRows:
    """From a file, or from text."""
    if isinstance(given, str):
        return _from_lines(split_lines(given))
    with naming(given.name or str(given)):
        data = read_bytes(given)
        if given.suffix.lower() == ".npy":
            return WeightRows(as_matrix(read_npy(data), "given"))
        return _from_lines(decode_lines(data))


def _from_lines(lines: list[str]) -> WeightRows:
    rows = _cells([line for line in lines if not _HOLDS_NOTHING.match(line)])
    header = rows.pop(0) if rows and _is_header(rows[0]) else []
    if not rows:
        raise InputError("It holds no weights.")
    check_size(len(rows), len(rows[0]))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"Row {number} has {counted(len(row), 'number')}, and row 1 has {len(rows[0]):,}."
            )

    keys = [name_key(cell) for cell in header] if len(header) == len(rows[0]) else []
    group = next((k for k, key in enumerate(keys) if key in _GROUP_HEADERS), None)
    row_titles = [k for k, key in enumerate(keys) if key in _NUMBER_HEADERS and (key or not k)]
    if all(_is_name(row[0]) for row in rows):
        row_titles.append(0)
    columns = [k for k in range(len(rows[0])) if k != group and k not in row_titles]
    values = np.array([_numbers([row[k] for k in columns], number) for number, row in enumerate(rows, 1)])
    groups = None if group is None else tuple(from_text(row[group] for row in rows))
    return WeightRows(values, groups, tuple(from_text(header[k] for k in columns)) if keys else ())


def _cells(lines: list[str]) -> Cells:
    if not lines:
        return []
    if not name_key(lines[0]).startswith("category") and (vectors := _VECTOR.findall("\n".join(lines))):
        # NumPy wraps a long row over several lines. In MATLAB's one pair of brackets a line is a row.
        row_end = "[;\n]" if len(vectors) == 1 and "array" not in lines[0] and "[[" not in lines[0] else ";"
        rows = [row.replace(",", " ").split() for vector in vectors for row in re.split(row_end, vector)]
        return _split_bits([row for row in rows if row])
    lines = [_NAME.sub("", line) for line in lines]
    separator = find_separator(lines, None)
    rows = [[cell.strip() for cell in separator.split(line)] for line in separator.tidy(lines)]
    while all(len(row) > 1 and not row[-1] for row in rows):
        rows = [row[:-1] for row in rows]
    return _split_bits(rows)


def _split_bits(rows: Cells) -> Cells:
    """Words such as 1000 and 0001 are rows of bits. Several of 10 and 11 on a line are numbers."""
    words = [cell for row in rows for cell in row]
    if not all(map(_BITS.fullmatch, words)):
        return rows
    are_numbers = len(words) > len(rows) and set(words) <= {"10", "11"}
    return rows if are_numbers else [list(word) for word in words]


def _is_header(row: list[str]) -> bool:
    """The cells of a header are words, but pandas numbers its columns after an empty corner."""
    return name_key(row[0]) in _NUMBER_HEADERS or not any(map(is_typed_number, row))


def _is_name(cell: str) -> bool:
    return cell[:1].isalpha() and cell not in MISSING and not is_typed_number(cell)


def _numbers(cells: list[str], row: int) -> Floats:
    with suppress(ValueError):
        return np.array(cells, np.float64)
    try:
        return np.array([typed_number(cell) for cell in cells])
    except InputError as error:
        raise InputError(f"In row {row}, {error}") from None
