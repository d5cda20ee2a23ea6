"""The table's header: names on two lines, their units, and the arrow of the sorted column."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView

from artsim.analysis.categories.listing import Sort
from artsim.gui.painting.lettering import CENTRE, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.panels.categories.columns import Heading
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.table import Table

_LINE = 16
_ARROW = 10


def _lines(heading: Heading) -> list[str]:
    """The name on one line if it fits with its unit, and otherwise on two that are as even as can be."""
    words = heading.name.split()
    unit = text_width(f" {heading.unit}", 11) if heading.unit else 0
    if text_width(heading.name, 12, True) + unit + _ARROW <= heading.width:
        return [heading.name]
    splits = [[" ".join(words[:k]), " ".join(words[k:])] for k in range(1, max(len(words), 1 + bool(unit)))]
    return min(
        splits,
        key=lambda two: max(text_width(two[0], 12, True), text_width(two[1], 12, True) + unit),
        default=[heading.name],
    )


class Header(ErrorGuarded, QHeaderView):
    def __init__(self, table: Table) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self._table = table
        self._headings: Sequence[Heading] = ()
        self._sort: Sort | None = None
        self.setMinimumSectionSize(1)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_headings(self, headings: Sequence[Heading], sort: Sort | None) -> None:
        self._headings = headings
        self._sort = sort
        self.viewport().update()

    def sizeHint(self) -> QSize:
        lines = max((len(_lines(heading)) for heading in self._headings), default=1)
        return QSize(0, round((lines * _LINE + 6) * self._table.session.zoom))

    def paintSection(self, painter: QPainter, rect: QRect, k: int) -> None:
        if k < len(self._headings):
            painter.save()
            self._paint(self._table.pen(painter), self._table.in_units(rect), k)
            painter.restore()

    def _paint(self, pen: Pen, rect: QRectF, k: int) -> None:
        heading = self._headings[k]
        lines = _lines(heading)
        descends = self._sort[1] if self._sort and self._sort[0] == heading.key else None
        room = rect.width() - 4
        y = rect.bottom() - 13 - _LINE * (len(lines) - 1)
        ends = []
        for line in lines:
            x, anchor = (rect.center().x(), CENTRE) if k == 0 else (rect.left(), 0)
            ends.append((pen.text(x, y, line, bold=True, anchor=anchor, room=room), y))
            y += _LINE
        x, y = ends.pop()
        x += 3 * bool(lines[-1] and heading.unit)
        ends.append((pen.text(x, y, heading.unit, 11, pen.theme.muted, room=rect.right() - x), y))
        if descends is not None:
            x, y = min(ends)
            x = min(x + 2, rect.right() - 7)
            tip = 3 if descends else -2
            pen.polygon([(x, y + 1 - tip), (x + 6, y + 1 - tip), (x + 3, y + tip)], pen.theme.ink)
