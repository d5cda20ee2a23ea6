"""Blocks as Markdown, with GitHub's tables and mathematics."""

import html
import re
from collections.abc import Iterator

from artsim.files.solution.blocks import (
    BLANK,
    Block,
    Equations,
    Grids,
    Heading,
    Leaf,
    PageBreak,
    Paragraph,
    Table,
    leaves,
)
from artsim.sim.text import one_line

# Markup, and what renderers make into links, emoji, dashes and curly quotes.
_SPECIAL = re.compile(r"""[\\`*_{}\[\]#|~$^@"']|:(?=\S)|(?<=www)\.|(?<=-)-|(?<=\.)\.""")
_PIXELS = ("· ", "░░", "▒▒", "▓▓", "██")
_LINE = 96
_SPACE = "&emsp;&emsp;"


def as_markdown(blocks: list[Block]) -> str:
    return "\n\n".join(part for block in leaves(blocks) for part in _parts(block)) + "\n"


def _text(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", html.escape(one_line(text), quote=False))


def _parts(block: Leaf) -> Iterator[str]:
    if isinstance(block, Table | Grids) and block.caption:
        yield f"**{_text(block.caption)}**"
    match block:
        case Heading(level, text):
            yield f"{'#' * level} {_text(text)}"
        case Paragraph(text):
            yield _text(text)
        case Equations(lines):
            yield from (f"{name}:\n\n$$\n{latex}\n$$" for name, latex in lines)
        case Table(_, header, rows):
            cells = [[_SPACE if cell == BLANK else _text(cell) for cell in row] for row in (header, *rows)]
            cells.insert(1, ["---"] * len(header))
            yield "\n".join(f"| {' | '.join(row)} |" for row in cells)
        case Grids():
            yield "```text\n" + "\n\n".join(_bands(block)) + "\n```"
        case PageBreak():
            yield '<div style="break-after: page"></div>\n\n---'


def _bands(grids: Grids) -> Iterator[str]:
    """As many pictures side by side as fit a line."""
    drawn = [
        [label, *("".join(_PIXELS[shade] for shade in row) for row in shades.tolist())]
        for label, shades in grids.pictures
    ]
    width = 3 + max(len(line) for lines in drawn for line in lines)
    across = max(1, _LINE // width)
    for first in range(0, len(drawn), across):
        lines = zip(*drawn[first : first + across], strict=True)
        yield "\n".join("".join(part.ljust(width) for part in line).rstrip() for line in lines)
