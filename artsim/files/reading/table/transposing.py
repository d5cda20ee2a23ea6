"""A table whose samples are its columns, turned so that they are its rows."""

import numpy as np

from artsim.core.limits import check_size
from artsim.core.numbers import counted
from artsim.core.progress import Progress, part_of
from artsim.files.reading.batches import batches
from artsim.files.reading.limits import check_table_size
from artsim.files.reading.problems import LineError, Option
from artsim.files.reading.table.lines import Lines
from artsim.files.reading.table.separators import TAB, Separator


def transposed(lines: Lines, separator: Separator, progress: Progress) -> Lines:
    """Tab-separated lines, numbered from 1. Titles and notes, which fill one cell, are dropped."""
    check_table_size(0, len(lines.texts))
    rows = {}
    for batch in batches(len(lines.texts), part_of(progress, 0, 0.5), 1):
        cells = separator.split(lines.texts[batch.start])
        if any(cells[1:]):
            rows[int(lines.numbers[batch.start])] = cells
    if not rows:  # one sample
        return Lines([TAB.join(separator.split(text)[0] for text in lines.texts)], np.array([1]))
    first = min(rows)
    width = max(map(len, rows.values()))
    check_size(width, 1)
    if len(rows[first]) == width - 1 and separator.aligned:  # nothing stands over the features' names
        rows[first].insert(0, "")
    for number, cells in rows.items():
        if len(cells) < width:
            cause = f"it has {counted(len(cells), 'cell')}, but another line has {width}."
            raise LineError(number, cause, Option.SKIP if number == first else None)
    texts = [
        TAB.join(column)
        for batch in batches(width, part_of(progress, 0.5, 1), 2000)
        for column in zip(*(cells[batch] for cells in rows.values()), strict=True)
        if any(column)
    ]
    return Lines(texts, np.arange(1, len(texts) + 1))
