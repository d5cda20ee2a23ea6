"""Each column's role: the user's choices first, then what the file suggests."""

from artsim.core.errors import InputError
from artsim.files.reading.choices import Choices, Role, find_columns
from artsim.files.reading.columns.guessing import find_class, holds_names, is_id
from artsim.files.reading.problems import quoted
from artsim.files.reading.source import Column, Table


def possible_roles(column: Column) -> tuple[Role, ...]:
    if column.is_empty:
        return (Role.IGNORED,)
    return tuple(role for role in Role if column.is_numeric or role is not Role.FEATURE)


def decide_roles(table: Table, choices: Choices) -> list[Role]:
    """An override changes its own column alone, except that it takes over the class or the names."""
    roles = _from_options(table, choices)
    taken = {Role.CLASS, Role.NAME} & set(choices.roles.values())
    roles = [Role.IGNORED if role in taken else role for role in roles]
    for index, role in choices.roles.items():
        if not 0 <= index < len(roles):
            raise InputError(f"There is no column {index + 1}.")
        roles[index] = role
    for index, column in enumerate(table.columns):
        is_bad = column.fault and not column.fault.option and roles[index] is Role.FEATURE
        if is_bad and choices.skips_bad_columns:
            roles[index] = Role.IGNORED
    return roles


def _from_options(table: Table, choices: Choices) -> list[Role]:
    columns = table.columns
    given = _given_roles(table, choices)
    free = [index for index, column in enumerate(columns) if index not in given and not column.is_empty]
    ids = {index for index in free if is_id(table, index)}
    ids |= {index for index in free if columns[index].stated_role is Role.NAME}
    free = [index for index in free if index not in ids and columns[index].stated_role is not Role.IGNORED]

    if choices.columns is None:
        numeric = [index for index in free if columns[index].is_numeric]
    else:
        numeric = [index for index, role in given.items() if role is Role.FEATURE]
    can_spare_one = len(free) > 1 or choices.columns is not None
    if choices.label is None and can_spare_one:
        given |= dict.fromkeys(find_class(table, free, numeric), Role.CLASS)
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
        for label in find_columns(choices.label, table.headers):
            if label in given:
                raise InputError(f"{quoted(table.name(label))} cannot be both the class and a feature.")
            if table.columns[label].is_empty:
                raise InputError(f"{quoted(table.name(label))} is empty, so it cannot be the class.")
            given[label] = Role.CLASS
    return given
