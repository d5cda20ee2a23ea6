"""Whether a table's last columns are one-hot targets. A wrong guess drops features, so it needs evidence."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from artsim.files.reading.choices import Role
from artsim.files.reading.source import Column

_TARGET_HEADER = re.compile(r"(class|label|target|out(put)?|species|category)([\W_].*|\d+)|[ydt]_?\d+", re.I)
_MANY_ROWS = 50


def as_outputs(columns: Sequence[Column]) -> list[Column]:
    """Columns that the file calls outputs give the class if they are on or off, or one of whole numbers."""
    levels = {level for column in columns for level in column.levels[:3].tolist()}
    is_class = len(levels) <= 2 or (len(columns) == 1 and columns[0].is_whole)
    return [replace(column, stated_role=Role.CLASS if is_class else Role.IGNORED) for column in columns]


def last_one_hot(columns: Sequence[Column], indices: Sequence[int]) -> list[int]:
    """The last of these columns, if they lie side by side and exactly one is on in each row."""
    on_counts = 0
    for count, index in enumerate(reversed(indices), 1):
        column = columns[index]
        if index != indices[-1] - count + 1 or not _is_switch(column):
            break
        on_counts = on_counts + (column.numbers == 1)
        if np.max(on_counts) > 1:
            break
        if np.min(on_counts) == 1:
            return list(indices[-count:]) if count > 1 else []
    return []


def are_targets(columns: Sequence[Column], block: Sequence[int], features: Sequence[int]) -> bool:
    """As against a feature that was one-hot coded, or pixels that happen to take turns."""
    targets = [columns[index] for index in block]
    rows = len(columns[0].numbers)
    if any(column.header for column in targets):
        return bool(features) and all(_TARGET_HEADER.fullmatch(column.header) for column in targets)
    if len(features) < 2 or min(np.count_nonzero(column.numbers == 1) for column in targets) < 2:
        return False
    off = targets[0].numbers.min()
    if not any(_is_switch(columns[index]) and columns[index].numbers.min() == off for index in features):
        return True
    return len(block) > 2 and rows >= max(_MANY_ROWS, 5 * len(block)) and not last_one_hot(columns, features)


def _is_switch(column: Column) -> bool:
    numbers = column.numbers
    return bool(
        numbers.max() == 1 and numbers.min() in (0, -1) and np.isin(numbers, (numbers.min(), 1)).all()
    )
