"""A paragraph of Markdown, with its emphasis and its formulas, wrapped into lines."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgRenderer

from artsim.files.lessons.markdown import parser
from artsim.gui.painting.strips import Strip, face, stacked
from artsim.gui.painting.typesetting import typeset

if TYPE_CHECKING:
    from markdown_it.token import Token

ABOVE, BELOW = 1.02, 0.3  # a line's room around its baseline, in type sizes
_TYPESET_SIZE = 20
_FORMULA_SCALE = 1.16  # its letters are smaller than Inter's
_DISPLAY_SCALE = 1.4
_LONGEST_FORMULA = 1000  # characters
_WORDS = re.compile(r" +|[^ ][^ –-]{0,29}[–-]?")  # between which a word too long for a line is broken


class Type(NamedTuple):
    size: int
    colour: QColor
    align: float = 0  # 0.5 centres the lines
    marks: frozenset[str] = frozenset()  # "strong", "em" and "s", as Markdown's tags


class _Piece(NamedTuple):
    """A word, a space or a formula."""

    text: str
    width: float
    font: QFont | None = None
    formula: QSvgRenderer | None = None
    box: QRectF = QRectF()  # of the formula, around its baseline


@lru_cache(maxsize=512)
def formula_svg(latex: str, is_display: bool) -> bytes | None:
    try:
        return typeset(latex[:_LONGEST_FORMULA], "currentColor", _TYPESET_SIZE, not is_display)
    except Exception:  # ziamath has no error of its own for bad LaTeX, which is then shown as typed
        return None


def typeset_formulas(text: str) -> None:
    """The slow part of laying out this Markdown, which any thread may do ahead."""
    for block in parser().parse(text):
        for token in block.children or ():
            if token.type == "formula":
                formula_svg(token.content, token.block)


@lru_cache(maxsize=256)
def _renderer(svg: bytes, colour: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg.replace(b"currentColor", colour.encode())))


@lru_cache(maxsize=256)
def _font(size: int, marks: frozenset[str]) -> QFont:
    font = QFont(face(size, "strong" in marks))
    font.setItalic("em" in marks)
    font.setStrikeOut("s" in marks)
    return font


@lru_cache(maxsize=16384)
def _word(text: str, size: int, marks: frozenset[str]) -> _Piece:
    font = _font(size, marks)
    return _Piece(text, QFontMetricsF(font).horizontalAdvance(text), font)


def _pieces(tokens: Iterable["Token"], type_: Type, room: float) -> Iterator[_Piece | None]:
    """None is a line break."""
    marks = type_.marks
    for token in tokens:
        svg = formula_svg(token.content, token.block) if token.type == "formula" else None
        if svg:
            formula = _renderer(svg, type_.colour.name())
            box = formula.viewBoxF()
            wanted = type_.size / _TYPESET_SIZE * (_DISPLAY_SCALE if token.block else _FORMULA_SCALE)
            k = min(wanted, room / max(box.width(), 1))
            box = QRectF(0, box.top() * k, box.width() * k, box.height() * k)
            yield _Piece(token.content, box.width(), None, formula, box)
        elif token.nesting:
            marks = marks | {token.tag} if token.nesting > 0 else (marks - {token.tag}) | type_.marks
        elif token.type == "hardbreak":
            yield None
        else:
            text = {
                "softbreak": " ",
                "formula": f"${token.content}$",
                "image": f"![{token.content}]({token.attrs.get('src')})",  # one that the lesson does not have
            }.get(token.type, token.content)
            yield from (_word(word, type_.size, marks) for word in _WORDS.findall(text))


def _wrapped(pieces: Iterable[_Piece | None], room: float) -> Iterator[list[_Piece]]:
    line: list[_Piece] = []
    width = 0.0
    for piece in pieces:
        if piece is None:
            yield line
            line, width = [], 0
            continue
        while width + piece.width > room + 0.01 and line and not piece.text.isspace():
            spaces = [k for k, each in enumerate(line) if each.text.isspace()]
            end = spaces[-1] + 1 if spaces else len(line)
            yield line[:end]
            line = line[end:]
            width = sum(each.width for each in line)
        if line or not piece.text.isspace():
            line.append(piece)
            width += piece.width
    if line:
        yield line


def _line(pieces: list[_Piece], type_: Type, room: float) -> Strip:
    while pieces and pieces[-1].text.isspace():
        pieces.pop()
    width = sum(piece.width for piece in pieces)
    above = max([ABOVE * type_.size, *(-piece.box.top() for piece in pieces)])
    below = max([BELOW * type_.size, *(piece.box.bottom() for piece in pieces)])
    indent = max(0, room - width) * type_.align

    def paint(painter: QPainter) -> None:
        x = indent
        for font, group in groupby(pieces, lambda piece: piece.font):
            run = list(group)
            if font:  # in one call, so that a PDF has the spaces too
                painter.setFont(font)
                painter.setPen(type_.colour)
                painter.drawText(QPointF(x, above), "".join(piece.text for piece in run))
            for piece in run:
                if piece.formula:
                    piece.formula.render(painter, piece.box.translated(x, above))
                x += piece.width

    return Strip(indent + width, above + below, paint)


def lines(tokens: Iterable["Token"], type_: Type, room: float) -> Strip:
    return stacked(_line(line, type_, room) for line in _wrapped(_pieces(tokens, type_, room), room))


def plain_lines(text: str, type_: Type, room: float) -> Strip:
    pieces = (_word(word, type_.size, type_.marks) for word in _WORDS.findall(re.sub(r"\s", " ", text)))
    return stacked(_line(line, type_, room) for line in _wrapped(pieces, room))
