"""The second stage: a loaded source and the user's choices to a dataset."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.core.scale import Scale
from artsim.files.cell_text import from_text
from artsim.files.reading.choices import AUTOMATIC, INPUTS, Choices, Role
from artsim.files.reading.columns.classes import number_classes
from artsim.files.reading.columns.coding import Coded, Plan, code_table, plan_columns
from artsim.files.reading.columns.roles import decide_roles, possible_roles
from artsim.files.reading.columns.targets import last_one_hot
from artsim.files.reading.formats.pictures import to_patterns
from artsim.files.reading.layout import ColumnPreview, Dialect, Layout, Reading
from artsim.files.reading.numerals import has_thousands, spelled
from artsim.files.reading.problems import naming
from artsim.files.reading.source import Column, Content, Patterns, Pictures, Source, Table
from artsim.files.reading.stacking import stacked
from artsim.files.reading.summary import summarise
from artsim.narration.scale_text import scale_text
from artsim.sim.dataset import Dataset, holds_only_bits
from artsim.sim.numbering import Numbering

_FEW_ROWS = 8  # so few patterns often have pixels that take turns


class AsRead(NamedTuple):
    """The origin of a dataset's numbering, which stays with its rows through every edit."""

    source: Source
    plan: Plan
    dataset: Dataset


def interpret(source: Source, choices: Choices = AUTOMATIC) -> Reading:
    with naming(source.title):
        source = with_grid(source, choices.grid) if _leaves_columns(choices) else source
        content = source.content
        if isinstance(content, Table):
            plan = plan_table(content, choices)
        elif choices.columns is not None or (choices.label or "none").lower() != "none":
            raise InputError("It holds patterns, which have no columns to choose among.")
        else:
            plan = []
        grey = isinstance(content, Pictures) and (
            content.are_photographs if choices.grey is None else choices.grey
        )
        coded, grid, notes = code(source, plan, choices.grid, grey)
        if not plan and choices.label:
            coded = replace(coded, classes=None)
        bipolar = not choices.bounds and is_bipolar(coded.values)
        if bipolar:
            coded = replace(coded, values=coded.values > 0)
            notes.append("-1 read as 0")
        scale = _fit_scale(coded.values, grid, choices)
        dataset, class_notes = build_dataset(source.title, coded, grid, scale)
        notes += [*class_notes, *_possible_targets(content, plan, dataset)]
        layout = Layout(
            dataset.features,
            tuple(column for _, column in plan),
            dataset.class_names or (),
            grid,
            dataset.is_binary,
            bipolar,
            grey,
            _dialect(source, choices),
        )
        return describe(source, plan, dataset, layout, notes, scale_text(scale))


def with_grid(source: Source, grid: tuple[int, int] | None) -> Source:
    if grid and min(grid) < 1:
        raise InputError("A grid's height and width must be at least 1.")
    return replace(source, content=stacked(source.content, grid))


def plan_table(table: Table, choices: Choices) -> Plan:
    roles = decide_roles(table, choices)
    if not any(role in INPUTS for role in roles):
        raise InputError("No column is a feature: it needs a column of numbers, or of text that repeats.")
    return plan_columns(table, roles)


def refused_columns(source: Source, choices: Choices) -> tuple[ColumnPreview, ...]:
    """The columns of a table that cannot be used as chosen, so that the user can choose otherwise."""
    if isinstance(table := source.content, Table):
        with suppress(InputError):
            return _previews(table, dict(enumerate(decide_roles(table, choices))))
    return ()


def code(
    source: Source, plan: Plan, grid: tuple[int, int] | None, grey: bool
) -> tuple[Coded, tuple[int, int] | None, list[str]]:
    """The source's rows, their grid, and notes for the summary."""
    content = source.content
    if isinstance(content, Table):
        coded = code_table(content, plan)
        has_all_pixels = content.grid and math.prod(content.grid) == coded.values.shape[1]
        return coded, grid or (content.grid if has_all_pixels else None), [*content.notes, *coded.notes]
    patterns: Patterns = to_patterns(content, grid, grey) if isinstance(content, Pictures) else content
    coded = Coded(
        patterns.values, Numbering.counting(len(patterns.values)), None, patterns.names, patterns.classes
    )
    return coded, grid or patterns.grid, list(patterns.notes)


def is_bipolar(values: Array) -> bool:
    return bool(values.min() == -1 and ((values == 1) | (values == -1)).all())


def build_dataset(
    title: str, coded: Coded, grid: tuple[int, int] | None, scale: Scale, known_classes: Sequence[str] = ()
) -> tuple[Dataset, list[str]]:
    """With notes on its classes."""
    words = coded.classes and coded.classes._replace(distinct=from_text(coded.classes.distinct))
    names, classes, notes = number_classes(words, known_classes) if words else ([], None, [])
    has_classes = classes is not None and (classes >= 0).any()
    dataset = Dataset.of(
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
    return dataset, notes


def describe(
    source: Source, plan: Plan, dataset: Dataset, layout: Layout, notes: list[str], scaling: str
) -> Reading:
    content = source.content
    roles = {index: column.role for index, column in plan}
    previews = _previews(content, roles) if isinstance(content, Table) else ()
    decisions = summarise(dataset, previews, notes)
    headers = [column.header for _, column in plan if column.role is Role.CLASS]
    dataset = replace(dataset, class_title=from_text(headers)[0] if len(headers) == 1 else "")
    numbering = dataset.numbering and replace(dataset.numbering, origin=AsRead(source, plan, dataset))
    return Reading(replace(dataset, numbering=numbering), previews, decisions, scaling, layout)


def count_numbers(line: str) -> int:
    return len(re.findall(r"\d[\d.]*", line))


def _leaves_columns(choices: Choices) -> bool:
    return choices.columns is None and (choices.label or "none").lower() == "none" and not choices.roles


def _previews(table: Table, roles: Mapping[int, Role]) -> tuple[ColumnPreview, ...]:
    return tuple(
        ColumnPreview(
            table.name(index), roles.get(index, Role.IGNORED), possible_roles(column), _shown(column)
        )
        for index, column in enumerate(table.columns)
    )


def _shown(column: Column) -> tuple[str, ...]:
    """Its first cells, with 1.250 as 1250 if that is how it was read."""
    if column.fault or not column.is_numeric:
        return column.first_cells
    numbers = column.numbers[: len(column.first_cells)].tolist()
    return tuple(
        spelled(number) if abs(number) >= 1000 and has_thousands(cell) else cell
        for cell, number in zip(column.first_cells, numbers, strict=False)
    )


def _possible_targets(content: Content, plan: Plan, dataset: Dataset) -> list[str]:
    """Where the evidence was too weak to take them as the class."""
    features = [index for index, column in plan if column.role is Role.FEATURE]
    if not isinstance(content, Table) or dataset.class_names or dataset.grid or dataset.rows < _FEW_ROWS:
        return []
    block = last_one_hot(content.columns, features)
    is_likely = block and len(block) < len(features) and 2 * len(block) <= dataset.rows
    return [f"columns {block[0] + 1}-{block[-1] + 1} are one-hot, and may be the class"] if is_likely else []


def _dialect(source: Source, choices: Choices) -> Dialect:
    content = source.content
    outline = source.outline
    skip = choices.skip or 0
    return Dialect(
        encoding=outline.encoding,
        decimal=content.decimal if isinstance(content, Table) else None,
        ink=choices.ink or "",
        paper=content.paper if isinstance(content, Patterns) else "",
        part=outline.part,
        transposed=content.is_transposed if isinstance(content, Table) else choices.transpose,
        skip=skip,
        skipped_numbers=tuple(count_numbers(outline.lines.get(at + 1, "")) for at in range(min(skip, 20))),
    )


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
