"""What the user may decide about a file, and how columns are named on the command line."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from numpy.typing import ArrayLike

from artsim.core.errors import InputError
from artsim.core.numbers import counted
from artsim.files.reading.problems import Option, quoted

Scaling = Literal["auto", "column", "shared", "none"]
DecimalMark = Literal[".", ","]
Bounds = tuple[ArrayLike, ArrayLike]  # low and high: one number each, or one per feature


class Role(StrEnum):
    FEATURE = "feature"
    ONE_HOT = "one-hot"
    CLASS = "class"
    NAME = "name"
    IGNORED = "ignored"


INPUTS = (Role.FEATURE, Role.ONE_HOT)


@dataclass(frozen=True)
class Choices:
    """Whatever is left at its default is decided from the file."""

    label: str | None = None  # a name, a number from 1, a range of 0/1 columns, or "none"
    columns: str | None = None  # names, numbers from 1 and ranges, between commas
    roles: Mapping[int, Role] = field(default_factory=dict)  # by column from 0; these have the last word
    grid: tuple[int, int] | None = None  # height, width; pictures are resized to it
    scaling: Scaling = "auto"
    bounds: Bounds | None = None  # the values that become 0 and 1, in place of automatic scaling
    grey: bool | None = None  # whether pictures keep their grey levels
    skips_bad_columns: bool = False  # those of numbers in which some cell is no number
    skip: int | None = None  # lines. With 0, a first line that looks like sizes is a row.
    part: str | None = None  # a sheet or a variable
    encoding: str | None = None
    decimal: DecimalMark | None = None
    ink: str | None = None  # the marks that are 1
    transpose: bool = False  # samples are columns

    @property
    def given_options(self) -> set[Option]:
        """Those that would change the result unnoticed if a file had no use for them."""
        options = Option.SKIP, Option.PART, Option.INK, Option.TRANSPOSE
        return {option for option in options if getattr(self, option)}

    def loads_like(self, other: "Choices") -> bool:
        """Whether a table that was loaded with one serves the other too."""
        names = ("skip", "part", "encoding", "decimal", "ink", "transpose")
        return all(getattr(self, name) == getattr(other, name) for name in names)


AUTOMATIC = Choices()


def name_key(header: str) -> str:
    """Names match whatever their case and spacing."""
    return " ".join(header.casefold().split())


def find_column(wanted: str, headers: Sequence[str]) -> int:
    """A number within the table's width is a position, even where headers are numbers too."""
    wanted = wanted.strip()
    if re.fullmatch(r"\d{1,9}", wanted) and 1 <= int(wanted) <= len(headers):
        return int(wanted) - 1
    found = [index for index, header in enumerate(headers) if header == wanted] or [
        index for index, header in enumerate(headers) if name_key(header) == name_key(wanted)
    ]
    if wanted and len(found) == 1:
        return found[0]
    if wanted and found:
        raise InputError(f"{len(found)} columns are named {quoted(wanted)}. Give the column's number.")
    names = [quoted(header) for header in headers if header]
    listed = f": {', '.join(names[:12])}{', …' * (len(names) > 12)}" if names else ", numbered from 1"
    raise InputError(
        f"There is no column {quoted(wanted)}. It has {counted(len(headers), 'column')}{listed}."
    )


def find_columns(wanted: str, headers: Sequence[str]) -> set[int]:
    found: set[int] = set()
    for part in [wanted] if wanted.strip() in headers else wanted.split(","):
        ends = re.fullmatch(r"\s*(\d+)\s*-\s*(\d+)\s*", part)
        if ends and part.strip() not in headers:
            first, last = sorted(find_column(end, headers) for end in ends.groups())
            found.update(range(first, last + 1))
        else:
            found.add(find_column(part, headers))
    return found
