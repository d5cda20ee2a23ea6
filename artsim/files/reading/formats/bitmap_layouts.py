"""Bitmaps that are written as strings, in frames, in cells or several to a line, turned into plain rows."""

import re
from collections.abc import Sequence
from itertools import groupby, zip_longest

_ENCLOSED = re.compile(r"""\s*+(["'|])((?:(?!\1).){3,}+)\1[\s,;+\\]*+""")
_EMOJI_STYLE = "\ufe0f"  # an invisible character after a mark
_BIT_CELLS = re.compile(r"[01](?:[,;][01]){2,}+\s*+")
_EMPTY_CELLS = re.compile(r"[,;]{2,}+\s*+$")
_MARKS = r"(?:[^\w\s,;|/]|[_xXoO]){3,}+"
_MARK_WORDS = re.compile(rf"(?:\s*+{_MARKS})++\s*+")
_BIT_WORDS = re.compile(r"(?:[\s|]*+[01]{3,}+){2,}+[\s|]*+")
_SPACED_BIT_WORDS = re.compile(r"(?:[\s|]*+[01](?: [01]\b){2,}+){2,}+[\s|]*+")
_WIDE_GAP = re.compile(r"\s*+\|\s*+|\s{2,}|\t")
_GAP = re.compile(r"[\s,;/|]++")
_WORD = rf"(?:[01]{{3,}}+|{_MARKS})"
_WHOLE_GRID = re.compile(rf"\s*+(?:([^\W\d]\w*+)[\s,;:=]++)?({_WORD}(?:{_GAP.pattern}{_WORD}){{2,}}+)[\s;]*+")
_GROUPS_OF_BITS = (4, 8)  # a long row of bits is often written in groups of these sizes


def plain_rows(lines: Sequence[str], first: Sequence[str]) -> list[str]:
    """`first` are the file's first lines, which show how it is written."""
    if _most_match(_ENCLOSED, first):  # quoted names are never most of the lines
        lines = [match[2] if (match := _ENCLOSED.fullmatch(line)) else line for line in lines]
    if _most_match(_BIT_CELLS, first):  # a spreadsheet fills up the lines between grids with empty cells
        lines = [_EMPTY_CELLS.sub("", line).replace(";", ",") for line in lines]
    return [line.replace(_EMOJI_STYLE, "").replace("\N{NO-BREAK SPACE}", " ") for line in lines]


def are_one_to_a_line(lines: Sequence[str]) -> bool:
    """Whether each line holds all the rows of a grid, after its name or between semicolons or slashes."""
    matches = [_WHOLE_GRID.fullmatch(line) for line in lines if line.strip()]
    grids = [match[2] for match in matches if match and (match[1] or re.search("[;/]", match[2]))]
    shapes = {(len(words), len(word)) for words in map(_GAP.split, grids) for word in words}
    is_one_list = len(grids) == 1 and ";" in grids[0]
    return len(grids) == len(matches) and len(shapes) == 1 and not is_one_list and _are_not_numbers(grids)


def one_row_to_a_line(lines: Sequence[str]) -> list[str]:
    stacked: list[str] = []
    for line in filter(str.strip, lines):
        match = _WHOLE_GRID.fullmatch(line)
        stacked += [match[1] or "", *_GAP.split(match[2]), ""] if match else [line, ""]
    return stacked


def are_side_by_side(lines: Sequence[str], grid: tuple[int, int] | None) -> bool:
    """Whether most lines hold a row of several grids. With only one mark, the gaps would be paper."""
    rows = [row for row in map(_words, lines) if len(row) > 1]
    words = [word for row in rows for word in row]
    is_even = len(set(map(len, words))) == 1 and any(len(set(word)) > 1 for word in words)
    if not (is_even and len(rows) > 2 and 2 * len(rows) > sum(map(bool, lines))):
        return False
    return not words[0].isdecimal() or _are_bits_side_by_side(lines, grid)


def _are_bits_side_by_side(lines: Sequence[str], grid: tuple[int, int] | None) -> bool:
    """As against a pattern on each line, or a table of numbers. The grids must be shaped like letters."""
    start = next(at for at, line in enumerate(lines) if _words(line))
    height = next((at for at, line in enumerate(lines[start:]) if not _words(line)), len(lines) - start)
    words = _words(lines[start])
    width = len(words[0])
    if grid:
        return grid == (height, width)
    if not (width <= height <= 2 * width and _are_not_numbers(lines)):
        return False
    is_named = start > 0 and len(_names(lines[start - 1])) == len(words)
    has_wide_gaps = len(_WIDE_GAP.split(lines[start].strip())) > 2
    may_be_one_pattern = width <= len(words) <= 2 * width or width in _GROUPS_OF_BITS or width < 5
    return is_named or has_wide_gaps or not may_be_one_pattern


def one_below_another(lines: Sequence[str]) -> list[str]:
    """Grids that stand side by side, from left to right, each under its name from the line above them."""
    stacked: list[str] = []
    above = ""
    for are_rows, group in groupby(lines, lambda line: bool(_words(line))):
        band = list(group)
        if not are_rows:
            above = band[-1]
            continue
        grids = list(zip_longest(*map(_words, band), fillvalue=""))
        names = _names(above)
        for name, grid in zip(names if len(names) == len(grids) else [""] * len(grids), grids, strict=True):
            stacked += [name, *grid, ""]
    return stacked


def _words(line: str) -> list[str]:
    """A row of each grid, if that is what the line holds."""
    if _MARK_WORDS.fullmatch(line) or _BIT_WORDS.fullmatch(line):
        return line.replace("|", " ").split()
    if _SPACED_BIT_WORDS.fullmatch(line):
        return [word.replace(" ", "") for word in _WIDE_GAP.split(line.strip()) if word]
    return []


def _names(line: str) -> list[str]:
    return _WIDE_GAP.split(line.strip())


def _are_not_numbers(lines: Sequence[str]) -> bool:
    """100 and 101 may be numbers. 010 is none, and neither is a row of marks."""
    return any(re.search(rf"\b0[ 01]|{_MARKS}", line) for line in lines)


def _most_match(pattern: re.Pattern[str], lines: Sequence[str]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(line)) for line in lines) > sum(map(bool, lines))
