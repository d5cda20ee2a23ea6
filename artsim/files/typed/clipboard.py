"""A table's rows to the clipboard and back."""

import re
from dataclasses import replace

from artsim.core.arrays import Ints
from artsim.core.errors import InputError
from artsim.core.progress import Progress
from artsim.files.cell_text import as_text
from artsim.files.reading import AUTOMATIC, Pasted, interpret, layout_of, load, read_like
from artsim.files.reading.numerals import spelled
from artsim.files.tables import tab_separated
from artsim.files.typed.rows import RowForm, dataset_of, split_rows, typed_row
from artsim.sim.dataset import Dataset

_MOST_TYPED = 50_000  # characters
_MOST_COPIED = 100_000  # values


def copied_rows(data: Dataset, rows: Ints) -> str:
    """As cells for a spreadsheet: the name, the values and the class, where the data has them."""
    if len(rows) * data.features > _MOST_COPIED:
        raise InputError(f"The table copies up to {_MOST_COPIED:,} values. For more, export the rows as CSV.")
    lines = []
    for row in rows.tolist():
        name = [as_text(data.row_name(row))] if data.row_names else []
        class_name = [as_text(data.class_name(row))] if data.class_names else []
        lines.append([*name, *map(spelled, data.values[row].tolist()), *class_name])
    return tab_separated(lines)


def pasted_rows(text: str, data: Dataset, form: RowForm, progress: Progress) -> Dataset:
    """Lines that could have been typed into this table are read as if they had been. Others as a file is."""
    lines = text[: _MOST_TYPED + 1].strip().splitlines()
    if len(text) <= _MOST_TYPED and (form.width or len(lines) == 1):
        typed = [typed_row(line, form) for line in lines if line.strip()]
        are_single = not any(split_rows(line, form)[0] for line in lines)
        if are_single and all(row.is_whole(form.width) for row in typed):
            return dataset_of(typed, form.width)
    pasted = Pasted(text)
    if form.width:
        return read_like(pasted, layout_of(data), data.scale, progress).dataset
    rows = interpret(load(pasted, progress), AUTOMATIC).dataset
    has_header = not all(re.fullmatch(r"column \d+", name) for name in rows.feature_names or ())
    return rows if has_header else replace(rows, feature_names=None)
