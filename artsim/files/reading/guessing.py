"""Which columns of a table are ids, names and the class, where the user has not said."""

import math
import re
from collections.abc import Sequence

import numpy as np

from artsim.files.reading.choices import Role
from artsim.files.reading.source import Column, Table

_ID_HEADER = re.compile(
    r"(?i:(.*[\W_])?id|id[\W_].*|idx|index|#|n[or]\.?|s\.? ?no\.?|row([\W_]?(names?|number|no))?|unnamed: ?0)"
    r"|.*[a-z](ID|Id)"
)
_CLASS_HEADER = re.compile(
    r"(.*[\W_])?(class|label|target|species|category|cluster|group|variety|diagnosis|outcome)(es|s|[\W_]?id)?",
    re.I,
)
_AXIS_HEADER = re.compile(r"[xyzt]\d?|time|year|month|week|day|hour|age", re.I)


def is_id(table: Table, index: int) -> bool:
    """Whether a column numbers or labels the rows, by its header or by its values."""
    column = table.columns[index]
    if column.stated_role or column.is_empty or _CLASS_HEADER.fullmatch(column.header):
        return False
    if _ID_HEADER.fullmatch(column.header):
        # A "refractive index" is measured, and "no" may count votes: only "id" is trusted with repeats.
        is_sure = "id" in column.header.lower()
        return not column.is_numeric or (column.is_whole and (is_sure or _is_distinct(column)))
    if not column.is_numeric or _AXIS_HEADER.fullmatch(column.header):
        return False
    if _counts_rows(column) and table.rows >= (4 if len(table.columns) > 2 else 10):
        return len(table.columns) > 1
    if index > 0 or column.header or not column.is_whole:
        return False
    return _is_distinct(column) if any(table.headers) else _holds_serial_numbers(table)


def holds_names(column: Column) -> bool:
    """Text that differs in most rows."""
    return not column.is_numeric and 4 * len(column.words.distinct) > 3 * len(column.numbers)


def find_class(table: Table, free: Sequence[int], features: Sequence[int]) -> int | None:
    """The class among the `free` columns. `features` are the numeric columns that it would stand beside."""
    columns = table.columns
    if stated := [index for index in free if columns[index].stated_role is Role.CLASS]:
        return stated[-1]
    free = [index for index in free if not columns[index].stated_role]
    for index in reversed(free):
        column = columns[index]
        is_discrete = not column.is_numeric or (
            column.is_whole and len(column.levels) <= max(50, table.rows / 10)
        )
        if _CLASS_HEADER.fullmatch(column.header) and is_discrete:
            return index
    texts = [index for index in free if _is_repeated_text(columns[index])]
    if varied := [index for index in texts if len(columns[index].words.distinct) > 1]:
        return free[0] if free[0] in varied and free[-1] not in varied else varied[-1]
    numeric = [index for index in free if columns[index].is_numeric]
    ends = (max([*numeric, *features], default=0), min([*numeric, *features], default=0))
    for index in ends:
        if index in numeric and _is_class_code(columns[index], [columns[i] for i in features if i != index]):
            return index
    return texts[-1] if texts and features else None


def _is_distinct(column: Column) -> bool:
    return len(column.levels) == len(column.numbers) > 1


def _counts_rows(column: Column) -> bool:
    numbers = column.numbers
    return numbers[0] in (0, 1) and np.array_equal(numbers, numbers[0] + np.arange(len(numbers)))


def _holds_serial_numbers(table: Table) -> bool:
    """Whether the first column holds long numbers, unlike all the others, and not round as prices are."""
    levels = table.columns[0].levels
    if table.rows < 10 or len(levels) < 0.9 * table.rows or np.mean(levels % 10 == 0) > 0.5:
        return False
    typical = levels[len(levels) // 2]
    others = [column for column in table.columns[1:] if column.is_numeric]
    return (
        typical >= 1e5 and len(others) > 2 and not any((abs(c.numbers) > typical / 100).any() for c in others)
    )


def _is_repeated_text(column: Column) -> bool:
    if column.is_numeric or holds_names(column):
        return False
    distinct, codes = column.words
    blank = distinct.index("") if "" in distinct else -1
    return 2 * int((codes == blank).sum()) <= len(codes)  # remarks are blank in most rows


def _is_class_code(column: Column, features: Sequence[Column]) -> bool:
    """Whole numbers, few for the rows, beside features of another kind."""
    rows = len(column.numbers)
    if (
        len(features) < 2
        or not column.is_whole
        or not 2 <= len(column.levels) <= min(math.sqrt(rows) + 1, rows / 2)
    ):
        return False
    # Under a header that does not say "class", years and counts are features: codes start near 0.
    if column.header and not -1 <= column.levels[0] <= column.levels[-1] <= 2 * len(column.levels) + 3:
        return False
    if len(features) >= 4 and not _is_binary(column) and all(map(_is_binary, features)):
        return True
    return any(not other.is_whole or len(other.levels) > max(20, rows / 2) for other in features)


def _is_binary(column: Column) -> bool:
    return set(column.levels[:4].tolist()) <= {-1, 0, 1}
