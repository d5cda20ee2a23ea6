"""The names and classes that stand above or below character bitmaps."""

import re
from collections.abc import Sequence
from statistics import median

from artsim.files.reading.formats.marks import FENCE, unquote
from artsim.files.reading.numerals import is_number

# A comment's mark before a name, or the `= [` of a program after it.
_AROUND_NAME = re.compile(r"^(?:#+|%+|//+)\s*(?=\w)|(?<=\w)\s*+=\s*+[\w.]*+[\[({\"']++$")


def find_labels(lines: Sequence[str], blocks: Sequence[range]) -> tuple[list[str], list[str]]:
    """Each block's name and class, or "". Labels that repeat are classes, and so are numbers below."""
    ends = [0, *(block.stop for block in blocks)]
    starts = [*(block.start for block in blocks), len(lines)]
    gaps = [range(end, start) for end, start in zip(ends, starts, strict=True)]
    above = _nearest(lines, [gap[::-1] for gap in gaps[:-1]])
    below = _nearest(lines, gaps[1:])
    upper, lower = ([_label(lines, index) for index in side] for side in (above, below))
    if not any(upper[1:]) and " " in upper[0] and _are_numbers(upper[:1]):  # the file's sizes
        upper[0] = ""
    lower_classes = lower if _are_numbers(lower) or _repeat(lower) else []
    if len(blocks) > 1 and all(upper) and all(lower) and not set(above) & set(below):
        names = upper
        classes = lower_classes
    elif _support(lower, below, ends[1:]) > _support(upper, above, [start - 1 for start in starts[:-1]]):
        names = lower
        classes = lower_classes
    else:
        names = upper
        classes = upper if _repeat(upper) else []
    return [unquote(name) for name in names], classes


def _nearest(lines: Sequence[str], gaps: Sequence[range]) -> list[int | None]:
    """The line of text that touches each block or, if every block has one, that is nearest to it."""
    found = [next((index for index in gap if _label(lines, index)), None) for gap in gaps]
    if len(gaps) > 1 and None not in found:
        return found
    return [index if gap and index == gap[0] else None for index, gap in zip(found, gaps, strict=True)]


def _label(lines: Sequence[str], index: int | None) -> str:
    text = "" if index is None else lines[index].strip()
    is_ruled = len(text) > 2 and not text.strip("-=_*~ ")
    return "" if text.startswith(FENCE) or is_ruled else _AROUND_NAME.sub("", text)


def _support(
    labels: Sequence[str], indices: Sequence[int | None], touching: Sequence[int]
) -> tuple[int, int, float]:
    """How well one side does: by its labels, those that touch, and how alike they are, unlike a title."""
    lengths = list(map(len, labels))
    typical = median(lengths)
    touches = sum(index == near for index, near in zip(indices, touching, strict=True))
    return touches, sum(map(bool, labels)), -sum(abs(length - typical) for length in lengths)


def _are_numbers(labels: Sequence[str]) -> bool:
    return all(label and all(map(is_number, label.split())) for label in labels)


def _repeat(labels: Sequence[str]) -> bool:
    """Names in quotes are names for sure."""
    is_bare = all(label and not label.startswith('"') for label in labels)
    return is_bare and 1 < len(set(labels)) <= len(labels) / 2
