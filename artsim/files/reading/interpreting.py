"""The second stage: a loaded source and the user's choices to a dataset."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.core.scale import Scale
from artsim.files.cell_text import from_text
from artsim.files.reading.choices import AUTOMATIC, Choices, Role
from artsim.files.reading.columns.coding import Coded, Plan, code_table, number_classes, plan_column
from artsim.files.reading.columns.roles import decide_roles, possible_roles
from artsim.files.reading.formats.pictures import to_patterns
from artsim.files.reading.layout import ColumnPreview, Layout, Reading
from artsim.files.reading.problems import naming
from artsim.files.reading.source import Patterns, Pictures, Source, Table
from artsim.files.reading.summary import summarise
from artsim.narration.scale_text import scale_text
from artsim.sim.dataset import Dataset, holds_only_bits
from artsim.sim.numbering import Numbering


def interpret(source: Source, choices: Choices = AUTOMATIC) -> Reading:
    with naming(source.title):
        content = source.content
        if isinstance(content, Table):
            plan = plan_table(content, choices)
        elif choices.columns is not None or (choices.label or "none").lower() != "none":
            raise InputError("It holds patterns, which have no columns to choose among.")
        else:
            plan = []
        coded, grid, notes = code(source, plan, choices.grid, choices.grey)
        if not plan and choices.label:
            coded = replace(coded, classes=None)
        bipolar = not choices.bounds and is_bipolar(coded.values)
        if bipolar:
            coded = replace(coded, values=coded.values > 0)
            notes.append("-1 read as 0")
        scale = _fit_scale(coded.values, grid, choices)
        dataset = build_dataset(source.title, coded, grid, scale)
        layout = Layout(
            dataset.features,
            tuple(column for _, column in plan),
            dataset.class_names or (),
            grid,
            dataset.is_binary,
            bipolar,
            choices.grey,
        )
        return describe(source, plan, dataset, layout, notes, scale_text(scale))


def plan_table(table: Table, choices: Choices) -> Plan:
    roles = decide_roles(table, choices)
    for index, column in enumerate(table.columns):
        is_bad = column.fault and roles[index] is Role.FEATURE
        if is_bad and choices.skips_bad_columns and index not in choices.roles:
            roles[index] = Role.IGNORED
    return list(enumerate(map(plan_column, table.columns, roles)))


def code(
    source: Source, plan: Plan, grid: tuple[int, int] | None, grey: bool
) -> tuple[Coded, tuple[int, int] | None, list[str]]:
    """The source's rows, their grid, and notes for the summary."""
    if grid and min(grid) < 1:
        raise InputError("A grid's height and width must be at least 1.")
    content = source.content
    if isinstance(content, Table):
        coded = code_table(content, plan)
        has_all_pixels = content.grid and math.prod(content.grid) == coded.values.shape[1]
        return coded, grid or (content.grid if has_all_pixels else None), list(content.notes)
    patterns: Patterns = to_patterns(content, grid, grey) if isinstance(content, Pictures) else content
    coded = Coded(
        patterns.values, Numbering.counting(len(patterns.values)), None, patterns.names, patterns.classes
    )
    return coded, grid or patterns.grid, list(patterns.notes)


def is_bipolar(values: Array) -> bool:
    return bool(values.min() == -1 and ((values == 1) | (values == -1)).all())


def build_dataset(
    title: str, coded: Coded, grid: tuple[int, int] | None, scale: Scale, known_classes: Sequence[str] = ()
) -> Dataset:
    words = coded.classes and coded.classes._replace(distinct=from_text(coded.classes.distinct))
    names, classes = number_classes(words, known_classes) if words else ([], None)
    has_classes = classes is not None and (classes >= 0).any()
    return Dataset.of(
        coded.values,
        title,
        scale=scale,
        grid=grid,
        feature_names=coded.feature_names and from_text(coded.feature_names),
        row_names=coded.row_names and from_text(coded.row_names),
        class_names=names if has_classes else None,
        classes=classes if has_classes else None,
        numbering=coded.numbering,
    )


def describe(
    source: Source, plan: Plan, dataset: Dataset, layout: Layout, notes: list[str], scaling: str
) -> Reading:
    content = source.content
    previews: tuple[ColumnPreview, ...] = ()
    if isinstance(content, Table):
        roles = {index: column.role for index, column in plan}
        previews = tuple(
            ColumnPreview(
                content.name(index),
                roles.get(index, Role.IGNORED),
                possible_roles(column),
                column.first_cells,
            )
            for index, column in enumerate(content.columns)
        )
    decisions = summarise(dataset, previews, notes)
    return Reading(dataset, previews, isinstance(content, Pictures), decisions, scaling, layout)


def _fit_scale(values: Array, grid: tuple[int, int] | None, choices: Choices) -> Scale:
    scaling = choices.scaling
    if choices.bounds and scaling == "auto":
        return Scale.between(*choices.bounds, values.shape[1])
    if scaling == "none" and (values.min() < 0 or values.max() > 1):
        found = f"these run from {values.min():g} to {values.max():g}"
        raise InputError(f"Without scaling, values must lie between 0 and 1, but {found}.")
    with np.errstate(over="ignore"):
        # Scaling 0s and 1s would only turn a pixel that never changes into 0.5.
        if scaling in ("auto", "none") or holds_only_bits(values):
            return Scale.fit(values, grid)
        return Scale.shared(values) if scaling == "shared" else Scale.per_column(values)
