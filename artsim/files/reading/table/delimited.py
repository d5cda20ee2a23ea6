"""Tables in text: comma, semicolon, tab, bar or space separated, with or without a header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from artsim.core.errors import InputError
from artsim.core.numbers import counted
from artsim.core.progress import Progress, part_of
from artsim.files.reading.choices import Choices, Role
from artsim.files.reading.columns.targets import as_outputs
from artsim.files.reading.layout import Layout
from artsim.files.reading.limits import check_table_size
from artsim.files.reading.numerals import is_number, is_word
from artsim.files.reading.problems import LineError, Option, quoted
from artsim.files.reading.source import Table
from artsim.files.reading.table.cells import parse_columns
from artsim.files.reading.table.header import Head, column_names, find_head
from artsim.files.reading.table.lines import Lines, comment_above, count_comments, data_lines
from artsim.files.reading.table.records import even_records, join_quoted
from artsim.files.reading.table.separators import TAB, Separator, find_separator, sample
from artsim.files.reading.table.size_line import Sized, without_size_line
from artsim.files.reading.table.transposing import transposed

LAST_LINES = 50

_HEADER_NOTE = "header on line"
_TOTAL = re.compile(r"((grand )?totals?|sum|mean|average):?", re.I)


def read_delimited(
    all_lines: Sequence[str],
    choices: Choices,
    training: Layout,
    progress: Progress,
    separator: Separator | None = None,
) -> Table:
    found = data_lines(all_lines, part_of(progress, 0, 0.2))
    if not found.texts:
        raise InputError("It holds no data.")
    lines, outputs, notes = Sized(found) if choices.skip == 0 else without_size_line(found)
    separator = separator or find_separator(lines.texts, choices.decimal)
    lines = join_quoted(lines, separator, part_of(progress, 0.2, 0.25))
    if choices.transpose:
        turned = transposed(lines, separator, part_of(progress, 0.25, 0.5))
        if not turned.texts:
            raise InputError("It holds no data.")
        texts = [*turned.texts, ""]
        as_rows = replace(choices, transpose=False, skip=0)
        table = read_delimited(texts, as_rows, training, part_of(progress, 0.5, 1), TAB)
        notes += tuple(note for note in table.notes if not note.startswith(_HEADER_NOTE))  # it is a column
        return replace(table, notes=notes).as_transposed()
    rows = [separator.split(text) for text in sample(lines.texts)]
    check_table_size(0, min(map(len, rows[len(rows) // 2 :])))
    known_words = {value for column in training.columns for value in column.values}
    head = find_head(rows, separator.aligned, known_words)
    body = lines.part(head.start, _end_of_data(lines, separator, head))
    if not body.texts:
        raise InputError("It has no rows of data below its first line of text.")
    check_table_size(len(body.texts), head.width)
    if head.start == 1 and not choices.decimal:
        _check_lone_commas(lines)

    if head.header is None:
        header = _commented_header(comment_above(all_lines, int(body.numbers[0])), separator, head.width)
    else:
        header = rows[head.header]
        notes += (f"{_HEADER_NOTE} {lines.numbers[head.header]}",)
    titles = len(lines.texts) - len(body.texts) - (head.header is not None)
    if skipped := titles + count_comments(all_lines, found):
        notes += (f"{counted(skipped, 'line')} of text skipped",)

    # Only text may be left off the end of a line: a lost number would shift the others unnoticed.
    needed = head.numeric[-1] + 1 if head.numeric and not separator.aligned else head.usual_width
    names = column_names(header, rows[head.start :][: len(body.texts)], head.width)
    table = read_rows(body, separator, names, needed, choices, training, part_of(progress, 0.25, 1))
    return replace(_with_outputs(table, outputs), notes=notes)


def read_rows(
    body: Lines,
    separator: Separator,
    names: Sequence[str],
    needed: int,
    choices: Choices,
    training: Layout,
    progress: Progress,
) -> Table:
    """Lines that are all rows of data, each with at least `needed` cells."""
    check_table_size(len(body.texts), len(names))
    records = even_records(body, separator, len(names), needed, part_of(progress, 0, 0.2))
    parsing = part_of(progress, 0.2, 1)
    columns, mark = parse_columns(
        records, separator, names, parsing, choices.decimal, training.dialect.decimal
    )
    return Table(columns, body.numbers, decimal=mark)


def _with_outputs(table: Table, count: int) -> Table:
    columns = [column for column in table.columns if not column.is_empty]
    if not 0 < count < len(columns):
        return table
    inputs = [replace(column, stated_role=Role.FEATURE) for column in columns[:-count]]
    return replace(table, columns=[*inputs, *as_outputs(columns[-count:])])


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
        cause = f"{quoted(below[0])} may be one number or two."
        raise LineError(int(lines.numbers[1]), cause, Option.DECIMAL)


def _commented_header(comment: str, separator: Separator, width: int) -> list[str]:
    cells = separator.split(comment) if comment and ":" not in comment else []
    return cells if len(cells) == width > 1 and not any(map(is_number, cells)) else []
