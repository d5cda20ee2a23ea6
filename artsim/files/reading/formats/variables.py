"""Which of a file's named arrays is the data, and which holds its classes.

A variable inside a struct is named by its path, such as `sets(2).training.input`.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.core.progress import Progress
from artsim.files.reading.choices import Role
from artsim.files.reading.columns.classes import is_one_hot
from artsim.files.reading.formats.arrays import array_column, array_table
from artsim.files.reading.limits import check_table_size
from artsim.files.reading.parts import Split, split_of
from artsim.files.reading.source import Column, Table

_SPLIT_WORDS = r"[\W_]*(?:train(?:ing)?|trn?|test(?:ing)?|tst|te|val(?:id(?:ation)?)?)?[\W_]*"
_DATA_NAME = re.compile(rf"{_SPLIT_WORDS}(x|data|features|fea|inputs?){_SPLIT_WORDS}", re.I)
_CLASS_NAME = re.compile(rf"{_SPLIT_WORDS}(y|t|gnd){_SPLIT_WORDS}|.*(label|class|target|output).*", re.I)
_SPLIT_ORDER = {Split.TRAINING: 0, None: 1, Split.TEST: 2, Split.VALIDATION: 3}


def data_variables(arrays: Mapping[str, Array]) -> tuple[str, ...]:
    """The arrays that may be the data, the likeliest first: a training set, a usual name, the largest."""
    numeric = [name for name, array in arrays.items() if array.dtype.kind in "biuf" and array.size > 1]
    if not numeric:
        raise InputError("It holds no array of numbers.")

    def rank(name: str) -> tuple[bool, int, bool, int]:
        is_usual = bool(_DATA_NAME.fullmatch(_field(name)))
        return _is_targets(name, arrays[name]), _SPLIT_ORDER[split_of(name)], not is_usual, -arrays[name].size

    matrices = [name for name in numeric if not _is_vector(arrays[name])]
    ranked = sorted(matrices or numeric, key=rank)
    return tuple([name for name in ranked if not _is_targets(name, arrays[name])] or ranked)


def variable_table(arrays: Mapping[str, Array], name: str, transpose: bool, progress: Progress) -> Table:
    data = arrays[name]
    beside = {other: arrays[other] for other in _companions(arrays, name)}
    if _is_vector(data):  # x and y saved apart
        together = {n: array for n, array in arrays.items() if n == name or n in beside}
        columns = [array_column(_field(n), a.ravel()) for n, a in together.items() if a.size == data.size]
        check_table_size(data.size, len(columns))
        return Table(columns)

    named = [array for other, array in beside.items() if _CLASS_NAME.fullmatch(_field(other))]
    lengths = {length for array in named for length in array.shape if _targets(array, length) is not None}
    is_turned = data.shape[-1] in lengths and data.shape[0] not in lengths
    table = array_table(data, transpose or is_turned, progress)
    groups = {
        other: _columns(_field(other), targets)
        for other, array in beside.items()
        if (targets := _targets(array, table.rows)) is not None
    }
    labels = [other for other, group in groups.items() if _has_few_values(group[0])]
    label = max(labels, key=lambda other: bool(_CLASS_NAME.fullmatch(_field(other))), default=None)
    columns = [replace(column, stated_role=Role.FEATURE) if label else column for column in table.columns]
    for other, group in groups.items():
        columns += [
            replace(each, stated_role=Role.CLASS if other == label else Role.IGNORED) for each in group
        ]
    return replace(table, columns=columns)


def _companions(arrays: Mapping[str, Array], name: str) -> list[str]:
    """The vectors and targets of the same data set: from the same struct, and of the same split."""
    fitting = [
        other
        for other, array in arrays.items()
        if other != name
        and (_is_vector(array) or _is_targets(other, array))
        and split_of(other) in (None, split_of(name) or Split.TRAINING)
    ]
    siblings = [other for other in fitting if other.rpartition(".")[0] == name.rpartition(".")[0]]
    return [other for other in siblings if split_of(other) == split_of(name)] or siblings or fitting


def _field(name: str) -> str:
    return name.rpartition(".")[2]


def _is_vector(array: Array) -> bool:
    return array.size > 1 and array.size in array.shape and array.dtype.kind in "biufSU"


def _is_targets(name: str, array: Array) -> bool:
    """A one-hot matrix that is named like classes."""
    is_named = _CLASS_NAME.fullmatch(_field(name))
    is_matrix = array.ndim == 2 and array.dtype.kind in "biuf" and min(array.shape) > 1
    return bool(is_named and is_matrix and (is_one_hot(array) or is_one_hot(array.T)))


def _targets(array: Array, rows: int) -> Array | None:
    """The array with one row for each sample, if it has so many."""
    if _is_vector(array):
        return array.reshape(-1, 1) if array.size == rows else None
    return next((each for each in (array, array.T) if len(each) == rows and is_one_hot(each)), None)


def _columns(name: str, targets: Array) -> list[Column]:
    if targets.shape[1] == 1:
        return [array_column(name, targets[:, 0])]
    check_table_size(*targets.shape)
    return [array_column(f"{name} {at}", values) for at, values in enumerate(np.transpose(targets), 1)]


def _has_few_values(column: Column) -> bool:
    return not column.is_numeric or (column.is_whole and 2 * len(column.levels) <= len(column.numbers) + 2)
