"""What each cell of the table says, and how it is painted."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF

from artsim.core.arrays import Array
from artsim.core.numbers import exact
from artsim.files.typed.rows import TypedRow
from artsim.gui.painting.lettering import CENTRE, first_fitting
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.panels.typed.columns import FIRST_VALUE, NAME, Columns
from artsim.gui.widgets.table_model import Cell
from artsim.sim.dataset import Dataset
from artsim.sim.run import UNSEEN
from artsim.sim.text import one_line

_LONGEST_NUMBER = 5  # in characters. A longer one may be rounded, so its tooltip has it whole.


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
    return _Cells(columns, first, partial(_value_cell, data.values[row]), last)


def unfinished_cells(columns: Columns, row: TypedRow) -> Sequence[Cell]:
    def value(i: int) -> Cell:
        return Cell(row.cells[i] if i < len(row.cells) else "")

    name = Cell(row.name or "new…", bold=bool(row.name), muted=not row.name)
    return _Cells(columns, name, value, (Cell(row.class_name), Cell("")))


def _value_cell(values: Array, i: int) -> Cell:
    text = exact(values[i])
    return Cell(text, is_number=True, explanation=text if len(text) > _LONGEST_NUMBER else "")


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


def value_texts(values: Array, width: float) -> tuple[str, ...]:
    """With as many digits as fit in cells of this width."""
    if values.dtype.kind == "u":
        return tuple(map(str, values.tolist()))
    forms = ((f"{value:.{digits}g}" for digits in (8, 5, 3, 2)) for value in values.tolist())
    return tuple(first_fitting(width - 5, *texts, size=13) or "…" for texts in forms)


def paint_values(pen: Pen, columns: Columns, rect: QRectF, first: int, texts: tuple[str, ...]) -> None:
    """A row's values from `first` on, as one image: a delegate's call for each bit would take too long."""
    key = "typed values", first, texts, columns.are_bits, columns.grid
    pen.cached_image(rect, key, partial(_paint_values, columns, rect, first, texts))


def _paint_values(columns: Columns, rect: QRectF, first: int, texts: tuple[str, ...], pen: Pen) -> None:
    theme = pen.theme
    width = rect.width() / len(texts)
    size = 13 if width >= 24 else 11
    for k, text in enumerate(texts):
        cell = QRectF(rect.left() + k * width, rect.top(), width, rect.height())
        box = value_box(cell)
        is_on = columns.are_bits and text == "1"
        fill = theme.ink if is_on else theme.off if text else None
        pen.box(box, fill, None if text else theme.idle_wire, min(4, box.width() / 4), dash=True)
        colour = theme.window if is_on else theme.muted if columns.are_bits else theme.ink
        pen.text(box.center().x(), box.center().y(), text, size, colour, is_on, CENTRE, box.width())
        if columns.grid and first + k and not (first + k) % columns.grid[1]:  # a row of the grid begins
            pen.box(QRectF(cell.left() - 0.5, cell.top() + 1, 1, cell.height() - 2), theme.idle_bar)
