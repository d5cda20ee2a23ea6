"""The marks of character bitmaps: which lines are rows of them, and which marks are paper."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from artsim.files.reading.numerals import is_number

BITS = frozenset("01")
FENCE = "```"  # around text that was copied from Markdown

_FAINT = frozenset(".-_·˙'`~,:░□○◻⬜⚪")
_HOLLOW = frozenset("oO0")  # paper beside a darker mark, and otherwise ink
_HEAVY = frozenset("#@█▓■●◼⬛⚫")
_USUAL_LETTERS = frozenset("xXoO")
_IN_TABLES = frozenset(',;|?"()[]{}')
_WRITTEN_BITS = {"-1": "0", "0": "0", "1": "1", "+1": "1"}
_ZERO_FRACTION = re.compile(r"(?<=[01])\.0++(?![^\s,])")  # of 1.0
_BETWEEN_COMMAS = re.compile(r"\s*+[#*@.](?:,\s*+[#*@.]){2,}+,?\s*+")
_RAGGED_GAP = re.compile(r"\S\S\s+\S|\S\s+\S\S")


@dataclass(frozen=True)
class Style:
    marks: frozenset[str]  # those that a row may hold
    has_spaces: bool  # a space is a pixel, and not a gap between two
    may_be_table: bool  # rows of 0 and 1, or of y and n, need more evidence than rows of # and dots

    def row(self, line: str) -> str:
        """One character for each pixel, if the line is a row of them."""
        if line.startswith(FENCE):
            return ""
        return line.expandtabs() if self.has_spaces else unspaced(line)


def unspaced(line: str) -> str:
    cells = _ZERO_FRACTION.sub("", line).replace(",", " ").split()
    are_bits = _WRITTEN_BITS.keys() >= set(cells) and not {"-1", "0"} <= set(cells)
    if len(cells) > 1 and are_bits:
        return "".join(map(_WRITTEN_BITS.__getitem__, cells))
    if _BETWEEN_COMMAS.fullmatch(line):
        return "".join(cells)
    cells = line.split()
    marks = "".join(cells)
    return marks if len(cells) in (1, len(marks)) else line.strip()


def could_be_row(text: str) -> bool:
    return all(map(_is_usual, text.replace(" ", "").strip("01")))


def find_style(lines: Sequence[str], ink: str | None) -> Style | None:
    """None where the lines are no drawing. Given its ink, anything is one."""
    rows = ["" if line.startswith(FENCE) else unspaced(line) for line in lines]
    # Names stand first in their block, so other lines say best what the file is.
    inner = [row for above, row in pairwise(["", *rows]) if above and row] or list(filter(None, rows))
    bits = [row for row in inner if BITS.issuperset(row)]
    if 2 * len(bits) > len(inner) and {mark for row in bits if len(row) > 1 for mark in row} == BITS:
        return Style(BITS | set(ink or ""), " " in (ink or ""), True)
    drawn = [set(row) - {" "} if ink or _looks_drawn(row) else set() for row in rows]
    # A letter or a digit is a mark if it stands in two lines running, which a name does not.
    repeated = {mark for above, below in pairwise(drawn) for mark in above & below}
    marks = {mark for row in drawn for mark in row if _is_usual(mark)} | repeated | set(ink or "")
    if ink and inner:  # then any line as long as most is a row
        width = Counter(map(len, inner)).most_common(1)[0][0]
        marks |= {mark for row in rows if len(row) == width for mark in row} - {" "}
    fitting = [line for line, row in zip(lines, drawn, strict=True) if row and row <= marks]
    if not ink and not _is_drawing(lines, fitting, repeated):
        return Style(BITS, False, True) if inner and all(map(BITS.issuperset, inner)) else None
    has_spaces = " " in marks or _has_space_pixels(fitting)
    has_cells = all(map(str.isalnum, repeated)) or any(len(line.split()) > 1 for line in fitting)
    may_be_table = not has_spaces and has_cells and not all(map(_is_usual, marks))
    return Style(frozenset(marks | {" "} if has_spaces else marks), has_spaces, may_be_table)


def find_paper(pixels: Counter[str], ink: str | None, training_paper: str) -> str:
    """The lightest marks in use. Where two weigh the same, it is the commoner."""
    marks = set(pixels)
    if ink:
        return _sorted(marks - set(ink))
    if marks & set(training_paper) and not marks & {" ", *_FAINT, *_HOLLOW}:
        return _sorted(marks & set(training_paper))
    if " " in marks:
        return " "
    darker = marks - _FAINT - _HOLLOW
    light = marks - darker if darker else marks & _FAINT
    if len(marks) == 1:
        return _sorted(marks - darker if not darker else marks & set(training_paper))
    if light and light != marks:
        return _sorted(light)
    return max(sorted(marks - _HEAVY or marks), key=pixels.__getitem__)


def unquote(name: str) -> str:
    if name.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(name)).encode(errors="replace").decode()
    return name


def _is_usual(mark: str) -> bool:
    return mark in _USUAL_LETTERS or not (mark.isalnum() or mark in _IN_TABLES)


def _looks_drawn(row: str) -> bool:
    marks = set(row)
    is_table = marks & _IN_TABLES or "-1" in row.split()
    return not is_table and sum(not _is_usual(mark) for mark in marks) <= 2


def _is_drawing(lines: Sequence[str], fitting: Sequence[str], repeated: set[str]) -> bool:
    known = set(fitting)
    others = [
        line
        for above, line in pairwise(["", *lines])
        if above.strip() and line.strip() and line not in known and line.lstrip()[0] not in "#%"
    ]
    digits = set(filter(str.isdigit, repeated))
    numbers = sum(all(map(is_number, line.split())) for line in fitting)
    # One digit on spaces is a drawing. Digits beside dots or each other are numbers.
    are_numbers = len(digits) > 1 or (2 * numbers > len(fitting) and len(set("".join(fitting)) - {" "}) > 1)
    return len(fitting) > len(others) and not are_numbers


def _has_space_pixels(lines: Sequence[str]) -> bool:
    """As against an indent, or a gap between each two pixels."""
    spaced = [line for line in lines if " " in line]
    if len(set("".join(lines)) - {" "}) == 1:
        return bool(spaced) and len({line.rstrip() for line in lines}) > 1
    counts = Counter(len("".join(line.split())) for line in spaced)
    is_uneven = bool(spaced) and max(counts.values()) < 0.7 * len(spaced)
    indents = {len(line) - len(line.lstrip()) for line in spaced}
    return is_uneven and (len(indents) > 1 or any(map(_RAGGED_GAP.search, spaced)))


def _sorted(marks: Iterable[str]) -> str:
    return "".join(sorted(marks))
