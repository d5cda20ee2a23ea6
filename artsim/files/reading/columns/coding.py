"""A table's columns, once each has its role, to rows of numbers with their names and classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.errors import InputError
from artsim.core.limits import check_size
from artsim.files.reading.choices import INPUTS, Role
from artsim.files.reading.columns.classes import (
    column_classes,
    joint_classes,
    one_hot_names,
    one_spelling,
    respelling_note,
)
from artsim.files.reading.layout import ColumnLayout
from artsim.files.reading.problems import Option, listed, quoted
from artsim.files.reading.source import Table, Words
from artsim.sim.numbering import Numbering

Plan = Sequence[tuple[int, ColumnLayout]]  # columns of the table, in the order of the features


@dataclass(frozen=True, eq=False)
class Coded:
    values: Array
    numbering: Numbering
    feature_names: Sequence[str] | None = None
    row_names: Sequence[str] | None = None
    classes: Words | None = None  # "" for a row without one
    notes: tuple[str, ...] = ()


def plan_columns(table: Table, roles: Sequence[Role]) -> Plan:
    values: dict[int, tuple[str, ...]] = {}
    targets = [index for index, role in enumerate(roles) if role is Role.CLASS]
    if len(targets) > 1:
        names = one_hot_names([table.columns[index] for index in targets])
        values = {index: (name,) for index, name in zip(targets, names, strict=False)}
    for index, role in enumerate(roles):
        if role is Role.ONE_HOT:
            values[index] = tuple(sorted(set(one_spelling(table.columns[index].words)[0]) - {""}))
    return [
        (index, ColumnLayout(table.columns[index].header, role, values.get(index, ())))
        for index, role in enumerate(roles)
    ]


def code_table(table: Table, plan: Plan) -> Coded:
    inputs = [(index, layout) for index, layout in plan if layout.role in INPUTS]
    widths = [1 if layout.role is Role.FEATURE else len(layout.values) for _, layout in inputs]
    check_size(table.rows, sum(widths))
    kept = _complete_rows(table, inputs)
    has_numbers = any(layout.role is Role.FEATURE for _, layout in inputs)
    by_feature = np.zeros((sum(widths), len(kept)), np.float64 if has_numbers else np.uint8)
    names: list[str] = []
    notes = []
    for index, layout in inputs:
        column = table.columns[index]
        if layout.role is Role.FEATURE:
            by_feature[len(names)] = column.numbers[kept]
            names.append(table.name(index))
        else:
            place = {value: at for at, value in enumerate(layout.values, len(names))}
            spellings, changed = one_spelling(column.words, layout.values)
            if changed:
                notes.append(respelling_note(column.words, spellings, changed))
            if unknown := [word for word in spellings if word and word not in place]:
                notes.append(f"the training data has no {listed(unknown)} in {quoted(table.name(index))}")
            hot = np.array([place.get(word, -1) for word in spellings])[column.words.codes[kept]]
            by_feature[hot[hot >= 0], np.flatnonzero(hot >= 0)] = 1
            names += [f"{table.name(index)}={value}" for value in layout.values]

    by_role = {layout.role: table.columns[index] for index, layout in plan}
    return Coded(
        by_feature.T,
        Numbering.of_kept(kept, table.rows),
        names if any(table.headers) or len(names) != len(inputs) or len(inputs) != len(plan) else None,
        by_role[Role.NAME].words.cells(kept) if Role.NAME in by_role else None,
        _classes(table, plan, kept),
        tuple(notes),
    )


def _complete_rows(table: Table, inputs: Plan) -> Ints:
    missing = np.zeros(table.rows, bool)
    emptiest = (0, "")
    for index, layout in inputs:
        column = table.columns[index]
        name = quoted(table.name(index))
        if layout.role is Role.ONE_HOT:
            gaps = np.array([not word for word in column.words.distinct])[column.words.codes]
        elif column.fault:
            row, cause, option = column.fault
            if not option and _has_row_of_words(table, inputs, row):
                option = Option.TRANSPOSE
            advice = "" if option else " Correct it, or leave the column out."
            raise table.error(row, f"in {name}, {cause}.{advice}", option, is_bad_cell=not option)
        elif (infinite := np.isinf(column.numbers)).any():
            raise table.error(int(np.argmax(infinite)), f"the value in {name} is infinite or too large.")
        else:
            gaps = np.isnan(column.numbers)
        missing |= gaps
        emptiest = max(emptiest, (int(gaps.sum()), name))
    if missing.all():
        raise InputError(f"Every row lacks a value, most often in {emptiest[1]}. Leave that column out.")
    return np.flatnonzero(~missing)


def _has_row_of_words(table: Table, inputs: Plan, row: int) -> bool:
    """Whether a wide table fails in one row throughout, as it does if that row holds its columns' classes."""
    faults = (table.columns[index].fault for index, _ in inputs)
    return len(inputs) > table.rows and all(fault and fault.row == row for fault in faults)


def _classes(table: Table, plan: Plan, kept: Ints) -> Words | None:
    targets = [(table.columns[index], layout) for index, layout in plan if layout.role is Role.CLASS]
    if not targets:
        return None
    columns = [column for column, _ in targets]
    names = [name for _, layout in targets for name in layout.values]
    distinct, codes = joint_classes(columns, names) if len(columns) > 1 else column_classes(columns[0])
    return Words(distinct, codes[kept])
