"""Reading a test file with the roles, coding and scale of the training file."""

from collections import defaultdict
from dataclasses import replace

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.core.numbers import counted
from artsim.core.progress import Progress, silent
from artsim.core.scale import Scale
from artsim.files.reading.choices import AUTOMATIC, INPUTS, Choices, Role, name_key
from artsim.files.reading.columns.coding import Plan, plan_columns
from artsim.files.reading.interpreting import (
    build_dataset,
    code,
    count_numbers,
    describe,
    is_bipolar,
    plan_table,
    with_grid,
)
from artsim.files.reading.layout import Dialect, Layout, Reading
from artsim.files.reading.loading import load
from artsim.files.reading.outline import Outline
from artsim.files.reading.parts import Split, split_of
from artsim.files.reading.problems import Option, ReadError, listed, naming, quoted
from artsim.files.reading.source import File, Patterns, Source, Table
from artsim.sim.dataset import Dataset, holds_only_bits


def layout_of(dataset: Dataset) -> Layout:
    """The layout of data that came from no file, such as drawn patterns."""
    return Layout(dataset.features, (), dataset.class_names or (), dataset.grid, dataset.is_binary)


def layout_for(dataset: Dataset, layout: Layout | None) -> Layout:
    """A file's layout after edits of its data, which may change the classes, the grid and the levels."""
    return replace(
        layout or layout_of(dataset),
        class_names=dataset.class_names or (),
        grid=dataset.grid,
        binary=dataset.is_binary,
    )


def read_like(
    path: File,
    layout: Layout,
    scale: Scale,
    progress: Progress = silent,
    choices: Choices | None = None,
    outline: Outline | None = None,
) -> Reading:
    """Without `choices`, it is tried as the training file was written, and then as an ordinary file."""
    outline = outline or Outline()
    if choices:
        return matched(
            load(path, progress, replace(choices, grid=layout.grid), layout, outline), layout, scale
        )
    plain = Choices(grid=layout.grid)
    errors = []
    source = None
    try:
        source = load(path, progress, plain, layout, outline)
    except ReadError as error:
        errors.append(error)
    for each in _likely_choices(plain, layout.dialect, outline):
        try:
            if each != plain:
                return matched(load(path, progress, each, layout), layout, scale)
            if source:
                return matched(source, layout, scale)
        except ReadError as error:
            errors.append(error)
    raise errors[0]


def _likely_choices(plain: Choices, dialect: Dialect, outline: Outline) -> list[Choices]:
    """The training file's options that suit this file, whose outline is known, and then fewer of them."""
    tests = [part for part in outline.parts if split_of(part) is Split.TEST]
    part = next(iter(tests), dialect.part if dialect.part in outline.parts else outline.part)
    counts = dialect.skipped_numbers
    alike = sum(count_numbers(outline.lines.get(at, "")) == count for at, count in enumerate(counts, 1))
    was_decoded = Option.SKIP in outline.options
    encoding = None if was_decoded else dialect.encoding or None
    same_part = replace(plain, part=part if part != outline.part else None, encoding=encoding)
    skipping = replace(same_part, skip=max(0, dialect.skip) if 2 * alike > len(counts) else None)
    whole = replace(skipping, ink=dialect.ink or None, transpose=dialect.transposed)
    chain = [whole, skipping, same_part, plain]
    return [each for at, each in enumerate(chain) if each not in chain[:at]]


def matched(source: Source, layout: Layout, scale: Scale) -> Reading:
    """Classes keep the training file's numbers; those that it did not have come after them."""
    with naming(source.title):
        source = with_grid(source, layout.grid)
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
        dataset, class_notes = build_dataset(source.title, coded, grid, scale, layout.class_names)
        notes += class_notes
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
    targets = [column for column in layout.columns if column.role is Role.CLASS]
    if sum(column.role is Role.CLASS for _, column in plan) == len(targets):
        return plan
    # A part of a class tells nothing, but the format may state the class under other names.
    plan = [(index, column) for index, column in plan if column.role is not Role.CLASS]
    stated = [Role.CLASS if column.stated_role is Role.CLASS else Role.IGNORED for column in table.columns]
    return [*plan, *(each for each in plan_columns(table, stated) if each[1].role is Role.CLASS)]


def _as_in_training(values: Array, layout: Layout) -> Array:
    if layout.binary and layout.grey:
        return values >= 0.5
    if layout.binary and is_bipolar(values):
        return values > 0
    if layout.bipolar and not holds_only_bits(values):
        raise InputError("The training file holds only -1 and +1, but this one has other values.")
    return values
