"""A table on a PDF's pages. A long one comes in parts, each under its own header."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from artsim.files.solution.blocks import BLANK, Table
from artsim.gui.features.report.strips import HEIGHT, SMALL, WIDTH, narrowed, words
from artsim.gui.features.report.tones import TONES
from artsim.gui.painting.strips import Strip, paint_at, side_by_side, space, stacked
from artsim.gui.painting.theme import LIGHT
from artsim.gui.state.worker import Job, Pause

_TEXT_PADDING, _NUMBER_PADDING, _ROW_PADDING = 16, 10, 4
_NARROWEST = 24
_LONG_CELL = 40  # characters
_ROOM_TO_WRAP = 0.72 * WIDTH  # which the columns of long cells share
_LEAST_ROOM = 120
_BLANK_HEIGHT = 20
_WIDEST_BLANK = 110
_HAIRLINE = 0.6
_FEWEST_IN_COLUMNS = 14  # rows, from which a narrow table continues beside itself
_TALLEST_PART = HEIGHT / 2 - 50
_GAP = 18


def table_strips(table: Table, may_spread: bool) -> Job[list[Strip]]:
    long_columns = sum(
        max(map(len, column)) > _LONG_CELL for column in zip(table.header, *table.rows, strict=True)
    )
    room = max(_LEAST_ROOM, _ROOM_TO_WRAP / max(long_columns, 1))
    header = [_label(text, room) for text in table.header]
    cells = []
    for k, row in enumerate(table.rows):
        colour = TONES[table.tone(k)].text
        cells.append(
            [
                _label(text, room) if table.is_label(i) else _cell(text, colour, room)
                for i, text in enumerate(row)
            ]
        )
        yield Pause()
    widths = _widths(table, [header, *cells])
    top = _row(table, header, widths, LIGHT.panel)
    rows = [_row(table, row, widths, TONES[table.tone(k)].ground) for k, row in enumerate(cells)]
    across = 1
    is_list = bool(table.header[0])  # a matrix has an empty corner, and stays in one column
    if may_spread and is_list and len(rows) >= _FEWEST_IN_COLUMNS:
        across = max(1, int((WIDTH + _GAP) // (top.width + _GAP)))
    parts = [stacked([top, *part]) for part in _parts(rows, across)]
    bands = (side_by_side(parts[k : k + across], _GAP) for k in range(0, len(parts), across))
    return [stacked([narrowed(band), space(6)]) for band in bands]


def _label(text: str, room: float) -> Strip:
    return words(text, SMALL, True, LIGHT.muted, room)


def _cell(text: str, colour: QColor, room: float) -> Strip:
    return space(_BLANK_HEIGHT) if text == BLANK else words(text, SMALL, False, colour, room)


def _widths(table: Table, cells: list[list[Strip]]) -> list[float]:
    """The columns of numbers are equally wide. Blanks get room to write in."""
    widths = [
        max(
            _NARROWEST,
            max(cell.width for cell in column) + (_NUMBER_PADDING if table.is_numeric(i) else _TEXT_PADDING),
        )
        for i, column in enumerate(zip(*cells, strict=True))
    ]
    first = table.text_columns or 0
    rest = len(widths) - first
    if table.fills_width:
        widths = _filling(widths)
    elif table.has_blanks:
        widths[first:] = [min(_WIDEST_BLANK, (WIDTH - sum(widths[:first])) / rest)] * rest
    elif first and rest and sum(widths[:first]) + rest * max(widths[first:]) <= WIDTH / 2:
        widths[first:] = [max(widths[first:])] * rest
    return widths


def _filling(widths: list[float]) -> list[float]:
    """The narrowest columns grow first, so that like tables come out alike."""
    spare: float = WIDTH
    for k, width in enumerate(sorted(widths, reverse=True)):
        share = spare / (len(widths) - k)
        if width <= share:
            return [max(each, share) for each in widths]
        spare -= width
    return widths


def _row(table: Table, cells: list[Strip], widths: list[float], ground: QColor) -> Strip:
    width = sum(widths)
    height = max(cell.height for cell in cells) + _ROW_PADDING
    has_walls = table.has_blanks
    line = LIGHT.idle_wire if has_walls else LIGHT.hairline

    def paint(painter: QPainter) -> None:
        if ground != LIGHT.window:
            painter.fillRect(QRectF(0, 0, width, height), ground)
        painter.fillRect(QRectF(0, height - _HAIRLINE, width, _HAIRLINE), line)
        x = 0.0
        for i, (cell, room) in enumerate(zip(cells, widths, strict=True)):
            indent = (room - cell.width) / 2 if table.is_numeric(i) else _TEXT_PADDING / 2
            paint_at(painter, cell, x + indent, _ROW_PADDING / 2)
            if has_walls:
                for edge in (x, x + room):
                    painter.fillRect(QRectF(edge, 0, _HAIRLINE, height), line)
            x += room

    return Strip(width, height, paint)


def _parts(rows: list[Strip], across: int) -> Iterator[list[Strip]]:
    """Of about equal height, and so many that they fill their last band."""
    total = sum(row.height for row in rows)
    height = total / (across * -(-total // (across * _TALLEST_PART)) or 1)
    part: list[Strip] = []
    for row in rows:
        if sum(each.height for each in part) >= height - 0.01:
            yield part
            part = []
        part.append(row)
    yield part
