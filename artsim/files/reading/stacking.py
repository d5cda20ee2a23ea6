"""Bitmaps written as plain rows of numbers, which only the grid parts from each other."""

import numpy as np

from artsim.core.arrays import Array
from artsim.files.reading.source import Content, Patterns, Table


def stacked(content: Content, grid: tuple[int, int] | None) -> Content:
    """Where each row is as long as the grid is wide, so many rows as it is high make one pattern."""
    if not grid or grid[0] == 1:
        return content
    height, width = grid
    rows = _plain_rows(content, width)
    if rows is None or len(rows) % height:
        return content
    notes = (*content.notes, f"{height} lines to a pattern")
    return Patterns(rows.reshape(-1, height * width), grid, notes=notes)


def _plain_rows(content: Content, width: int) -> Array | None:
    if isinstance(content, Patterns) and not content.grid and content.values.shape[1] == width:
        return content.values
    if isinstance(content, Table):
        columns = [column for column in content.columns if not column.is_empty]
        if len(columns) == width and all(
            not each.fault and np.isfinite(each.numbers).all() for each in columns
        ):
            return np.column_stack([column.numbers for column in columns])
    return None
