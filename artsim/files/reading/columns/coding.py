"""A table's columns, once each has its role, to rows of numbers with their names and classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.errors import InputError
from artsim.core.limits import check_size
from artsim.files.reading.choices import INPUTS, Role
from artsim.files.reading.layout import ColumnLayout
from artsim.files.reading.numerals import MISSING, has_thousands, spelled, value_of
from artsim.files.reading.problems import BAD_CELL_ADVICE, quoted
from artsim.files.reading.source import Column, Table, Words
from artsim.sim.numbering import Numbering

# In text, "NA" and "None" may be real classes.
_NO_CLASS_MARKS = frozenset(("", "?"))

Plan = Sequence[tuple[int, ColumnLayout]]  # columns of the table, in the order of the features


@dataclass(frozen=True, eq=False)
class Coded:
    values: Array
    numbering: Numbering
    feature_names: Sequence[str] | None = None
    row_names: Sequence[str] | None = None
    classes: Words | None = None  # "" for a row without one


def plan_column(column: Column, role: Role) -> ColumnLayout:
    values = tuple(sorted(filter(None, column.words.distinct))) if role is Role.ONE_HOT else ()
    return ColumnLayout(column.header, role, values)


def code_table(table: Table, plan: Plan) -> Coded:
    inputs = [(index, layout) for index, layout in plan if layout.role in INPUTS]
    widths = [1 if layout.role is Role.FEATURE else len(layout.values) for _, layout in inputs]
    check_size(table.rows, sum(widths))
    kept = _complete_rows(table, inputs)
    has_numbers = any(layout.role is Role.FEATURE for _, layout in inputs)
    by_feature = np.zeros((sum(widths), len(kept)), np.float64 if has_numbers else np.uint8)
    names: list[str] = []
    for index, layout in inputs:
        column = table.columns[index]
        if layout.role is Role.FEATURE:
            by_feature[len(names)] = column.numbers[kept]
            names.append(table.name(index))
        else:
            place = {value: at for at, value in enumerate(layout.values, len(names))}
            hot = np.array([place.get(word, -1) for word in column.words.distinct])[column.words.codes[kept]]
            by_feature[hot[hot >= 0], np.flatnonzero(hot >= 0)] = 1
            names += [f"{table.name(index)}={value}" for value in layout.values]

    by_role = {layout.role: table.columns[index] for index, layout in plan}
    return Coded(
        by_feature.T,
        Numbering.of_kept(kept, table.rows),
        names if any(table.headers) or len(names) != len(inputs) or len(inputs) != len(plan) else None,
        by_role[Role.NAME].words.cells(kept) if Role.NAME in by_role else None,
        _classes(by_role[Role.CLASS], kept) if Role.CLASS in by_role else None,
    )


def number_classes(classes: Words, known: Sequence[str]) -> tuple[list[str], Ints]:
    """The class names, with `known` ones first, and each row's index into them, or -1."""
    present = [classes.distinct[code] for code in np.unique(classes.codes).tolist()]
    if not any(np.isnan(value_of(name)) for name in present if name):
        present.sort(key=lambda name: value_of(name or "0"))
    # A workbook writes 1 for the 1.0 of a text file.
    respelled = {f"{name}.0": name for name in known} | {name.removesuffix(".0"): name for name in known}
    same = respelled | {name: name for name in known}
    names = list(dict.fromkeys([*known, *(same.get(name, name) for name in present if name)]))
    place = {name: at for at, name in enumerate(names)}
    return names, np.array([place.get(same.get(word, word), -1) for word in classes.distinct])[classes.codes]


def _complete_rows(table: Table, inputs: Plan) -> Ints:
    missing = np.zeros(table.rows, bool)
    emptiest = (0, "")
    for index, layout in inputs:
        column, name = table.columns[index], quoted(table.name(index))
        if layout.role is Role.ONE_HOT:
            gaps = np.array([not word for word in column.words.distinct])[column.words.codes]
        elif column.fault:
            raise table.error(column.fault.row, f"in {name}, {column.fault.cause}. {BAD_CELL_ADVICE}")
        elif (infinite := np.isinf(column.numbers)).any():
            raise table.error(int(np.argmax(infinite)), f"the value in {name} is infinite or too large.")
        else:
            gaps = np.isnan(column.numbers)
        missing |= gaps
        emptiest = max(emptiest, (int(gaps.sum()), name))
    if missing.all():
        raise InputError(f"Every row lacks a value, most often in {emptiest[1]}. Leave that column out.")
    return np.flatnonzero(~missing)


def _classes(column: Column, kept: Ints) -> Words:
    distinct, codes = column.words
    unknown = MISSING if column.is_numeric else _NO_CLASS_MARKS
    names = ["" if word in unknown else word for word in distinct]
    if column.is_numeric and not column.fault:
        # Away from its column, a target of 1,250 or 1.250 would no longer tell whether it is above 1000.
        values = np.empty(len(names))
        values[codes] = column.numbers
        for code in np.flatnonzero(np.abs(values) >= 1000).tolist():
            if has_thousands(names[code]):
                names[code] = spelled(float(values[code]))
    return Words(names, codes[kept])
