"""What each cell of the table says, and how it is painted."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF

from artsim.core.arrays import Array
from artsim.core.numbers import exact
from artsim.files.typed_rows import TypedRow
from artsim.gui.painting.lettering import CENTRE
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.panels.typed.columns import FIRST_VALUE, NAME, Columns
from artsim.gui.widgets.table_model import Cell
from artsim.sim.dataset import Dataset
from artsim.sim.run import UNSEEN
from artsim.sim.text import one_line


class _Cells(Sequence[Cell]):
    """Made when they are asked for: of a row of thousands, few are in view."""

    def __init__(
        self, columns: Columns, name: Cell, value: Callable[[int], Cell], last: Sequence[Cell]
    ) -> None:
        self._values = columns.values
        self._name = name
        self._value = value
        self._last = last if columns.class_width else last[1:]

    def __len__(self) -> int:
        return self._values.stop + len(self._last)

    def __getitem__(self, k: Any) -> Any:
        if k == NAME:
            return self._name
        return self._value(k - FIRST_VALUE) if k in self._values else self._last[k - self._values.stop]


def row_cells(
    columns: Columns, data: Dataset, row: int, label: int, show_search: Callable[[], object]
) -> Sequence[Cell]:
    name = one_line(data.row_name(row))
    first = Cell(name or f"{data.row_number(row):,}", bold=bool(name), muted=not name, explanation=name)
    last = Cell(one_line(data.class_name(row))), _category_cell(label, show_search)
    return _Cells(columns, first, partial(_value_cell, columns, data.values[row]), last)


def unfinished_cells(columns: Columns, row: TypedRow) -> Sequence[Cell]:
    def value(i: int) -> Cell:
        text = row.cells[i] if i < len(row.cells) else ""
        return Cell(text, paint=partial(_paint_value, columns, i, text, text == "1" and row.is_bits))

    name = Cell(row.name or "new…", bold=bool(row.name), muted=not row.name)
    return _Cells(columns, name, value, (Cell(row.class_name), Cell("")))


def _value_cell(columns: Columns, values: Array, i: int) -> Cell:
    value = float(values[i])
    paint = partial(_paint_value, columns, i, f"{value:.5g}", columns.are_bits and value == 1)
    return Cell(
        exact(value), is_number=True, paint=paint, explanation="" if columns.are_bits else exact(value)
    )


def _category_cell(label: int, show_search: Callable[[], object]) -> Cell:
    if label == UNSEEN:
        return Cell("")
    if label < 0:
        return Cell("–", explanation="It joined no category. Click to see why.", action=show_search)

    def paint(pen: Pen, rect: QRectF) -> None:
        pen.badge(rect.center().x(), rect.center().y(), label, size=18)

    explanation = f"It last joined category {label + 1}. Click to see its search."
    return Cell(str(label + 1), paint=paint, explanation=explanation, action=show_search)


def value_box(cell: QRectF) -> QRectF:
    return inset(cell, 1.5 if cell.width() >= 16 else 0.5, max(3, cell.height() / 2 - 12))


def _paint_value(columns: Columns, i: int, text: str, is_on: bool, pen: Pen, cell: QRectF) -> None:
    theme = pen.theme
    box = value_box(cell)
    size = 13 if cell.width() >= 24 else 11
    if columns.grid and i and not i % columns.grid[1]:  # a row of the grid begins
        pen.box(QRectF(cell.left() - 0.5, cell.top() + 1, 1, cell.height() - 2), theme.idle_bar)

    def paint(pen: Pen) -> None:
        if not text:
            pen.box(box, None, theme.idle_wire, min(4, box.width() / 4), dash=True)
            return
        pen.box(box, theme.ink if is_on else theme.off, None, min(4, box.width() / 4))
        colour = theme.window if is_on else theme.muted if columns.are_bits else theme.ink
        pen.text(box.center().x(), box.center().y(), text, size, colour, is_on, CENTRE, box.width())

    pen.cached_image(box, ("typed value", text, is_on, columns.are_bits), paint)
