"""Weka's ARFF files: declared attributes over a comma-separated table.

The rows go through the same parser as other tables. scipy's reader refuses string attributes,
sparse rows and accented values, and its errors name no line.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from artsim.core.errors import InputError
from artsim.core.progress import Progress, part_of
from artsim.files.reading.batches import batches
from artsim.files.reading.choices import Role
from artsim.files.reading.limits import check_table_size
from artsim.files.reading.problems import LineError, quoted
from artsim.files.reading.source import Column, Table
from artsim.files.reading.table.cells import parse_columns
from artsim.files.reading.table.lines import Lines, data_lines
from artsim.files.reading.table.records import even_records
from artsim.files.reading.table.separators import Separator, sample

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(
    rf"\s*@attribute\s+({_QUOTED}|[^\s{{]++)\s*+"
    rf"(?:\{{((?:{_QUOTED}|[^}}])*+)\}}|(numeric|real|integer|string|date)\b)",
    re.I,
)
_VALUE = re.compile(rf"{_QUOTED}|[^\s,]++")
_CELL = re.compile(rf"\s*+(?:({_QUOTED})\s*+|([^,]*+))(?:,|$)")
_WEIGHT = re.compile(r"[,\s]\s*+\{\s*+[\d.eE+-]++\s*+\}$")
_UP_TO_COMMENT = re.compile(rf"(?:(?<![^\s,])(?:{_QUOTED})|[^%])*+")
_UP_TO_SPACED_COMMENT = re.compile(rf"(?:(?<![^\s,])(?:{_QUOTED})|[^%]|(?<=\S)%)*+")
_SPARSE_CELL = re.compile(rf"\s*+(\d{{1,9}})\s++({_QUOTED}|[^\s,]++)\s*+(?:,|$)")


class Attribute(NamedTuple):
    name: str
    is_numeric: bool
    values: list[str]  # those that a nominal attribute may take


def is_arff(lines: Sequence[str]) -> bool:
    statements = (text for line in lines if (text := line.strip()) and not text.startswith(("%", "#", "```")))
    return any(text.lower().startswith(("@relation", "@attribute")) for text in islice(statements, 5))


def read_arff(all_lines: Sequence[str], progress: Progress) -> Table:
    lines = data_lines(all_lines, part_of(progress, 0, 0.2), comments="%")
    start = next(
        (at for at, text in enumerate(lines.texts, 1) if text.lstrip().lower().startswith("@data")), 0
    )
    attributes = _attributes(lines.part(0, start))
    body = lines.part(start)
    if not attributes or not body.texts:
        raise InputError("An ARFF file needs @attribute lines, then a @data line, then its rows.")
    width = len(attributes)
    if not any(value.startswith("#") for value in attributes[0].values):
        body = _without_hash_comments(body, attributes)
    check_table_size(len(body.texts), width)

    first = "".join(sample(body.texts))
    quote = '"' if first.count('"') > first.count("'") else "'"
    aligned = "," not in first and width > 1 and not first.lstrip().startswith("{")
    separator = Separator(" " if aligned else ",", aligned, quote, escape="\\")
    # In a file whose values are like 10%, a comment needs a space before it.
    has_percents = any("%" in value for attribute in attributes for value in attribute.values)
    up_to_comment = _UP_TO_SPACED_COMMENT if has_percents else _UP_TO_COMMENT
    needs_care = re.compile("[%{'\"]".replace(quote, ""))
    texts = list(body.texts)
    notes = set[str]()
    for batch in batches(len(texts), part_of(progress, 0.2, 0.3), 2000):
        for at in range(batch.start, batch.stop) if needs_care.search("".join(texts[batch])) else ():
            text, weights = _WEIGHT.subn("", up_to_comment.findall(texts[at])[0].strip())
            if weights:
                notes.add("instance weights ignored")
            if text.startswith("{"):
                texts[at] = _dense(text.rstrip(", "), int(body.numbers[at]), attributes, separator)
            else:
                texts[at] = separator.join(map(_unquote, _VALUE.findall(text)) if aligned else _cells(text))
    records = even_records(Lines(texts, body.numbers), separator, width, width, part_of(progress, 0.3, 0.4))
    names = [attribute.name for attribute in attributes]
    columns, _ = parse_columns(records, separator, names, part_of(progress, 0.4, 1))
    label = _class_index(attributes)
    declared = [_as_declared(columns[at], attributes[at], at == label) for at in range(width)]
    return Table(declared, body.numbers, notes=tuple(notes))


def _without_hash_comments(body: Lines, attributes: list[Attribute]) -> Lines:
    """ARFF has no # comments, but people write them. A row may start with # if it starts with a string."""
    if "#" not in "".join(body.texts):
        return body
    is_text = not attributes[0].is_numeric and not attributes[0].values
    kept = [
        at
        for at, text in enumerate(body.texts)
        if not text.lstrip().startswith("#") or (is_text and len(_cells(text)) >= len(attributes))
    ]
    if not kept:
        raise InputError("It has no rows below its @data line.")
    return Lines([body.texts[at] for at in kept], body.numbers[kept])


def _cells(text: str) -> list[str]:
    cells = [_unquote(in_quotes) if in_quotes else bare.strip() for in_quotes, bare in _CELL.findall(text)]
    return cells if text.endswith(",") else cells[:-1]


def _attributes(lines: Lines) -> list[Attribute]:
    attributes = []
    for text, number in zip(lines.texts, lines.numbers.tolist(), strict=True):
        if match := _ATTRIBUTE.match(text):
            name, values, kind = match.groups("")
            is_numeric = kind.lower() in ("numeric", "real", "integer")
            attributes.append(
                Attribute(_unquote(name), is_numeric, list(map(_unquote, _VALUE.findall(values))))
            )
        elif text.lstrip().lower().startswith("@attribute"):
            raise LineError(
                number, f"{quoted(text.strip())} is not a numeric, nominal, string or date attribute."
            )
    return attributes


def _class_index(attributes: list[Attribute]) -> int | None:
    """The nominal attribute named "class" or else, as in Weka, the last."""
    nominal = [at for at, attribute in enumerate(attributes) if attribute.values]
    named = [at for at in nominal if attributes[at].name.lower() == "class"]
    return next((at for at in (*named, len(attributes) - 1) if at in nominal), None)


def _as_declared(column: Column, attribute: Attribute, is_class: bool) -> Column:
    is_bit = bool(attribute.values) and set(attribute.values) <= {"-1", "0", "1"}
    is_numeric = attribute.is_numeric or (is_bit and column.is_numeric)
    return replace(column, is_numeric=is_numeric, stated_role=Role.CLASS if is_class else None)


def _dense(text: str, line: int, attributes: list[Attribute], separator: Separator) -> str:
    """A sparse row in full. What it leaves out is 0, or a nominal attribute's first value."""
    cells = [attribute.values[0] if attribute.values else "0" for attribute in attributes]
    inside = text[1:].removesuffix("}").strip()
    position = 0
    while (match := _SPARSE_CELL.match(inside, position)) and int(match[1]) < len(cells):
        cells[int(match[1])] = _unquote(match[2])
        position = match.end()
    if position < len(inside) or not text.endswith("}"):
        raise LineError(line, f"{quoted(text)} is not a sparse row of {len(cells)} attributes.")
    return separator.join(cells)


def _unquote(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if re.fullmatch(_QUOTED, text) else text
