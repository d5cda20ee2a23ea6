"""Lines to records that all have the table's number of cells."""

import csv
from contextlib import suppress
from itertools import repeat

import numpy as np

from artsim.core.arrays import Ints
from artsim.core.limits import check_size
from artsim.core.numbers import counted
from artsim.core.progress import Progress
from artsim.files.reading.batches import BATCH, batches
from artsim.files.reading.problems import LineError, Option
from artsim.files.reading.table.lines import Lines
from artsim.files.reading.table.separators import Separator


def join_quoted(lines: Lines, separator: Separator, progress: Progress) -> Lines:
    """Make one text of each record whose quoted cell runs over several lines."""
    texts = lines.texts
    quote = separator.quote
    unbalanced = [
        index
        for batch in batches(len(texts), progress)
        if quote in "".join(texts[batch])
        for index, text in enumerate(texts[batch], batch.start)
        if text.count(quote) % 2
    ]
    if not unbalanced:
        return lines
    texts = list(texts)
    keep = np.ones(len(texts), bool)
    for first in unbalanced:
        if keep[first]:
            following = (separator.tidy([texts[index]])[0] for index in range(first, len(texts)))
            reader = csv.reader(following, **separator.dialect, strict=True)
            try:
                next(reader)
            except csv.Error:
                raise LineError(int(lines.numbers[first]), "a quotation mark is not closed.") from None
            texts[first] = "\n".join(texts[first : first + reader.line_num])
            keep[first + 1 : first + reader.line_num] = False
    return Lines([texts[index] for index in np.flatnonzero(keep).tolist()], lines.numbers[keep])


def even_records(
    lines: Lines, separator: Separator, width: int, needed: int, progress: Progress
) -> list[str]:
    """A line may stop after `needed` cells, or end in spare separators. Any other length is a fault."""
    check_size(len(lines.texts), 1)
    records: list[str] = []
    for batch in batches(len(lines.texts), progress, max(1, min(BATCH, 20 * BATCH // width))):
        texts = separator.tidy(lines.texts[batch])
        for index in np.flatnonzero(_count_cells(texts, separator) != width).tolist():
            cells = separator.split(texts[index])
            if len(cells) < needed or any(cells[width:]):
                cause = f"it has {counted(len(cells), 'cell')}, but the table has {counted(width, 'column')}."
                is_at_top = batch.start + index == 0
                raise LineError(int(lines.numbers[batch][index]), cause, Option.SKIP if is_at_top else None)
            texts[index] = separator.join((cells + [""] * width)[:width])
        records += texts
    return records


def _count_cells(texts: list[str], separator: Separator) -> Ints:
    """0 stands for a line that needs a closer look."""
    if separator.mark != " " and separator.quote not in "".join(texts):
        gaps: Ints = np.fromiter(map(str.count, texts, repeat(separator.mark)), int, len(texts))
        return gaps + 1
    with suppress(csv.Error):
        counts = np.fromiter(map(len, csv.reader(texts, **separator.dialect)), int)
        if len(counts) == len(texts):
            return counts
    return np.zeros(len(texts), int)
