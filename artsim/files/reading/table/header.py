"""Where a table's data starts, and which of the rows above it names the columns."""

import math
from collections.abc import Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from artsim.files.reading.numerals import MISSING, is_number, is_word, value_of
from artsim.files.reading.table.separators import usual_width

Row = list[str]

YEARS = range(1800, 2200)


class Head(NamedTuple):
    start: int  # the first row of data
    usual_width: int  # the cells in most rows
    width: int  # more than that where the header names columns that most rows leave off
    header: int | None  # the row that names the columns
    numeric: list[int]  # the columns that hold numbers


def find_head(rows: Sequence[Row], aligned: bool, known_words: Set[str]) -> Head:
    """`known_words` are cells of a training file: they mark a row as data where nothing else does."""
    width = usual_width(rows)
    body = [row for row in rows if len(row) == width]
    used = [index for index in range(width) if any(row[index] for row in body)]
    numeric = [index for index in used if _holds_numbers([row[index] for row in body[len(body) // 3 :]])]
    padded = [row + [""] * (width - len(row)) for row in rows]
    full = [
        index
        for index, row in enumerate(padded)
        if 2 * _filled(row) > len(used) and (len(rows[index]) == width or not aligned)
    ]
    start = _start_of_numbers(padded, full, numeric) if numeric else None
    if start is None:
        start = full[0] if full else 0
        start += _names_text_columns(padded[start], padded[start + 1 :], known_words)
    elif _numbers_the_columns(padded[start][:width], padded[start + 1 :]):
        return Head(start + 1, width, width, start, numeric)
    header = _best_header(rows[:start], width, len(used), aligned)
    return Head(start, width, width if header is None else max(width, len(rows[header])), header, numeric)


def column_names(header: Row, body: Sequence[Row], width: int) -> Row:
    """One name per column. R leaves out the name over its row names, at the left."""
    firsts = [row[0] for row in body]
    counts_up = all(cell.isdecimal() for cell in firsts) and firsts == sorted(firsts, key=value_of)
    has_row_names = len(set(firsts)) == len(firsts) and (counts_up or all(map(is_word, firsts)))
    if len(header) == width - 1 and has_row_names and any(any(row[width - 1 :]) for row in body):
        return ["", *header]
    return (header + [""] * width)[:width]


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _holds_numbers(cells: Row) -> bool:
    given = [cell for cell in cells if cell not in MISSING]
    return bool(given) and 2 * sum(map(is_number, given)) >= len(given)


def _start_of_numbers(rows: Sequence[Row], full: list[int], numeric: list[int]) -> int | None:
    """The first row that is plainly data, and then any flawed rows just above it, so that none is lost."""

    def count_numbers(row: Row) -> int:
        return sum(is_number(row[index]) for index in numeric)

    def is_flawed_data(row: Row) -> bool:
        numbers, words = count_numbers(row), sum(is_word(row[index]) for index in numeric)
        is_caption = row[0].endswith(":") or set(row) <= {"", "-"}  # dashes: units, where there are none
        return numbers >= words and (numbers > 0 or _filled(row) > 1) and not is_caption

    plain = (index for index in full if 2 * count_numbers(rows[index]) > len(numeric))
    start = next((index for index in plain if not _is_above_header(rows, index, numeric)), None)
    if start is None:
        start = next((index for index, row in enumerate(rows) if count_numbers(row)), None)
    while start and is_flawed_data(rows[start - 1]):
        start -= 1
    return start


def _is_above_header(rows: Sequence[Row], index: int, numeric: list[int]) -> bool:
    """Whether this is a detail such as "Samples,150" with a fuller row of names soon after it."""
    return is_word(rows[index][0]) and any(
        _filled(row) > _filled(rows[index]) and all(is_word(row[column]) for column in numeric)
        for row in rows[index + 1 : index + 6]
    )


def _names_text_columns(first: Row, rest: Sequence[Row], known_words: Set[str]) -> bool:
    """With no numbers to go by, a header is a row of different cells that do not come again below."""
    cells = [(index, cell) for index, cell in enumerate(first) if cell]
    recurring = sum(
        cell in known_words or any(row[index : index + 1] == [cell] for row in rest) for index, cell in cells
    )
    return len({cell for _, cell in cells}) == len(cells) and 3 * recurring < len(cells)


def _numbers_the_columns(first: Row, rest: Sequence[Row]) -> bool:
    """Whether a row of numbers is a header: pandas' 0, 1, 2 or a run of years."""
    at = [index for index, cell in enumerate(first) if is_number(cell)]
    if len(at) < 2 or not rest or not all(first[index].isdecimal() for index in at):
        return False

    def counts_up(row: Row) -> bool:
        return all(value_of(row[right]) - value_of(row[left]) == 1 for left, right in pairwise(at))

    if not counts_up(first) or counts_up(rest[0]):
        return False
    lowest = value_of(first[at[0]])
    below = [row[index] for row in rest for index in at]
    if lowest in YEARS:
        return not all(math.isclose(value_of(cell), lowest, rel_tol=0.1) for cell in below)
    only_decimals_below = len(rest) >= 5 and not any(cell.lstrip("-").isdecimal() for cell in below)
    return lowest == 0 and (len(at) >= 5 or not first[0] or only_decimals_below)


def _best_header(above: Sequence[Row], width: int, used: int, aligned: bool) -> int | None:
    """Of the last rows above the data, the one with the most names: not a title, groups or units."""

    def count_names(index: int) -> int:
        row = above[index]
        if aligned and not width - 1 <= len(row) <= width:
            return 0
        names = {cell for cell in row if cell and cell[0] not in "([" and not is_number(cell)}
        is_title = len(names) == 1 and used > 1 and bool(row[0])
        return 0 if is_title or 2 * len(names) < used else len(names)

    nearest = range(max(len(above) - 2, 0), len(above))
    # In a tie the lower row holds units, except among spaces, where the upper is likelier a sentence.
    best = max(reversed(nearest) if aligned else nearest, key=count_names, default=None)
    return best if best is not None and count_names(best) else None
