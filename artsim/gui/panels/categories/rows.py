"""The table's rows: a category, or the heading of a group."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from artsim.analysis.categories.listing import CLASS, NUMBER, ROWS, groups_of
from artsim.analysis.categories.overview import Overview
from artsim.analysis.categories.rules import prediction_text, values_text
from artsim.analysis.categories.summary import Categories
from artsim.core.numbers import counted
from artsim.gui.painting.lettering import CENTRE
from artsim.gui.painting.pen import Pen
from artsim.gui.panels.categories import texts
from artsim.gui.panels.categories.columns import GAP, Heading
from artsim.gui.panels.categories.marks import paint_class_mix, paint_range
from artsim.gui.widgets.table_model import Cell, Row

TALL = 42  # from this height a row has its bars above its texts, and a lower one has them beside or beneath
_LEAST_BAR = 56  # beside its text

Mark = Callable[[Pen, QRectF], object]


def _places(rect: QRectF, heading: Heading) -> tuple[QRectF, float]:
    """A cell's bar, and the y of its text."""
    y = rect.center().y()
    width = rect.width() - GAP - 3
    if rect.height() >= TALL:
        return QRectF(rect.left(), y - 15, width, 10), y + 10
    beside = width - heading.values_width - GAP
    if beside >= _LEAST_BAR:
        return QRectF(rect.left() + width - beside, y - 4, beside, 8), y
    return QRectF(rect.left(), y + 6, width, 4), y - 3


def _paint_marked(heading: Heading, text: str, mark: Mark, pen: Pen, rect: QRectF) -> None:
    track, y = _places(rect, heading)
    mark(pen, track)
    pen.text(rect.left(), y, text or "–", colour=None if text else pen.theme.muted, room=rect.width() - 3)


def _paint_text(text: str, bold: bool, pen: Pen, rect: QRectF) -> None:
    pen.text(rect.left(), rect.center().y(), text, bold=bold, room=rect.width() - 3)


def _paint_number(j: int, size: str, pen: Pen, rect: QRectF) -> None:
    x, y = rect.center().x(), rect.center().y()
    if rect.height() < TALL:
        pen.badge(x, y, j, size=18)
    else:
        pen.badge(x, y - 10, j)
        pen.text(x, y + 10, size, bold=True, anchor=CENTRE)


def _feature_cell(heading: Heading, categories: Categories, j: int, i: int) -> Cell:
    units = categories.units
    ranges = categories.ranges
    text = values_text(categories, j, i)
    explanation = f"{units.names[i].title}: {text or 'no members'}"
    if text and ranges.median is not None:
        explanation += f", median {units.value_text(i, ranges.median[j, i])}"
    mark = partial(paint_range, categories=categories, j=j, i=i)
    return Cell(text, paint=partial(_paint_marked, heading, text, mark), explanation=explanation)


def _class_cell(heading: Heading, overview: Overview, j: int) -> Cell:
    categories = overview.categories
    data = overview.frame.data
    if not categories.class_mix:
        text = prediction_text(categories, j) or ""
        return Cell(text, paint=partial(_paint_text, text and f"→ {text}", True))
    counts = categories.class_mix.of(j)
    text = texts.commonest_text(data, counts)
    mark = partial(paint_class_mix, overview=overview, counts=counts)
    return Cell(
        text, paint=partial(_paint_marked, heading, text, mark), explanation=texts.counts_text(data, counts)
    )


def category_row(overview: Overview, headings: Sequence[Heading], j: int) -> Row:
    size = f"{overview.categories.members.sizes[j]:,}"

    def cell(heading: Heading) -> Cell:
        key = heading.key
        if isinstance(key, int):
            return _feature_cell(heading, overview.categories, j, key)
        if key == CLASS:
            return _class_cell(heading, overview, j)
        if key == NUMBER:
            return Cell(str(j + 1), is_number=True, paint=partial(_paint_number, j, size))
        if headings[0].key == ROWS:
            return Cell(f"category {j + 1}: {size}", paint=partial(_paint_number, j, size))
        return Cell(size, is_number=True, paint=partial(_paint_text, size, True))

    return Row([cell(heading) for heading in headings], category=j)


def group_heading(categories: Categories, j: int) -> tuple[str, str]:
    """The title and the remark of the group that category `j` is in."""
    groups = groups_of(categories)
    assert groups is not None
    among = np.flatnonzero(groups == groups[j])
    rows = int(categories.members.sizes[among].sum())
    if categories.right is None:
        title = f"Cluster {groups[j] + 1}"
        outcome = counted(rows, "row")
    else:
        title = f"→ {prediction_text(categories, j)}"
        outcome = texts.score_text(int(categories.right[among].sum()), rows)
    return title, f"{counted(len(among), 'category')}, {outcome}"
