"""A step's Markdown laid out: paragraphs, headings, lists, quotations, tables and formulas."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from artsim.files.lessons.markdown import parser
from artsim.gui.painting.markdown_lines import Type, lines, plain_lines
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.strips import Strip, paint_at, rule, scaled, side_by_side, space, stacked
from artsim.gui.painting.theme import Theme

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

BOLD = frozenset({"strong"})
_LONGEST_TEXT = 6000  # characters. Long before that, a slide cannot be read.
_ALIGNMENTS = {"text-align:center": 0.5, "text-align:right": 1.0}


def accent(theme: Theme) -> QColor:
    """Not blue or orange, which mean a verdict."""
    return theme.bottom_up.stops[2]


@lru_cache(maxsize=128)
def _tree(text: str) -> "Node":
    from markdown_it.tree import SyntaxTreeNode

    return SyntaxTreeNode(parser().parse(text[:_LONGEST_TEXT] + "…" * (len(text) > _LONGEST_TEXT)))


def captions(text: str) -> dict[str, str]:
    """By the names of the pictures, in the text's order."""
    return {str(node.attrs["src"]): node.content for node in _tree(text).walk() if node.type == "image"}


class Layout:
    def __init__(self, theme: Theme, pictures: Collection[str] = (), spacing: float = 0.62) -> None:
        """The `pictures` are left out of the text. `spacing` parts the blocks, in type sizes."""
        self._theme = theme
        self._pictures = pictures
        self._spacing = spacing

    def text(self, text: str, type_: Type, room: float) -> Strip:
        return self._blocks(_tree(text), type_, room, self._spacing)

    def fitted(self, text: str, type_: Type, width: float, height: float, least: int) -> tuple[Strip, float]:
        """In the largest type that fits, and its size."""
        for size in range(type_.size, least - 1, -1):
            strip = self.text(text, type_._replace(size=size), width)
            if strip.height <= height and strip.width <= width + 1:
                return strip, size
        share = min(1, (height / max(strip.height, 1)) ** 0.5)  # smaller letters also make fewer lines
        strip = self.text(text, type_._replace(size=least), width / max(share, 0.01))
        share = min(share, height / max(strip.height, 1), width / max(strip.width, 1))
        return scaled(strip, share), least * share

    def _blocks(self, parent: "Node", type_: Type, room: float, spacing: float) -> Strip:
        blocks = [
            strip for node in parent.children for strip in self._block(node, type_, room) if strip.height
        ]
        return _spaced(blocks, spacing * type_.size)

    def _block(self, node: "Node", type_: Type, room: float) -> Iterator[Strip]:
        size = type_.size
        match node.type:
            case "paragraph":
                yield from self._paragraph(node, type_, room)
            case "heading":
                heading = type_._replace(size=round(size * 1.08), colour=accent(self._theme), marks=BOLD)
                yield from self._paragraph(node, heading, room)
            case "bullet_list" | "ordered_list":
                yield self._list(node, type_._replace(align=0), room)
            case "blockquote":
                yield self._quotation(node, type_, room)
            case "table":
                yield self._table(node, type_._replace(size=round(size * 0.92)), room)
            case "hr":
                yield rule(room, 1, self._theme.hairline)
            case _:  # code, whose spaces count
                rows = node.content.replace(" ", "\N{NO-BREAK SPACE}").splitlines()
                yield stacked(plain_lines(row or "\N{NO-BREAK SPACE}", type_, room) for row in rows)

    def _paragraph(self, node: "Node", type_: Type, room: float) -> Iterator[Strip]:
        """A formula between $$ has a line of its own."""
        inline = node.children[0].token
        tokens = [
            token
            for token in (inline and inline.children) or ()
            if token.attrs.get("src") not in self._pictures
        ]
        for is_display, group in groupby(tokens, lambda token: token.type == "formula" and token.block):
            yield lines(group, type_._replace(align=0.5) if is_display else type_, room)

    def _list(self, node: "Node", type_: Type, room: float) -> Strip:
        size = type_.size
        colour = accent(self._theme)
        first = int(node.attrs.get("start", 1))
        is_numbered = node.type == "ordered_list"
        indent = size * (0.75 + 0.65 * len(str(first + len(node.children) - 1)) if is_numbered else 1.05)

        def dot(painter: QPainter) -> None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawEllipse(QPointF(size * 0.3, size * 0.72), size * 0.16, size * 0.16)

        items = []
        for number, item in enumerate(node.children, first):
            label = plain_lines(str(number), type_._replace(colour=colour, marks=BOLD), room)
            mark = Strip(indent, label.height, label.paint if is_numbered else dot)
            body = self._blocks(item, type_, max(room - indent, size), self._spacing * 0.4)
            items.append(side_by_side([mark, body], 0))
        return _spaced(items, self._spacing * size * 0.7)

    def _quotation(self, node: "Node", type_: Type, room: float) -> Strip:
        side, top = type_.size * 0.9, type_.size * self._spacing * 0.8
        body = self._blocks(node, type_, max(room - 2 * side, type_.size), self._spacing)
        height = body.height + 2 * top

        def paint(painter: QPainter) -> None:
            painter.fillRect(QRectF(0, 0, room, height), self._theme.bottom_up.stops[0])
            painter.fillRect(QRectF(0, 0, type_.size * 0.18, height), accent(self._theme))
            paint_at(painter, body, side, top)

        return Strip(room, height, paint)

    def _table(self, node: "Node", type_: Type, room: float) -> Strip:
        side, top = type_.size * 0.6, type_.size * self._spacing * 0.5
        rows = [row.children for part in node.children for row in part.children]

        def cell(source: "Node", width: float, align: float = 0) -> Strip:
            marks = BOLD if source.type == "th" else type_.marks
            return stacked(self._paragraph(source, type_._replace(align=align, marks=marks), width))

        wanted = [max(cell(each, room).width for each in column) + 1 for column in zip(*rows, strict=True)]
        widths = _shared(wanted, max(room - 2 * side * len(wanted), type_.size * len(wanted)))
        whole = sum(widths) + 2 * side * len(widths)
        strips = []
        for number, row in enumerate(rows):
            cells = [
                cell(each, width, _ALIGNMENTS.get(str(each.attrs.get("style")), 0))
                for each, width in zip(row, widths, strict=True)
            ]
            cells = [each._replace(width=max(each.width, w)) for each, w in zip(cells, widths, strict=True)]
            line = side_by_side([Strip(-side, 0), *cells], 2 * side, 0.5)
            edge = rule(whole, 1, self._theme.hairline) if number else rule(whole, 2, accent(self._theme))
            if number or line.height:
                strips += [space(top), line, space(top), edge]
        return stacked(strips)


def _shared(wanted: list[float], room: float) -> list[float]:
    """Narrow columns get what they want, and the others share the rest. Spare room goes to all alike."""
    spare = room
    for k, width in enumerate(sorted(wanted)):
        share = spare / (len(wanted) - k)
        if width > share:
            return [min(each, share) for each in wanted]
        spare -= width
    return [each + spare / len(wanted) for each in wanted]


def _spaced(strips: list[Strip], gap: float) -> Strip:
    return stacked([part for strip in strips for part in (space(gap), strip)][1:])


@lru_cache(maxsize=16)
def _in_box(text: str, width: float, height: float, size: int, theme: Theme) -> Strip:
    layout = Layout(theme, captions(text), spacing=0.15)
    return layout.fitted(text, Type(size, theme.ink), width, height, min(size, 11))[0]


def paint_markdown(pen: Pen, rect: QRectF, text: str, size: int) -> None:
    """Like `Pen.paragraph`: made smaller if that is what it takes to fit. Pictures are left out."""
    strip = _in_box(text, rect.width(), max(rect.height() + 2, 1), size, pen.theme)
    paint_at(pen.painter, strip, rect.left(), rect.center().y() - strip.height / 2)
