"""A first line that gives a table's sizes, as FANN, PROBEN1 and many exercises write them."""

import re
from itertools import takewhile
from typing import NamedTuple

from artsim.files.reading.table.lines import Lines
from artsim.files.reading.table.separators import find_separator, sample

# The names of the classes may follow.
_SIZES = re.compile(r"\s*+((?:\d{1,9}(?:[\s,;x]++|$)){1,4}+)((?:[^\W\d]\w*+,?){2,}+)?")
_OUTPUTS = re.compile(r"(?:bool|real)_out=(\d{1,9})\s*")
_MANY_ROWS = 20  # a point is unlikely to count so many by chance


class Sized(NamedTuple):
    body: Lines
    outputs: int = 0  # the last columns, which are targets
    notes: tuple[str, ...] = ()


def without_size_line(lines: Lines) -> Sized:
    if outputs := sum(int(match[1]) for text in lines.texts[:8] if (match := _OUTPUTS.fullmatch(text))):
        return Sized(lines, outputs)
    # Each size may have a line to itself, above rows that are longer.
    lone = len(list(takewhile(lambda text: text.strip().isdecimal(), lines.texts[:4])))
    top = lone if 1 < lone < 4 else 1
    if len(lines.texts) < top + 2 or not (match := _SIZES.fullmatch(" ".join(lines.texts[:top]))):
        return Sized(lines)
    sizes = list(map(int, re.findall(r"\d+", match[1])))
    first, second = (len(re.findall(r"[^\s,;]+", text)) for text in lines.texts[top : top + 2])
    count = len(lines.texts) - top
    notes = (f"sizes on line {lines.numbers[0]}",)
    body = lines.part(top)
    if sizes == [count / 2, first, second]:  # inputs and outputs on alternate lines
        pairs = zip(body.texts[::2], body.texts[1::2], strict=True)
        return Sized(
            Lines([f"{inputs} {outputs}" for inputs, outputs in pairs], body.numbers[::2]), second, notes
        )

    below = list(sample(body.texts))
    width = len(find_separator(below).split(below[-1].rstrip(",;")))
    counts_rows = count in sizes
    others = [size for at, size in enumerate(sizes) if not counts_rows or at != sizes.index(count)]
    if match[2]:
        return Sized(body, 1, notes) if counts_rows and others == [width - 1] else Sized(lines)
    has_outputs = len(others) == 2 and sum(others) == width and min(others) > 0
    if len(sizes) >= width and (top == 1 or width == 1):  # it could be a row
        text = "".join(below)
        is_of_another_kind = count >= 3 and ("." in text or not re.search("[2-9]", text))
        gives_shape = counts_rows and (others == [width] or has_outputs)
        is_sure = gives_shape and (is_of_another_kind or count >= _MANY_ROWS)
    else:
        is_sure = counts_rows or has_outputs or others[0] in (width, width - 1)
    return Sized(body, others[1] if has_outputs else 0, notes) if is_sure else Sized(lines)
