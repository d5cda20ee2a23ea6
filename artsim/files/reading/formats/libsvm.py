"""LIBSVM's sparse rows: a class, then pairs such as 3:0.25."""

import io
import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from artsim.core.limits import check_size
from artsim.core.progress import Progress, part_of
from artsim.files.reading.batches import batches
from artsim.files.reading.choices import Role
from artsim.files.reading.layout import Layout
from artsim.files.reading.problems import LineError, damaged, quoted
from artsim.files.reading.source import Column, Table
from artsim.files.reading.table.lines import data_lines

_NUMBER = r"[+-]?(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?"
_ROW = re.compile(rf"\s*+{_NUMBER}(?:\s++qid:\d++)?(?:\s++\d++:{_NUMBER})*+\s*+(?:#.*)?")
_TIME_OF_DAY = re.compile(r"\s*\S+(\s+[012]?\d:[0-5]\d){1,2}\s*")
_FEATURE = re.compile(r"feature (\d{1,6})")


def is_libsvm(lines: Sequence[str]) -> bool:
    first = list(islice((line for line in lines if line.strip()[:1] not in ("", "#")), 20))
    rows = [line for line in first if ":" in line and _ROW.fullmatch(line)]
    return 2 * len(rows) > len(first) and not all(map(_TIME_OF_DAY.fullmatch, rows))


def read_libsvm(all_lines: Sequence[str], training: Layout, progress: Progress) -> Table:
    from sklearn.datasets import load_svmlight_file

    lines = data_lines(all_lines, part_of(progress, 0, 0.1))
    pieces = []
    for batch in batches(len(lines.texts), part_of(progress, 0.1, 1), 2000):
        for text, number in zip(lines.texts[batch], lines.numbers[batch].tolist(), strict=True):
            if not _ROW.fullmatch(text):
                raise LineError(number, f"{quoted(text)} is not a class followed by pairs such as 3:0.25.")
        with damaged("a LIBSVM file, whose indices rise along each line"):
            data = io.BytesIO("\n".join(lines.texts[batch]).encode())
            rows, classes = load_svmlight_file(data, zero_based=True)
        pieces.append((batch, rows, classes))

    # A feature that is always 0 is never written, so a test file may lack the training file's last ones.
    known = [int(match[1]) for column in training.columns if (match := _FEATURE.fullmatch(column.header))]
    first = min([1, *known, *(int(rows.indices.min(initial=1)) for _, rows, _ in pieces)])
    stop = max([*(index + 1 for index in known), *(rows.shape[1] for _, rows, _ in pieces)])
    check_size(len(lines.texts), stop - first)
    values = np.zeros((len(lines.texts), stop), order="F")
    for batch, rows, _ in pieces:
        values[batch, : rows.shape[1]] = rows.toarray()
    labels = Column.of_numbers("class", np.concatenate([labels for *_, labels in pieces]), Role.CLASS)
    features = [Column.of_numbers(f"feature {at}", values[:, at], Role.FEATURE) for at in range(first, stop)]
    return Table([labels, *features], lines.numbers)
