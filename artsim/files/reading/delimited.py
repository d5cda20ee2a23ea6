"""Tables in text: comma, semicolon, tab, bar or space separated, with or without a header."""

from collections.abc import Sequence, Set

from artsim.core.errors import InputError
from artsim.core.limits import MAX_FEATURES, check_size
from artsim.files.reading.cells import parse_columns
from artsim.files.reading.header import Head, column_names, find_head
from artsim.files.reading.lines import Lines, comment_above, data_lines
from artsim.files.reading.numerals import is_number, is_word
from artsim.files.reading.problems import counted
from artsim.files.reading.progress import Progress, stage
from artsim.files.reading.records import even_records, join_quoted
from artsim.files.reading.separators import Separator, find_separator, sample
from artsim.files.reading.source import Table

SPARE_COLUMNS = 16  # a table at the limit of features may still have ids, names and a class


def check_table_size(rows: int, columns: int) -> None:
    check_size(rows, columns if columns > MAX_FEATURES + SPARE_COLUMNS else max(1, columns - SPARE_COLUMNS))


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

    if head.header is None:
        header = _commented_header(comment_above(all_lines, int(body.numbers[0])), separator, head.width)
        notes = []
    else:
        header = rows[head.header]
        notes = [f"header on line {lines.numbers[head.header]}"]
    if skipped := len(lines.texts) - len(body.texts) - len(notes):
        notes.append(f"{counted(skipped, 'line')} of text skipped")

    # Only text may be left off the end of a line: a lost number would shift the others unnoticed.
    needed = head.numeric[-1] + 1 if head.numeric and not separator.aligned else head.usual_width
    records = even_records(body, separator, head.width, needed, stage(progress, 0.25, 0.4))
    names = column_names(header, rows[head.start :][: len(records)], head.width)
    return Table(
        parse_columns(records, separator, names, stage(progress, 0.4, 1)), body.numbers, notes=tuple(notes)
    )


def _end_of_data(lines: Lines, separator: Separator, head: Head) -> int:
    """Where the notes below a table begin: lines of words that do not fill its columns."""
    end = len(lines.texts)
    while end > head.start + 1 and head.numeric and len(lines.texts) - end < 50:
        cells = separator.split(lines.texts[end - 1])
        is_lone = head.width > 1 and not any(cells[1:])
        is_prose = len(cells) != head.width and 2 * sum(map(is_number, cells)) < min(
            len(cells), len(head.numeric) + 1
        )
        if not (is_word(cells[0]) and (is_lone or is_prose)):
            break
        end -= 1
    return end


def _commented_header(comment: str, separator: Separator, width: int) -> list[str]:
    cells = separator.split(comment) if comment and ":" not in comment else []
    return cells if len(cells) == width > 1 and not any(map(is_number, cells)) else []
