"""Which columns of a table are ids, names and the class, where the user has not said."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

import numpy as np

from artsim.files.reading.choices import Role
from artsim.files.reading.columns.targets import are_targets, last_one_hot
from artsim.files.reading.source import Column, Table
from artsim.files.reading.table.header import YEARS

_ID_HEADER = re.compile(r"(?i:(.*[\W_])?id|id[\W_].*)|.*[a-z](ID|Id)")
# These may also head a measurement or a count, so they need distinct whole numbers below them.
_NUMBERING_HEADER = re.compile(
    r"#|idx|index|(s\.? ?)?n[or]\.?|row([\W_]?(names?|number|no))?|unnamed: ?0"
    r"|obs|observation|sample|subject|case|record|item|point|pattern",
    re.I,
)
_AXIS_HEADER = re.compile(r"[xyzt]\d?|time|year|month|week|day|hour|age", re.I)
_STAMP_HEADER = re.compile(r"(.*[\W_])?(time[\W_]?stamp|date[\W_]?time)([\W_].*)?|date", re.I)
_TIME_HEADER = re.compile(r"ts?|.*(time|date|epoch|unix|utc|created|updated|_at$|_ts$).*", re.I)
_DATE = re.compile(r"\d{4}[/-][01]\d\b|\d\d?([/.-])\d\d?\1\d{2,4}|\d\d?:\d\d:\d\d")
_UNIX_SECONDS = 6e8, 2.5e9  # from 1989 to 2049
_MANY_FEATURES = 16
_MANY_ROWS = 50
_CLASS_WORDS = "class|label|target|species|category|cluster|group|variety|diagnosis|outcome"
_CLASS_HEADER = re.compile(rf"(.*[\W_])?({_CLASS_WORDS})(es|s|[\W_]?id)?", re.I)


def is_id(table: Table, index: int) -> bool:
    """Whether a column numbers or labels the rows, by its header or by its values."""
    column = table.columns[index]
    if column.stated_role or _CLASS_HEADER.fullmatch(column.header) or len(table.columns) == 1:
        return False
    if _is_timestamp(column):
        return True
    if _ID_HEADER.fullmatch(column.header):
        return column.is_whole or not column.is_numeric
    if not column.is_whole or _AXIS_HEADER.fullmatch(column.header):
        return False
    is_unnamed_first = index == 0 and not column.header
    if _NUMBERING_HEADER.fullmatch(column.header) or (is_unnamed_first and any(table.headers)):
        return len(column.levels) == table.rows
    return _counts_rows(table, index) or (is_unnamed_first and _holds_serial_numbers(table))


def holds_names(column: Column) -> bool:
    """Text that differs in most rows."""
    return not column.is_numeric and 4 * len(column.words.distinct) > 3 * len(column.numbers)


def find_class(table: Table, free: Sequence[int], features: Sequence[int]) -> list[int]:
    """The class columns among the `free` ones. `features` are the numeric columns beside them."""
    columns = table.columns
    if stated := [index for index in free if columns[index].stated_role is Role.CLASS]:
        return stated
    free = [index for index in free if not columns[index].stated_role]
    block = last_one_hot(columns, [index for index in free if columns[index].is_numeric])
    if block and are_targets(columns, block, [index for index in features if index not in block]):
        return block
    for index in reversed(free):
        if _CLASS_HEADER.fullmatch(columns[index].header) and _is_discrete(columns[index]):
            return [index]
    texts = [index for index in free if _is_repeated_text(columns[index])]
    numeric = sorted({*features, *(index for index in free if columns[index].is_numeric)})
    if varied := [index for index in texts if len(columns[index].words.distinct) > 1]:
        first, last = min(varied + numeric), max(varied + numeric)
        return [first if first in varied and last not in varied else varied[-1]]
    for index in numeric[-1:] + numeric[:1]:
        others = [columns[at] for at in features if at != index]
        if index in free and index not in block and _is_class_code(columns[index], others):
            return [index]
    return texts[-1:] if features else []


def _is_timestamp(column: Column) -> bool:
    """By its header, by dates in its cells, or by Unix times, which are in order or headed as times."""
    if _STAMP_HEADER.fullmatch(column.header):
        return True
    if not column.is_numeric:
        return all(map(_DATE.match, column.first_cells))
    numbers = column.numbers
    earliest, latest = _UNIX_SECONDS
    unit = next((unit for unit in (1, 1e3, 1e6, 1e9) if earliest < numbers[0] / unit < latest), None)
    if not unit or np.nanmin(numbers) / unit <= earliest or np.nanmax(numbers) / unit >= latest:
        return False
    # Under another header, a few amounts may well be sorted.
    are_in_order = len(numbers) >= (20 if column.header else 4) and (np.diff(numbers) >= 0).all()
    return bool(are_in_order or _TIME_HEADER.fullmatch(column.header))


def _counts_rows(table: Table, index: int) -> bool:
    """A few points typed by hand may count 1, 2, 3 by chance, so a short run must lead two more numbers."""
    column = table.columns[index]
    start = column.numbers[0]
    if not np.array_equal(column.numbers, start + np.arange(table.rows)) or start in YEARS:
        return False
    # Counting stops at three, as this is asked of each column of a table that may have thousands.
    numeric = len(list(islice((other for other in table.columns if other.is_numeric), 3)))
    if numeric == 2 and not column.header:  # x and y
        return False
    leads = index == 0 and numeric > 2
    if start not in (0, 1):
        return leads and table.rows >= 10
    return table.rows >= (4 if leads and not column.header else 10)


def _holds_serial_numbers(table: Table) -> bool:
    """Whether the first column holds long numbers, unlike all the others, and not round as prices are."""
    levels = table.columns[0].levels
    if table.rows < 10 or len(levels) < 0.9 * table.rows or np.mean(levels % 10 == 0) > 0.5:
        return False
    typical = levels[len(levels) // 2]
    others = [column for column in table.columns[1:] if column.is_numeric]
    are_small = all(not (abs(other.numbers) > typical / 100).any() for other in others)
    return bool(typical >= 1e5 and len(others) > 2 and are_small)


def _is_discrete(column: Column) -> bool:
    if not column.is_numeric:
        return True
    return column.is_whole and len(column.levels) <= max(50, len(column.numbers) / 10)


def _is_repeated_text(column: Column) -> bool:
    if column.is_numeric or holds_names(column):
        return False
    distinct, codes = column.words
    blank = distinct.index("") if "" in distinct else -1
    return 2 * int((codes == blank).sum()) <= len(codes)  # remarks are blank in most rows


def _is_class_code(column: Column, features: Sequence[Column]) -> bool:
    """Whole numbers, few for the rows, beside features of another kind."""
    rows = len(column.numbers)
    few = min(math.sqrt(rows) + 1, rows / 2)
    if len(features) < 2 or not column.is_whole or not 2 <= len(column.levels) <= few:
        return False
    # Under a header that does not say "class", years and counts are features: codes start near 0.
    if column.header and not -1 <= column.levels[0] <= column.levels[-1] <= 2 * len(column.levels) + 3:
        return False
    if len(features) >= 4 and not _is_binary(column) and all(map(_is_binary, features)):
        return True
    are_measured = any(not other.is_whole or len(other.levels) > max(20, rows / 2) for other in features)
    return are_measured or _stands_beside_pixels(column, features)


def _stands_beside_pixels(column: Column, features: Sequence[Column]) -> bool:
    """Whether its codes are all common, and most of many features share another highest value."""
    if column.header or len(features) < _MANY_FEATURES or len(column.numbers) < _MANY_ROWS:
        return False
    highest, count = Counter(np.nanmax(other.numbers) for other in features).most_common(1)[0]
    rarest = np.unique_counts(column.numbers).counts.min()
    are_common = 4 * rarest * len(column.levels) >= len(column.numbers)
    return bool(2 * count > len(features) and column.levels[-1] != highest and are_common)


def _is_binary(column: Column) -> bool:
    return set(column.levels[:4].tolist()) <= {-1, 0, 1}
