"""SNNS pattern files: a header of counts, then inputs and outputs as one stream of numbers."""

import math
import re
from collections.abc import Sequence

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.errors import InputError
from artsim.core.limits import check_size
from artsim.core.numbers import counted
from artsim.core.progress import Progress
from artsim.files.reading.batches import batches
from artsim.files.reading.choices import Role
from artsim.files.reading.columns.targets import as_outputs
from artsim.files.reading.numerals import is_number, parse
from artsim.files.reading.problems import LineError, quoted
from artsim.files.reading.source import Column, Table
from artsim.files.reading.table.lines import first_filled

_TITLE = re.compile(r"SNNS\spattern\sdefinition\sfile")
_COUNT = re.compile(r"\s*No\.\sof\s(patterns|input|output|classes)(?:\sunits)?\s*:\s*(\d{1,15})\s*$", re.I)


def is_snns(lines: Sequence[str]) -> bool:
    return any(map(_TITLE.search, first_filled(lines, 5)))


def read_snns(lines: Sequence[str], progress: Progress) -> Table:
    counts, start = _header(lines)
    rows, inputs, outputs = (counts.get(name, 0) for name in ("patterns", "input", "output"))
    if not rows or not inputs:
        raise InputError('Its header must give "No. of patterns" and "No. of input units".')
    check_size(rows, inputs)
    check_size(rows, outputs)
    numbers, labels = _stream(lines, start, inputs + outputs, "classes" in counts, progress)
    if len(numbers) != rows * (inputs + outputs) or len(labels) not in (0, rows):
        promised = f"{counted(rows, 'pattern')} of {counted(inputs + outputs, 'number')}"
        raise InputError(f"Its header promises {promised}, but it holds {counted(len(numbers), 'number')}.")

    table = numbers.reshape(rows, -1)
    columns = [Column.of_numbers(f"input {at + 1}", table[:, at], Role.FEATURE) for at in range(inputs)]
    targets = [
        Column.of_numbers(f"output {at}" if outputs > 1 else "output", values, Role.IGNORED)
        for at, values in enumerate(table[:, inputs:].T, 1)
    ]
    if labels:
        return Table([*columns, *targets, Column.of_text("class", labels, Role.CLASS)])
    return Table([*columns, *as_outputs(targets)])


def _header(lines: Sequence[str]) -> tuple[dict[str, int], int]:
    """The counts, and the index of the first line of numbers."""
    counts: dict[str, int] = {}
    for index, line in enumerate(lines):
        if match := _COUNT.match(line):
            counts[match[1].lower()] = int(match[2])
        elif "variable" in line.lower() and line.lstrip().startswith("No."):
            raise LineError(index + 1, "patterns of variable size cannot be read.")
        elif counts and line.strip() and is_number(line.split()[0]):
            return counts, index
    return counts, len(lines)


def _stream(
    lines: Sequence[str], start: int, width: int, has_labels: bool, progress: Progress
) -> tuple[Floats, list[str]]:
    """The numbers, and the class name that follows each `width` of them where the file has classes."""
    pieces = [np.empty(0)]
    labels = list[str]()
    count = 0
    for batch in batches(len(lines) - start, progress, 2000):
        numbers: list[float] = []
        for index in range(start + batch.start, start + batch.stop):
            for cell in lines[index].partition("#")[0].strip("`").split():
                if has_labels and count + len(numbers) == width * (len(labels) + 1):
                    labels.append(cell)
                elif not math.isnan(number := parse(cell, ".")):
                    numbers.append(number)
                else:
                    raise LineError(index + 1, f"{quoted(cell)} is not a number.")
        pieces.append(np.array(numbers))
        count += len(numbers)
    return np.concatenate(pieces), labels
