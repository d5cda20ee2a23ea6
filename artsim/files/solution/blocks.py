"""The pieces of a document. Their strings are plain text, which each format escapes."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from artsim.core.arrays import Ints
from artsim.sim.frame import Frame

SHADES = 4  # a pixel's darkness runs from 0 to this
BLANK = "____"  # a cell to fill in


class Tone(StrEnum):
    """What a table's row stands for. Its text says so too."""

    PLAIN = "plain"
    RESET = "reset"
    RESONANCE = "resonance"
    CHANGED = "changed"
    UNUSED = "unused"


class Heading(NamedTuple):
    level: int
    text: str


class Paragraph(NamedTuple):
    text: str
    is_remark: bool = False


class Equations(NamedTuple):
    lines: list[tuple[str, str]]  # a name, and LaTeX


class Table(NamedTuple):
    caption: str
    header: list[str]
    rows: list[list[str]]
    tones: Sequence[Tone] = ()  # of the first rows
    text_columns: int | None = None  # after so many, the columns hold one number each
    fills_width: bool = False

    @classmethod
    def of_columns(cls, caption: str, columns: dict[str, list[str]]) -> "Table":
        return cls(caption, list(columns), [list(row) for row in zip(*columns.values(), strict=True)])

    @property
    def has_blanks(self) -> bool:
        return bool(self.rows) and BLANK in self.rows[0]

    def tone(self, row: int) -> Tone:
        return self.tones[row] if row < len(self.tones) else Tone.PLAIN

    def is_label(self, column: int) -> bool:
        """The first column names the rows, and must not be taken for one of their numbers."""
        return column == 0 and self.text_columns is not None

    def is_numeric(self, column: int) -> bool:
        return self.text_columns is not None and column >= self.text_columns


class Grids(NamedTuple):
    caption: str
    pictures: list[tuple[str, Ints]]  # a short label, never a user's text, and the pixels' shades


class Figure(NamedTuple):
    """A panel of the window. Only PDF and HTML show it."""

    caption: str
    panel: str
    frame: Frame


class Together(NamedTuple):
    """Blocks that stay on one page."""

    blocks: "list[Block]"


class Beside(NamedTuple):
    """Blocks that stand side by side, if there is room."""

    blocks: "list[Block]"


class PageBreak:
    pass


Leaf = Heading | Paragraph | Equations | Table | Grids | Figure | PageBreak
Block = Leaf | Together | Beside


def leaves(blocks: Iterable[Block]) -> Iterator[Leaf]:
    for block in blocks:
        if isinstance(block, Together | Beside):
            yield from leaves(block.blocks)
        else:
            yield block


def length(blocks: Iterable[Block]) -> float:
    """Roughly how many lines they take on paper."""
    return sum(map(_length, leaves(blocks)))


def _length(block: Leaf) -> float:
    if isinstance(block, Grids):
        return 2 + sum(1 + shades.size / 100 for _, shades in block.pictures)
    return len(block.rows) + 2 if isinstance(block, Table) else 2
