"""What stands over a matrix's columns: the features' names, and what each part of a row holds."""

from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from artsim.core.numbers import subscript
from artsim.gui.painting.cell_layout import LONGEST_ROW
from artsim.gui.painting.lettering import CENTRE, text_width
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import square
from artsim.gui.painting.scene import Scene
from artsim.gui.painting.theme import legible_on
from artsim.gui.panels.weights.matrix_layout import MatrixLayout
from artsim.sim.feature_names import feature_names

_SIZE = 11
_LINE = 13
_GROUPS = 16  # the height of their line
_INPUT = 22  # the height of the input's bits
_LONGEST_UPRIGHT = 72
_ROOM_FOR_ROWS = 84  # names that would leave the rows less than this are left to the tooltips
_BOX_ENDS = "lower end", "1 − upper end"

Lines = tuple[str, ...]


class Header(NamedTuple):
    groups: tuple[str, ...] = ()  # each over an equal share of the columns
    names: tuple[Lines, ...] = ()  # one for each column
    names_height: float = 0
    is_upright: bool = False  # the names are turned, to read upwards

    @property
    def height(self) -> float:
        return _GROUPS * bool(self.groups) + self.names_height


def _holds_box(scene: Scene) -> bool:
    frame = scene.frame
    return scene.cell_layout.halves == 2 and frame.display.intersects and not frame.data.is_patterns


def component_title(scene: Scene, i: int) -> str:
    """A column in words, such as "1 − upper end of bill length"."""
    if not _holds_box(scene) or scene.cell_layout.features != scene.frame.data.features:
        return scene.component_title(i)
    half, feature = divmod(i, scene.cell_layout.features)
    return f"{_BOX_ENDS[half]} of {scene.component_title(feature)}"


def _groups(scene: Scene, width: float) -> tuple[str, ...]:
    """The halves of a complement-coded row, or the parts of a long one."""
    data = scene.frame.data
    features, shape, halves = scene.cell_layout
    if halves == 2:
        return _BOX_ENDS if _holds_box(scene) else ("a", "1 − a")
    rows, length = shape or (1, features)
    if rows == 1 or rows * length != features or width * length < text_width("row 00", _SIZE):
        return ()
    if data.grid:
        return tuple(f"row {k + 1}" for k in range(rows))
    return () if data.feature_names else tuple(f"{k + 1}–{k + length}" for k in range(0, features, length))


def header_for(scene: Scene, width: float, height: float) -> Header:
    """For columns of this width, in a matrix of this height."""
    data = scene.frame.data
    features, _, halves = scene.cell_layout
    groups = _groups(scene, width)
    room = height - _ROOM_FOR_ROWS - _GROUPS * bool(groups)
    if features != data.features or width < _SIZE:
        return Header(groups)
    if data.feature_names:
        names = tuple(feature.name for feature in feature_names(data))
        if named := _named(groups, names * halves, width, room):
            return named
    if features > LONGEST_ROW or (groups and room < 0):
        return Header(groups)
    if not groups:
        numbers = tuple((str(i + 1),) for i in range(features))
        return Header((), numbers, _INPUT if data.is_patterns and room > 0 else _GROUPS)
    symbols = tuple((f"a{subscript(i + 1)}",) for i in range(features))
    return Header(groups, symbols * halves, _LINE + 2) if _fits(symbols[-1], width) else Header(groups)


def _fits(lines: Lines, width: float) -> bool:
    return all(text_width(line, _SIZE) <= width - 2 for line in lines)


def _wrapped(name: str, width: float) -> Lines | None:
    words = name.split()
    splits = ((" ".join(words[:k]), " ".join(words[k:])) for k in range(1, len(words)))
    return next((lines for lines in ((name,), *splits) if _fits(lines, width)), None)


@lru_cache(maxsize=8)
def _named(groups: tuple[str, ...], names: tuple[str, ...], width: float, room: float) -> Header | None:
    """The names in one or two lines, or else upright. None if they take more than `room` either way."""
    wrapped = tuple(filter(None, (_wrapped(name, width) for name in names)))
    if len(wrapped) == len(names):
        height: float = _LINE * max(map(len, wrapped)) + 2
        return Header(groups, wrapped, height) if height <= room else None
    height = min(max(text_width(name, _SIZE) for name in names) + 5, _LONGEST_UPRIGHT, room)
    return Header(groups, tuple((name,) for name in names), height, True) if height >= 36 else None


def paint_header(pen: Pen, scene: Scene, header: Header, matrix: MatrixLayout, with_input: bool) -> None:
    """`with_input` puts the input's bits over the weights that they are multiplied by, if there is room."""
    shown = scene.frame.presentation
    if with_input and shown and header.names_height == _INPUT and scene.frame.data.is_patterns:
        pen.text(matrix.left / 2 - 1, _INPUT / 2, scene.frame.display.symbols.input, 12, None, True, CENTRE)
        for i, level in enumerate(shown.I.tolist()):
            _paint_input(pen, matrix.cell(0, i).center().x(), level)
        return
    rect = QRectF(0, 0, matrix.row(0).right(), header.height)
    pen.cached_image(rect, (header, matrix.left, matrix.width), partial(_paint_words, header, matrix))


def _paint_input(pen: Pen, x: float, level: float) -> None:
    fill = pen.theme.shades().colour(level)
    pen.box(square(x, _INPUT / 2, _INPUT - 3), fill, None, 4)
    if level in (0, 1):
        colour = legible_on(fill) if level else pen.theme.muted
        pen.text(x, _INPUT / 2, f"{level:g}", _SIZE, colour, bool(level), CENTRE)


def _paint_words(header: Header, matrix: MatrixLayout, pen: Pen) -> None:
    muted = pen.theme.muted
    for k, group in enumerate(header.groups):
        share = matrix.columns // len(header.groups)
        span = matrix.cell(0, k * share).united(matrix.cell(0, (k + 1) * share - 1))
        arm = (span.width() - text_width(group, _SIZE)) / 2 - 7
        pen.text(span.center().x(), 7, group, _SIZE, muted, anchor=CENTRE, room=span.width())
        for left in (span.left() + 2, span.right() - 2 - arm) if arm > 3 else ():
            pen.box(QRectF(left, 7, arm, 1), pen.theme.idle_wire)
    for i, lines in enumerate(header.names):
        x = matrix.cell(0, i).center().x()
        if header.is_upright:
            with pen.layer():
                pen.painter.translate(x, header.height - 2)
                pen.painter.rotate(-90)
                pen.text(0, 0, lines[0], _SIZE, room=header.names_height - 4)
            continue
        colour = muted if lines[0].isdigit() else None
        for k, line in enumerate(reversed(lines)):
            pen.text(x, header.height - 8 - k * _LINE, line, _SIZE, colour, anchor=CENTRE)
