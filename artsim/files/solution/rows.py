"""A data set's rows on paper, with their names and classes."""

from collections.abc import Iterator

from artsim.core.numbers import exact
from artsim.files.solution.blocks import Block, Grids, Paragraph, Table
from artsim.files.solution.limits import MOST_ROWS, cut_name, how_many_fit, left_out
from artsim.files.solution.vectors import vectors
from artsim.sim.dataset import Dataset

_LONGEST_LIST = 600  # characters of names in a paragraph
_LONGEST_ROW = 70  # characters of values that leave room for a name and a class


def _numbers(data: Dataset, count: int) -> list[str]:
    return [str(number) for number in data.row_numbers[:count].tolist()]


def row_table(data: Dataset, count: int, caption: str = "", **more: list[str]) -> Table:
    """The first rows, in the columns that are not empty."""
    columns = {
        data.noun.capitalize(): _numbers(data, count),
        "Name": [cut_name(data.row_name(row)) for row in range(count)],
        "Class": [cut_name(data.class_name(row)) for row in range(count)],
    } | more
    return Table.of_columns(caption, {header: cells for header, cells in columns.items() if any(cells)})


def listed(data: Dataset, caption: str) -> Iterator[Block]:
    """In one table, if a row's values fit on its line."""

    def values(count: int) -> Table | Grids:
        return vectors(data, caption, _numbers(data, count), data.values[:count], exact)

    if not data.rows:
        return
    count = how_many_fit(data.rows, MOST_ROWS, values(1))
    yield from left_out(count, data.rows, data.noun)
    names = row_table(data, count)
    numbers = values(count)
    if isinstance(numbers, Table) and _fits_beside_names(numbers, names):
        rows = [first + rest[1:] for first, rest in zip(names.rows, numbers.rows, strict=True)]
        yield Table(caption, names.header + numbers.header[1:], rows, text_columns=len(names.header))
    else:
        yield numbers
        if len(names.header) > 1:
            text = "; ".join(_described(data, row) for row in range(count)) + "."
            yield Paragraph(text) if len(text) <= _LONGEST_LIST else names


def _described(data: Dataset, row: int) -> str:
    name = cut_name(data.row_name(row))
    class_name = cut_name(data.class_name(row))
    parts = name and f"“{name}”", class_name and f"class “{class_name}”"
    return f"{data.row_number(row)}: {', '.join(filter(None, parts)) or 'no name'}"


def _fits_beside_names(numbers: Table, names: Table) -> bool:
    longest = max(len(" ".join(row)) for row in numbers.rows)
    return len(numbers.rows) == len(names.rows) and (len(names.header) == 1 or longest <= _LONGEST_ROW)
