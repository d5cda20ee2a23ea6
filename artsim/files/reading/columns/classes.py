"""Each row's class: from one column or from several, and under one spelling."""

import re
from collections.abc import Sequence

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.errors import InputError
from artsim.files.reading.numerals import MISSING, has_thousands, spelled, value_of
from artsim.files.reading.problems import listed
from artsim.files.reading.source import Column, Words

# In text, "NA" and "None" may be real classes.
_NO_CLASS_MARKS = frozenset(("", "?"))


def spelling_key(word: str) -> str:
    """Adelie is adelie, and 1.0 is 1. But A is not a, nor AA aa."""
    folded = word.casefold()
    return folded if len(set(filter(str.isalpha, folded))) > 1 else word.removesuffix(".0")


def one_spelling(words: Words, known: Sequence[str] = ()) -> tuple[list[str], list[str]]:
    """Each distinct word in its known or else commonest spelling, and the words that this changes."""
    counts = np.bincount(words.codes, minlength=len(words.distinct)).tolist()
    rising = sorted(range(len(counts)), key=lambda code: (counts[code], -code))
    keys = list(map(spelling_key, words.distinct))
    usual = {keys[code]: words.distinct[code] for code in rising}
    usual |= {spelling_key(name): name for name in reversed(known)}
    exact = set(known)
    names = [word if word in exact else usual[key] for word, key in zip(words.distinct, keys, strict=True)]
    changed = [
        old for old, new, count in zip(words.distinct, names, counts, strict=True) if old != new and count
    ]
    return names, changed


def respelling_note(words: Words, names: Sequence[str], changed: Sequence[str]) -> str:
    new = dict(zip(words.distinct, names, strict=True))
    return f"{listed(changed)} read as {listed(list(dict.fromkeys(new[word] for word in changed)))}"


def number_classes(classes: Words, known: Sequence[str]) -> tuple[list[str], Ints, list[str]]:
    """The class names with `known` ones first, each row's index into them or -1, and notes."""
    spellings, changed = one_spelling(classes, known)
    present = [spellings[code] for code in np.unique(classes.codes).tolist()]
    if not any(np.isnan(value_of(name)) for name in present if name):
        present.sort(key=lambda name: value_of(name or "0"))
    names = list(dict.fromkeys([*known, *filter(None, present)]))
    place = {name: at for at, name in enumerate(names)}
    indices = np.array([place.get(name, -1) for name in spellings])[classes.codes]
    return names, indices, [respelling_note(classes, spellings, changed)] if changed else []


def column_classes(column: Column) -> Words:
    distinct, codes = column.words
    unknown = MISSING if column.is_numeric else _NO_CLASS_MARKS
    names = ["" if word in unknown else word for word in distinct]
    if column.is_numeric and not column.fault:
        # Away from its column, a target of 1,250 or 1.250 would no longer tell whether it is above 1000.
        values = np.empty(len(names))
        values[codes] = column.numbers
        for code in np.flatnonzero(np.abs(values) >= 1000).tolist():
            if has_thousands(names[code]):
                names[code] = spelled(float(values[code]))
    return Words(names, codes)


def is_one_hot(targets: Array) -> bool:
    """Whether the values have two levels, with the higher one once in each row."""
    low, high = targets.min(), targets.max()
    return bool(((targets == high).sum(axis=1) == 1).all() and ((targets == low) | (targets == high)).all())


def one_hot_names(columns: Sequence[Column]) -> list[str]:
    """The class that each column stands for, or none at all if together they are a binary code."""
    is_on, is_known = _switches(columns)
    if not (is_on[is_known].sum(axis=1) == 1).all():
        return []
    headers = [column.header for column in columns]
    starts = [headers[0][: gap.end()] for gap in re.finditer(r"[\W_]", headers[0])]
    shared = max(
        (len(start) for start in starts if all(each.startswith(start) for each in headers)), default=0
    )
    names = [header[shared:] for header in headers]  # without "class_"
    are_usable = all(names) and len(set(map(spelling_key, names))) == len(names)
    return names if are_usable else [str(at + 1) for at in range(len(columns))]


def joint_classes(columns: Sequence[Column], names: Sequence[str]) -> Words:
    """The name of the column that is on, or else the row's whole code, such as 011."""
    is_on, is_known = _switches(columns)
    digits = np.ascontiguousarray(np.where(is_known[:, None], is_on + np.uint8(ord("0")), 0), np.uint8)
    distinct, codes = np.unique(digits.view(f"S{len(columns)}").ravel(), return_inverse=True)

    def name(code: str) -> str:
        if not names or code.count("1") > 1:
            return code
        return names[code.index("1")] if "1" in code else ""

    # Reversed, so that one-hot classes come in the order of their columns.
    return Words([name(code.decode()) for code in distinct[::-1]], len(distinct) - 1 - codes)


def _switches(columns: Sequence[Column]) -> tuple[Array, Array]:
    """Which of each row's targets are on, and which rows have all of theirs."""
    values = np.column_stack([column.numbers for column in columns])
    levels = np.unique(np.concatenate([column.levels[:3] for column in columns]))
    if len(levels) > 2 or any(column.fault or not column.is_numeric for column in columns):
        raise InputError("Several columns make a class only if they hold two values, such as 0 and 1.")
    return values > (levels.mean() if len(levels) == 2 else 0.5), np.asarray(~np.isnan(values).any(axis=1))
