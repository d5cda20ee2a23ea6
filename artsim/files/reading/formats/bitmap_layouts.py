"""Bitmaps that are written as strings, in frames or side by side, turned into plain rows of marks."""

import re
from collections.abc import Sequence
from itertools import groupby, zip_longest

_ENCLOSED = re.compile(r"""\s*+(["'|])((?:(?!\1).){3,}+)\1[\s,;+\\]*+""")
_EMOJI_STYLE = "\ufe0f"  # an invisible character after a mark
_MARKS = r"(?:[^\w\s,;|]|[_xXoO]){3,}+"
_ROWS = re.compile(rf"(?:\s*+{_MARKS})++\s*+")
_WIDE_GAP = re.compile(r"\s{2,}|\t")


def are_enclosed(lines: Sequence[str]) -> bool:
    """Whether rows stand between quotes or bars. Quoted names are never most of the lines."""
    return 2 * sum(bool(_ENCLOSED.fullmatch(line)) for line in lines) > sum(map(bool, lines))


def plain_rows(lines: Sequence[str], enclosed: bool) -> list[str]:
    if enclosed:
        lines = [match[2] if (match := _ENCLOSED.fullmatch(line)) else line for line in lines]
    return [line.replace(_EMOJI_STYLE, "").replace("\N{NO-BREAK SPACE}", " ") for line in lines]


def are_side_by_side(lines: Sequence[str]) -> bool:
    """Whether most lines hold a row of several grids. With only one mark, the gaps would be paper."""
    rows = [row for line in lines if _ROWS.fullmatch(line) and len(row := line.split()) > 1]
    words = [word for row in rows for word in row]
    is_even = len(set(map(len, words))) == 1 and any(len(set(word)) > 1 for word in words)
    return is_even and len(rows) > 2 and 2 * len(rows) > sum(map(bool, lines))


def one_below_another(lines: Sequence[str]) -> list[str]:
    """Grids that stand side by side, from left to right, each under its name from the line above them."""
    stacked: list[str] = []
    above = ""
    for are_rows, group in groupby(lines, lambda line: bool(_ROWS.fullmatch(line))):
        band = list(group)
        if not are_rows:
            above = band[-1].strip()
            continue
        grids = list(zip_longest(*map(str.split, band), fillvalue=""))
        names = _WIDE_GAP.split(above)
        for name, grid in zip(names if len(names) == len(grids) else [""] * len(grids), grids, strict=True):
            stacked += [name, *grid, ""]
    return stacked
