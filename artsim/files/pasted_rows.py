"""A table's rows to the clipboard and back. Pasted text is read as a file is."""

import csv
import io
import re
from dataclasses import replace

from artsim.core.arrays import Ints
from artsim.core.errors import InputError
from artsim.core.progress import Progress
from artsim.files.cell_text import as_text
from artsim.files.reading import AUTOMATIC, Pasted, interpret, layout_of, load, read_like
from artsim.files.reading.numerals import spelled
from artsim.sim.dataset import Dataset

_MOST_COPIED = 100_000  # values


def copied_rows(data: Dataset, rows: Ints) -> str:
    """As cells for a spreadsheet: the name, the values and the class, where the data has them."""
    if len(rows) * data.features > _MOST_COPIED:
        raise InputError(f"The table copies up to {_MOST_COPIED:,} values. For more, export the rows as CSV.")
    text = io.StringIO()
    writer = csv.writer(text, "excel-tab", lineterminator="\n")
    for row in rows.tolist():
        name = [as_text(data.row_name(row))] if data.row_names else []
        class_name = [as_text(data.class_name(row))] if data.class_names else []
        writer.writerow([*name, *map(spelled, data.values[row].tolist()), *class_name])
    return text.getvalue()


def pasted_rows(text: str, like: Dataset | None, progress: Progress) -> Dataset:
    """`like` is the data that they join, if it has a width yet."""
    pasted = Pasted(text)
    if like:
        return read_like(pasted, layout_of(like), like.scale, progress).dataset
    rows = interpret(load(pasted, progress), AUTOMATIC).dataset
    has_header = not all(re.fullmatch(r"column \d+", name) for name in rows.feature_names or ())
    return rows if has_header else replace(rows, feature_names=None)
