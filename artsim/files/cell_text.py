"""Users' text in a spreadsheet's cell, where it must stay text."""

import re
from collections.abc import Iterable

_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d*[1-9])?")
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_KEPT_AS_TEXT = re.compile(
    r"""\s*([=+\-@]|[$€£(.]?\d[\d\s.,:/%)eE+-]*([ap]m)?$|(true|false)$
    |(\d+\W?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?(4)[\W\d]*|\W*\d[\W\d]*)$)|[\t\r']""",
    re.IGNORECASE | re.VERBOSE,
)
# A signed number, and a lone dash for "missing", are no formulas.
_FORMULA_ON_A_LINE = re.compile(r"^(?![+-]?[\d.,]*(?:[eE][+-]?\d+)?%? *$)\s*[=+\-@]", re.MULTILINE)
_DATE_OR_NUMBER = re.compile(
    r"\d{4}-\d\d-\d\d([ T][\d:.+Z]+)?|\d\d:\d\d:\d\d|TRUE|FALSE|-?(0|[1-9]\d*)(\.\d+)?(e[+-]\d+)?"
)


def as_text(cell: str) -> str:
    """An apostrophe in front is the spreadsheets' own mark for text."""
    return f"'{cell}" if _NOT_KEPT_AS_TEXT.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell


def from_text(cells: Iterable[str]) -> list[str]:
    """The inverse of `as_text`, for each."""
    return [cell[1:] if "'" in cell and as_text(cell[1:]) == cell else cell for cell in cells]


def without_formulas(cells: list[str]) -> list[str]:
    """Cells of a text file stay as they were, but for those that a spreadsheet would run."""
    if not _FORMULA_ON_A_LINE.search("\n".join(cells)):
        return cells
    return [f"'{cell}" if _FORMULA_ON_A_LINE.match(cell) else cell for cell in cells]


def as_typed_text(cell: str) -> str:
    """As `as_text`, but a date, a time or a number stays one, as it was in the user's workbook."""
    return cell if _DATE_OR_NUMBER.fullmatch(cell) else as_text(cell)
