"""A row as it is being typed: `1100`, `s 0 0 1 1`, `0.8 0.6`, `(.8, .5) 2` or `x1 = [1 0 0];`.

The readers of files need whole rows. This reads every beginning of one, so that the table can show it.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from artsim.core.choosing import NO_CLASS
from artsim.core.errors import InputError
from artsim.core.numbers import counted
from artsim.files.typed.numbers import BITS, typed_number, with_tight_fractions
from artsim.sim.dataset import Dataset

SKIPPED = " \t,;=:([{"  # what leaves no mark in the table

_NAME = re.compile(
    r"""\s*(?:
        "(?P<quoted>[^"]*)"?
        | (?P<numbered>\d+)(?=\s*[:=])
        | (?P<word>[^\W\d][\w']*(?:\(\d+\)|\ \d+(?=\s*[:=]))?)
    )\s*[:=]*""",
    re.VERBOSE,
)
_IN_BRACKETS = re.compile(r"\s*[(\[{]+(?P<cells>[^)\]}]*)[)\]}]*(?:'|ᵀ|\^T)?(?P<rest>.*)")
_BEFORE_CLASS = re.compile(r"(?P<cells>.*?)(?P<rest>(?:->|=>|→|\||(?<=[\s,;])[^\W\d]).*|)")
_CELL = re.compile(r"[^\s,;]+")
_DECIMAL_COMMAS = re.compile(r"[\s;]*[-+]?\d+(?:,\d+)?(?:[\s;]+[-+]?\d+(?:,\d*)?)+[\s;]*")
_NEXT_ROW = re.compile(
    r"(?P<first>[^)\]}]*[)\]}][^,;(\[{]*)[,;]\s*(?:and |then )?(?P<next>[^,;(\[{]*[(\[{].*)"
    r"|(?P<word>\s*[01]{3,}),\s*(?P<bits>[01]{2}.*)"
)


class RowForm(NamedTuple):
    """What the rows of a table are like."""

    width: int | None = None  # None until the first row sets it
    takes_bits: bool = True  # 1100 is four bits, not one number
    has_classes: bool = False  # a number too many is the row's class


class TypedRow(NamedTuple):
    name: str
    cells: tuple[str, ...]
    class_name: str
    is_bits: bool

    def size_text(self, width: int | None) -> str:
        """Such as "3 of 4 bits", or "5 bits: 1 too many"."""
        noun = "bit" if self.is_bits else "number"
        size = len(self.cells)
        if width is None or size == width:
            return counted(size, noun)
        if size > width:
            return f"{counted(size, noun)}: {size - width:,} too many"
        return f"{size:,} of {counted(width, noun)}"

    def fits(self, width: int | None) -> bool:
        return bool(self.cells) and width in (None, len(self.cells))

    def is_whole(self, width: int | None) -> bool:
        try:
            return bool(self.values(width))
        except InputError:
            return False

    def values(self, width: int | None) -> list[float]:
        """Raises InputError unless it is a whole row of numbers."""
        values = [typed_number(cell) for cell in self.cells]
        if not values:
            raise InputError("Type the row's values after its name, such as s 0 0 1 1.")
        if width and len(values) > width:
            raise InputError(f"This row has {self.size_text(None)} and the others have only {width}.")
        if not self.fits(width):
            raise InputError(f"This row has {self.size_text(width)}, so it was not added.")
        return values


def dataset_of(rows: Sequence[TypedRow], width: int | None) -> Dataset:
    names = [row.name for row in rows]
    classes = list(dict.fromkeys(row.class_name for row in rows if row.class_name))
    labels = [classes.index(row.class_name) if row.class_name else NO_CLASS for row in rows]
    return Dataset.of(
        [row.values(width) for row in rows],
        row_names=names if any(names) else None,
        class_names=classes or None,
        classes=labels if classes else None,
    )


def typed_row(line: str, form: RowForm) -> TypedRow:
    line = " ".join(line.split())
    named = _NAME.match(line)
    body = line[named.end() :] if named else line
    brackets = _IN_BRACKETS.match(body)
    parts = brackets or _BEFORE_CLASS.fullmatch(body.rstrip(";"))
    assert parts
    class_name = re.sub(r"^\s*(?:->|=>)", "", parts["rest"]).strip(" \t,;:.=→|\"'")
    words = _words(parts["cells"], form)
    if form.has_classes and not (brackets or class_name) and len(_cells(words[:-1], form)) == form.width:
        class_name = words.pop()
    name = next(filter(None, named.groups()), "") if named else ""
    return TypedRow(name.strip(), _cells(words, form), class_name, _are_bits(words, form))


def typed_cells(text: str, takes_bits: bool) -> list[float]:
    """What is typed into one cell, which may go on into the next: `2/3`, `0.67 0 0 0` or `1000`."""
    row = typed_row(text, RowForm(takes_bits=takes_bits))
    is_one = row.name or row.class_name or not row.cells or re.fullmatch(r"\s*[-+]?\d+,\d+\s*", text)
    return [typed_number(cell) for cell in ((text,) if is_one else row.cells)]


def split_rows(line: str, form: RowForm) -> tuple[str, str]:
    """A whole row and the start of the next, as in `1100, 00` or `(.8, .5) 2, (`. Else "" and the line."""
    if parts := _NEXT_ROW.fullmatch(line):
        first = parts["first"] or parts["word"]
        if (parts["first"] or form.takes_bits) and typed_row(first, form).fits(form.width):
            return first, parts["next"] or parts["bits"]
    return "", line


def without_last_mark(line: str) -> str:
    """What Backspace leaves."""
    return line.rstrip(SKIPPED + ")]}")[:-1]


def _words(text: str, form: RowForm) -> list[str]:
    text = with_tight_fractions(text)
    if not _are_bits(_CELL.findall(text), form) and _DECIMAL_COMMAS.fullmatch(text):
        text = text.replace(",", ".")
    return _CELL.findall(re.sub(r"(?<=[01]{3})\.\s*$", "", text))  # a sentence's full stop after 0011


def _are_bits(words: list[str], form: RowForm) -> bool:
    return form.takes_bits and all(map(BITS.fullmatch, words))


def _cells(words: list[str], form: RowForm) -> tuple[str, ...]:
    return tuple("".join(words) if _are_bits(words, form) else words)
