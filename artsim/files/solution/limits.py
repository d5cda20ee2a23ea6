"""How much of a long run goes on paper, and the remark that says what does not."""

from collections.abc import Iterable

from artsim.core.numbers import counted
from artsim.files.solution.blocks import Block, Paragraph, length
from artsim.sim.text import shortened

MOST_STEPS = 150
MOST_EXERCISES = 30
STEPS_OF_A_LONG_REPORT = 30  # of a run that has too many to show whole
MOST_ROWS = 200
MOST_CATEGORIES = 60
MOST_CANDIDATES = 12
STEP_LINES = 3000
_LIST_LINES = 1200
_LONGEST_NAME = 200


def cut_name(name: str) -> str:
    return shortened(name, _LONGEST_NAME)


def within(lines: float, parts: Iterable[Block]) -> list[Block]:
    """The first parts that fit into so many lines, and at least one."""
    kept: list[Block] = []
    for part in parts:
        lines -= length([part])
        if lines < 0 and kept:
            break
        kept.append(part)
    return kept


def how_many_fit(total: int, most: int, first: Block) -> int:
    """How many entries of a list are shown, if each is as long as the first."""
    return min(total, most, max(1, int(_LIST_LINES / max(length([first]), 1))))


def left_out(shown: int, total: int, noun: str) -> list[Block]:
    if shown >= total:
        return []
    first = f"Shown here: the first {shown:,} of {counted(total, noun)}."
    rest = f"The other {total - shown:,} are left out; the solution as CSV has them all."
    return [Paragraph(f"{first} {rest}", is_remark=True)]
