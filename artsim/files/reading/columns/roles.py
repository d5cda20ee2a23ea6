"""Each column's role: the user's choices first, then what the file suggests."""

from artsim.core.errors import InputError
from artsim.files.reading.choices import INPUTS, Choices, Role, find_column, find_columns
from artsim.files.reading.columns.guessing import find_class, holds_names, is_id
from artsim.files.reading.problems import quoted
from artsim.files.reading.source import Column, Table


def possible_roles(column: Column) -> tuple[Role, ...]:
    if column.is_empty:
        return (Role.IGNORED,)
    return tuple(role for role in Role if column.is_numeric or role is not Role.FEATURE)


def decide_roles(table: Table, choices: Choices) -> list[Role]:
    """An override changes its own column alone, except that there is one class and one name column."""
    roles = _from_options(table, choices)
    for index, role in choices.roles.items():
        if not 0 <= index < len(roles):
            raise InputError(f"There is no column {index + 1}.")
        if role in (Role.CLASS, Role.NAME):
            roles = [Role.IGNORED if other is role else other for other in roles]
        roles[index] = role
    if not any(role in INPUTS for role in roles):
        raise InputError("No column is a feature: it needs a column of numbers, or of text that repeats.")
    return roles


def _from_options(table: Table, choices: Choices) -> list[Role]:
    columns = table.columns
    given = _given_roles(table, choices)
    free = [index for index, column in enumerate(columns) if index not in given and not column.is_empty]
    ids = {index for index in free if is_id(table, index)}
    free = [index for index in free if index not in ids and columns[index].stated_role is not Role.IGNORED]

    if choices.columns is None:
        numeric = [index for index in free if columns[index].is_numeric]
    else:
        numeric = [index for index, role in given.items() if role is Role.FEATURE]
    can_spare_one = len(free) > 1 or choices.columns is not None
    if choices.label is None and can_spare_one and (label := find_class(table, free, numeric)) is not None:
        given[label] = Role.CLASS
    # Without its role as the class, a column that the format calls the answer is still no input.
    free = [index for index in free if index not in given and columns[index].stated_role is not Role.CLASS]

    names = [index for index in sorted({*free, *ids}) if holds_names(columns[index])]
    if names or ids:
        given[names[0] if names else min(ids)] = Role.NAME
    if choices.columns is None:
        features = {index: Role.FEATURE for index in free if columns[index].is_numeric}
        given |= features or {index: Role.ONE_HOT for index in free if index not in names}
    return [given.get(index, Role.IGNORED) for index in range(len(columns))]


def _given_roles(table: Table, choices: Choices) -> dict[int, Role]:
    given = {}
    if choices.columns is not None:
        for index in find_columns(choices.columns, table.headers):
            given[index] = Role.FEATURE if table.columns[index].is_numeric else Role.ONE_HOT
    if choices.label is not None and choices.label.strip().lower() != "none":
        label = find_column(choices.label, table.headers)
        if label in given:
            raise InputError(f"{quoted(table.name(label))} cannot be both the class and a feature.")
        if table.columns[label].is_empty:
            raise InputError(f"{quoted(table.name(label))} is empty, so it cannot be the class.")
        given[label] = Role.CLASS
    return given
