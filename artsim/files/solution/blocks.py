"""The pieces of a document. Their strings are plain text, which each format escapes."""

from typing import NamedTuple

from artsim.core.arrays import Ints

SHADES = 4  # a pixel's darkness runs from 0 to this
BLANK = "____"  # a cell to fill in


class Heading(NamedTuple):
    level: int
    text: str


class Paragraph(NamedTuple):
    text: str


class Equation(NamedTuple):
    latex: str


class Table(NamedTuple):
    caption: str
    header: list[str]
    rows: list[list[str]]


class Grids(NamedTuple):
    caption: str
    pictures: list[tuple[str, Ints]]  # a short label, never a user's text, and the pixels' shades


class PageBreak:
    pass


Block = Heading | Paragraph | Equation | Table | Grids | PageBreak


def length(blocks: list[Block]) -> float:
    """Roughly how many lines they take on paper."""
    lines = sum(len(block.rows) + 2 if isinstance(block, Table) else 2 for block in blocks)
    pictures = (shades for block in blocks if isinstance(block, Grids) for _, shades in block.pictures)
    return lines + sum(1 + shades.size / 100 for shades in pictures)
