"""Numbers as people write them: decimal commas, grouped thousands, and the marks for "missing"."""

import math
import re
from collections.abc import Iterable

from artsim.files.reading.choices import DecimalMark

SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")
MISSING = frozenset(
    spelling
    for mark in ("", "?", "-", "–", "—", ".", "NA", "N/A", "<NA>", "NaN", "None", "Null", *SPREADSHEET_ERRORS)
    for spelling in (mark, mark.lower(), mark.upper())
)

_TYPOGRAPHY = str.maketrans("−–．\u00a0\u202f\u2009’", "--.   '", "$€£¥%")
_ACCOUNTANTS_MINUS = re.compile(r"\((.+)\)|(.+)-")
_LONGEST = 400  # the largest float, written out in full, is shorter


def _grammar(fraction: str, groupers: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}([{groupers}])\d{{3}}(?:\1\d{{3}})*|\d+|(?=[.,]\d)"
    return re.compile(rf"[+-]?(?:(?:{whole})(?:{fraction})?(?:[eE][+-]?\d+)?|(?ai:inf|infinity))")


# "1." is a number, but "1," is a number followed by a separator.
_GRAMMARS = {".": _grammar(r"\.\d*", ", '"), ",": _grammar(r",\d+", ". '")}


def parse(cell: str, decimal: str) -> float:
    """The cell's exactly rounded value with this decimal mark, or NaN if it holds no number."""
    if len(cell) > _LONGEST:
        return math.nan
    grammar = _GRAMMARS[decimal]
    match = grammar.fullmatch(cell) or grammar.fullmatch(_plain(cell))
    if not match:
        return math.nan
    digits = match[0].replace(match[1], "") if match[1] else match[0]
    return float(digits.replace(",", "."))


def _plain(cell: str) -> str:
    cell = cell.translate(_TYPOGRAPHY).strip()
    negative = _ACCOUNTANTS_MINUS.fullmatch(cell)
    return f"-{negative[1] or negative[2]}" if negative else cell


def value_of(cell: str) -> float:
    """The cell's value with either decimal mark, for when only its rough size matters."""
    value = parse(cell, ".")
    return parse(cell, ",") if math.isnan(value) and ("," in cell or "." in cell) else value


def is_number(cell: str) -> bool:
    return not math.isnan(value_of(cell))


def has_thousands(cell: str) -> bool:
    """Whether a number of 1000 or more is written with its thousands grouped."""
    return any((match := grammar.fullmatch(_plain(cell))) and match[1] for grammar in _GRAMMARS.values())


def spelled(number: float) -> str:
    """The shortest text that reads back as it, and nothing for a missing one."""
    return "" if math.isnan(number) else repr(number).removesuffix(".0")


def is_word(cell: str) -> bool:
    return cell not in MISSING and not is_number(cell)


def decimal_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The mark that most of the cells prove: 1,5 proves a comma, 1.5 a point, and 1,500 nothing."""
    lead = sum(
        math.isnan(parse(cell, ",")) - math.isnan(parse(cell, "."))
        for cell in cells
        if "," in cell or "." in cell
    )
    return None if lead == 0 else "." if lead > 0 else ","
