"""Tables in text: comma, semicolon, tab, bar or space separated, with or without a header."""

import re
from collections import Counter
from collections.abc import Sequence, Set

from artsim.core.errors import InputError
from artsim.core.numbers import counted
from artsim.files.reading.limits import check_table_size
from artsim.files.reading.numerals import is_number, is_word
from artsim.files.reading.problems import LineError, quoted
from artsim.files.reading.progress import Progress, stage
from artsim.files.reading.source import Table
from artsim.files.reading.table.cells import parse_columns
from artsim.files.reading.table.header import Head, column_names, find_head
from artsim.files.reading.table.lines import Lines, comment_above, count_comments, data_lines
from artsim.files.reading.table.records import even_records, join_quoted
from artsim.files.reading.table.separators import Separator, find_separator, sample

LAST_LINES = 50

_TOTAL = re.compile(r"((grand )?totals?|sum|mean|average):?", re.I)


def read_delimited(
    all_lines: Sequence[str], progress: Progress, known_words: Set[str], separator: Separator | None = None
) -> Table:
    lines = data_lines(all_lines, stage(progress, 0, 0.2))
    if not lines.texts:
        raise InputError("It holds no data.")
    separator = separator or find_separator(lines.texts)
    lines = join_quoted(lines, separator, stage(progress, 0.2, 0.25))
    rows = [separator.split(text) for text in sample(lines.texts)]
    check_table_size(0, min(map(len, rows[len(rows) // 2 :])))
    head = find_head(rows, separator.aligned, known_words)
    body = lines.part(head.start, _end_of_data(lines, separator, head))
    if not body.texts:
        raise InputError("It has no rows of data below its first line of text.")
    check_table_size(len(body.texts), head.width)
    if head.start == 1:
        _check_lone_commas(lines)

    if head.header is None:
        header = _commented_header(comment_above(all_lines, int(body.numbers[0])), separator, head.width)
        notes: tuple[str, ...] = ()
    else:
        header = rows[head.header]
        notes = (f"header on line {lines.numbers[head.header]}",)
    if skipped := len(lines.texts) - len(body.texts) - len(notes) + count_comments(all_lines, lines):
        notes += (f"{counted(skipped, 'line')} of text skipped",)

    # Only text may be left off the end of a line: a lost number would shift the others unnoticed.
    needed = head.numeric[-1] + 1 if head.numeric and not separator.aligned else head.usual_width
    records = even_records(body, separator, head.width, needed, stage(progress, 0.25, 0.4))
    names = column_names(header, rows[head.start :][: len(records)], head.width)
    columns = parse_columns(records, separator, names, stage(progress, 0.4, 1))
    return Table(columns, body.numbers, notes=notes)


def _end_of_data(lines: Lines, separator: Separator, head: Head) -> int:
    """Where the notes and totals below a table of numbers begin."""
    first = max(head.start, len(lines.texts) - LAST_LINES)
    rows = [separator.split(text) for text in lines.texts[first:]]
    labels = Counter(next(filter(None, row), "") for row in rows)
    while len(rows) > 1 and head.numeric and _is_footer(rows[-1], head, labels):
        rows.pop()
    return first + len(rows)


def _is_footer(row: list[str], head: Head, labels: Counter[str]) -> bool:
    label = next(filter(None, row), "")
    if _TOTAL.fullmatch(label):
        return labels[label] == 1  # "average" may also be a class
    is_lone = head.usual_width > 1 and not any(row[1:])
    has_few_numbers = 2 * sum(map(is_number, row)) < min(len(row), len(head.numeric) + 1)
    return is_word(label) and (is_lone or (len(row) != head.width and has_few_numbers))


def _check_lone_commas(lines: Lines) -> None:
    """One word over lines such as 1,5 is a title over two columns, or a header over one."""
    above, *below = sample(lines.texts)
    if re.fullmatch(r"\w+", above) and all(re.fullmatch(r"-?\d+,\d+", text) for text in below):
        cause = f"{quoted(below[0])} may be one number or two. Use a decimal point, or name both columns."
        raise LineError(int(lines.numbers[1]), cause)


def _commented_header(comment: str, separator: Separator, width: int) -> list[str]:
    cells = separator.split(comment) if comment and ":" not in comment else []
    return cells if len(cells) == width > 1 and not any(map(is_number, cells)) else []
