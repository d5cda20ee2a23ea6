"""Reading a test file with the roles, coding and scale of the training file."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.core.numbers import counted
from artsim.core.scale import Scale
from artsim.files.reading.choices import AUTOMATIC, INPUTS, Choices, Role, name_key
from artsim.files.reading.columns.coding import Plan
from artsim.files.reading.interpreting import build_dataset, code, describe, is_bipolar, plan_table
from artsim.files.reading.layout import Layout, Reading
from artsim.files.reading.loading import load
from artsim.files.reading.problems import naming, quoted
from artsim.files.reading.progress import Progress, silent
from artsim.files.reading.source import Patterns, Table
from artsim.files.reading.summary import listed
from artsim.sim.dataset import Dataset, holds_only_bits


def layout_of(dataset: Dataset) -> Layout:
    """The layout of data that came from no file, such as drawn patterns."""
    return Layout(dataset.features, (), dataset.class_names or (), dataset.grid, dataset.is_binary)


def read_like(path: Path, layout: Layout, scale: Scale, progress: Progress = silent) -> Reading:
    """Classes keep the training file's numbers; those that it did not have come after them."""
    known_words = frozenset(value for column in layout.columns for value in column.values)
    source = load(path, progress, known_words)
    with naming(source.title):
        content = source.content
        plan = _match_columns(content, layout) if isinstance(content, Table) else []
        if isinstance(content, Patterns) and content.grid and layout.grid not in (None, content.grid):
            shapes = ("x".join(map(str, grid or ())) for grid in (content.grid, layout.grid))
            raise InputError("Its grid is {}, but the training data's is {}.".format(*shapes))
        coded, grid, notes = code(source, plan, layout.grid, layout.grey)
        if (features := coded.values.shape[1]) != layout.features:
            raise InputError(
                f"It has {counted(features, 'feature')}, but the training data has {layout.features}."
            )
        coded = replace(coded, values=_as_in_training(coded.values, layout))
        dataset = build_dataset(source.title, coded, grid, scale, layout.class_names)
        if layout.class_names and (unknown := (dataset.class_names or ())[len(layout.class_names) :]):
            notes.append(f"the training data has no class {listed(unknown)}")
        return describe(source, plan, dataset, layout, notes, "scaled like the training data")


def _match_columns(table: Table, layout: Layout) -> Plan:
    if not layout.columns:
        all_features = len(table.columns) == layout.features
        return plan_table(table, Choices(columns=f"1-{layout.features}") if all_features else AUTOMATIC)
    if any(table.headers) and any(column.header for column in layout.columns if column.role in INPUTS):
        return _match_by_name(table, layout)
    # Without names, go by position: all the columns, all but the class, the used ones, or the inputs alone.
    present = [index for index, column in enumerate(table.columns) if not column.is_empty]
    for roles in (set(Role), set(Role) - {Role.CLASS}, {*INPUTS, Role.CLASS}, set(INPUTS)):
        wanted = [column for column in layout.columns if column.role in roles]
        for indices in (range(len(table.columns)), present):
            if len(wanted) == len(indices):
                return list(zip(indices, wanted, strict=True))
    raise InputError(
        f"It has {counted(len(table.columns), 'column')}, but the training file has {len(layout.columns)}."
    )


def _match_by_name(table: Table, layout: Layout) -> Plan:
    places = defaultdict(list)  # columns of the same name pair up in order
    for index, header in enumerate(table.headers):
        places[name_key(header)].append(index)
    plan = []
    for column in layout.columns:
        if found := places[name_key(column.header)]:
            plan.append((found.pop(0), column))
        elif column.role in INPUTS:
            raise InputError(
                f"It has no column {quoted(column.header)}, which is a feature in the training file."
            )
    return plan


def _as_in_training(values: Array, layout: Layout) -> Array:
    if layout.binary and is_bipolar(values):
        return values > 0
    if layout.bipolar and not holds_only_bits(values):
        raise InputError("The training file holds only -1 and +1, but this one has other values.")
    return values
