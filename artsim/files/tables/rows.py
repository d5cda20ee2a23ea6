"""The tables `rows` and `predictions`: the user's rows, each with what the network made of it."""

from itertools import count

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.choosing import NO_WINNER
from artsim.core.errors import InputError
from artsim.core.progress import Progress, part_of, silent
from artsim.core.supervision import supervised
from artsim.files.cell_text import without_formulas
from artsim.files.reading import source
from artsim.files.reading.choices import name_key
from artsim.files.reading.interpreting import AsRead
from artsim.files.tables.columns import Column, Numbers, Text, WholeNumbers, at_rows
from artsim.files.tables.data import feature_columns, identity_columns
from artsim.files.tables.edited_columns import with_edits
from artsim.files.tables.file_columns import file_columns, joinable_names
from artsim.files.tables.table import Columns, Table
from artsim.narration.naming import NO_CATEGORY
from artsim.sim.dataset import Dataset
from artsim.sim.frame import Frame
from artsim.sim.holdout import HeldRows, all_rows

Notes = dict[str, Array]  # each note, and for each line whether it holds


def row_table(frame: Frame, progress: Progress = silent, rows: Ints | None = None) -> Table:
    """Every row of the file, or else only these rows of the frame's data."""
    data = all_rows(frame.experiment)
    numbers = _all_numbers(data) if rows is None else np.unique(frame.data.row_numbers[rows])
    return _joined(frame, data, numbers, _places(frame.data, numbers), progress)


def prediction_table(frame: Frame, progress: Progress = silent) -> Table:
    test = frame.experiment.test
    if not test:
        raise InputError("There are no test rows to predict. Hold some rows out, or give a test file.")
    numbers = np.sort(test.row_numbers) if isinstance(test, HeldRows) else _all_numbers(test)
    return _joined(frame, test, numbers, None, progress)


def _joined(frame: Frame, data: Dataset, numbers: Ints, trained: Ints | None, progress: Progress) -> Table:
    """A line for each row number. `trained` has their places among the training rows, or -1."""
    rows = _places(data, numbers)
    own, notes = _users_columns(data, numbers, rows)
    is_left_out = np.isin(numbers, data.left_out)
    notes = {"left out: a value is missing": is_left_out, "deleted": (rows < 0) & ~is_left_out} | notes
    if trained is None:
        trained = np.full(len(numbers), -1)
    else:
        notes["held out"] = (rows >= 0) & (trained < 0)
    results, reasons = _results(frame, data.values, rows, trained, progress)
    results.append(("note", _note_column(notes | reasons)))
    if len(numbers) and numbers[-1] != len(numbers):  # otherwise each row is on the line of its number
        results.append(("row", Numbers(numbers)))
    columns = [*_renamed(own, results), *results]
    header = without_formulas([title for title, _ in columns])
    found = _file_table(data)
    return Table(columns, len(numbers), header, (found and found[1].decimal) or ".")


def _file_table(data: Dataset) -> tuple[AsRead, source.Table] | None:
    """The table that the rows were read from, if its columns still stand for their features."""
    read = data.numbering and data.numbering.origin
    if isinstance(read, AsRead) and isinstance(table := read.source.content, source.Table):
        return (read, table) if read.dataset.features == data.features else None
    return None


def _all_numbers(data: Dataset) -> Ints:
    found = _file_table(data)
    is_there = np.zeros(1 + (data.numbering.last if data.numbering else data.rows), bool)
    is_there[data.row_numbers] = True
    is_there[slice(1, found[1].rows + 1) if found else data.left_out] = True
    return np.flatnonzero(is_there)


def _places(data: Dataset, numbers: Ints) -> Ints:
    """The index in the data of each row number, or -1."""
    places = np.full(1 + max(numbers.max(initial=0), data.row_numbers.max(initial=0)), -1)
    places[data.row_numbers] = np.arange(data.rows)
    return places[numbers]


def _users_columns(data: Dataset, numbers: Ints, rows: Ints) -> tuple[Columns, Notes]:
    if not (found := _file_table(data)):
        identities = dict(identity_columns(data, rows))
        if "name" in identities:
            identities["name"] = joinable_names(data, rows)
        return [*feature_columns(data, rows), *identities.items()], {}
    read, table = found
    is_added = numbers > table.rows
    columns = file_columns(read, table, np.where(is_added, -1, numbers - 1))
    columns, is_edited = with_edits(columns, read, data, rows, _places(read.dataset, numbers))
    return columns, {"added": is_added, "edited": is_edited}


def _results(
    frame: Frame, values: Array, rows: Ints, trained: Ints, progress: Progress
) -> tuple[Columns, Notes]:
    """A training row has the category that it last joined, and any other the one that it is classified to."""
    network = frame.network
    used = np.flatnonzero(rows >= 0)
    lines = np.where(rows >= 0, np.cumsum(rows >= 0) - 1, -1)  # for each line, its index among `used`
    values = values if np.array_equal(rows[used], np.arange(len(values))) else values[rows[used]]
    is_tested = trained[used] < 0
    winners = np.array(at_rows(frame.labels, trained[used], NO_WINNER))
    winners[is_tested] = network.classify(values[is_tested], part_of(progress, 0, 0))
    matches = network.matches(values, winners, part_of(progress, 0, 0))
    best = np.where(matches.categories >= 0, matches.values, np.nan)

    columns: Columns = [
        ("category", WholeNumbers.from_one(at_rows(winners, lines, -1))),
        ("match", Numbers.of_matches(at_rows(best, lines, np.nan))),
    ]
    if network.model.joins:
        columns.append(
            ("cluster", WholeNumbers.from_one(at_rows(network.cluster_labels(winners), lines, -1)))
        )
    if network.model.teacher:
        predictions = supervised(network).predict(values, part_of(progress, 0, 0))
        columns.append(("prediction", answer_column(frame, predictions, lines)))
    fits_none = is_tested & (winners == NO_WINNER)
    reasons = {reason: (winners == code) & ~fits_none for code, reason in NO_CATEGORY.items()}
    reasons["no category fits"] = fits_none
    return columns, {reason: at_rows(holds, lines, False) for reason, holds in reasons.items()}


def answer_column(frame: Frame, answers: Array, lines: Ints) -> Column:
    """A supervised network's answers, as classes or values. `lines` picks among them, or is -1."""
    if frame.experiment.outputs.is_continuous:
        return Numbers(at_rows(answers, lines, np.nan))
    return Text(frame.data.class_names or (), at_rows(answers, lines, -1))


def _note_column(notes: Notes) -> Text:
    sets = sum(holds.astype(np.int64) << bit for bit, holds in enumerate(notes.values()))
    distinct, codes = np.unique(sets, return_inverse=True)
    words = [
        "; ".join(note for bit, note in enumerate(notes) if each >> bit & 1) for each in distinct.tolist()
    ]
    return Text(words, codes)


def _renamed(columns: Columns, fixed: Columns) -> Columns:
    """Scripts rely on the titles of the `fixed` columns, so any other column of such a title gives way."""
    reserved = {title for title, _ in fixed}
    taken = reserved | {name_key(title) for title, _ in columns}
    renamed = []
    for title, column in columns:
        if name_key(title) in reserved:
            candidates = (f"{title} (file{f' {k}' if k > 1 else ''})" for k in count(1))
            title = next(each for each in candidates if name_key(each) not in taken)
            taken.add(name_key(title))
        renamed.append((title, column))
    return renamed
