"""Which of a file's lines are data, and their numbers."""

import re
from collections.abc import Sequence
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Ints
from artsim.core.errors import InputError
from artsim.core.limits import MAX_FEATURES, MAX_ROWS
from artsim.core.progress import Progress
from artsim.files.reading.batches import batches
from artsim.files.reading.numerals import SPREADSHEET_ERRORS

# Blank lines, bare separators, ruled lines, code fences and Excel's "sep=;".
_EMPTY = re.compile(r'[|,;"\s]*+$|[+|:\s]*+[-=]{3}[-=+|:\s]*+$|```|"?sep=.{0,2}[,;]*+$')
# A spreadsheet's error and a colour start with # too.
_HASHED_CELL = "|".join([*map(re.escape, SPREADSHEET_ERRORS), r"#[0-9a-fA-F]{6}[,;\t]"])
_COMMENT = re.compile(rf"\s*+(?!{_HASHED_CELL})(?:#|%|//)")
_HASHED_ROW = re.compile(r"#[^\s#,;][^,;\t]*+[,;\t].*\d|#\d++\s++[\d.-]")
# None of those starts as a number or a word does, so most stretches of lines need no closer look.
_DOUBTFUL_START = re.compile(r'\n(?![ \t"]*+(?!sep=)-?[\w.])')

_MOST_LINES = MAX_ROWS + 2 * MAX_FEATURES  # room for a header that takes a line for each column


class Lines(NamedTuple):
    texts: list[str]
    numbers: Ints  # each text's line in the file, from 1

    def part(self, start: int, stop: int | None = None) -> "Lines":
        return Lines(self.texts[start:stop], self.numbers[start:stop])


def first_filled(lines: Sequence[str], count: int = 200) -> list[str]:
    """The first lines that are not blank, by which a file's kind is told."""
    return list(islice(filter(str.strip, lines), count))


def data_lines(lines: Sequence[str], progress: Progress, comments: str | None = None) -> Lines:
    """The lines that are neither empty nor comments, for which a format may have its own pattern."""
    comments = comments or (r"(?:%|//|#\s)" if _has_hashed_names(lines) else _COMMENT.pattern)
    not_data = re.compile(rf"{_EMPTY.pattern}|\s*+{comments}")
    texts: list[str] = []
    is_data = np.ones(len(lines), bool)
    for batch in batches(len(lines), progress):
        joined = "\n".join(["", *lines[batch]])
        if "#" in joined or _DOUBTFUL_START.search(joined):
            is_data[batch] = keep = [not not_data.match(line) for line in lines[batch]]
            texts += [_uncommented(line) if " # " in line else line for line in compress(lines[batch], keep)]
        else:
            texts += lines[batch]
        if len(texts) > _MOST_LINES:
            raise InputError(f"The data has too many rows; the limit is {MAX_ROWS:,}.")
    return Lines(texts, np.flatnonzero(is_data) + 1)


def count_comments(lines: Sequence[str], data: Lines) -> int:
    is_other = np.ones(len(lines), bool)
    is_other[data.numbers - 1] = False
    return sum(bool(_COMMENT.match(lines[index])) for index in np.flatnonzero(is_other).tolist())


def comment_above(lines: Sequence[str], number: int) -> str:
    """The text of the comment nearest above line `number`, where numpy and gnuplot keep the header."""
    for line in reversed(lines[: number - 1]):
        if not _EMPTY.match(line):
            return line.lstrip("#%/ ") if _COMMENT.match(line) else ""
    return ""


def _uncommented(line: str) -> str:
    """A # with more cells after it is part of a cell."""
    data, _, comment = line.partition(" # ")
    return line if any(mark in comment for mark in ',;\t|"') else data


def _has_hashed_names(lines: Sequence[str]) -> bool:
    """Whether most lines are rows that start like "#1,", and no other row starts with a number."""
    first = first_filled(lines)
    hashed = sum(bool(_HASHED_ROW.match(line)) for line in first)
    return 2 * hashed > len(first) and not any(re.match(r"\s*[+-]?\.?\d", line) for line in first)
