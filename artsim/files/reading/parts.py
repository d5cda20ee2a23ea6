"""The names of a file's sheets and variables."""

import re
from collections.abc import Sequence
from enum import Enum

from artsim.files.reading.problems import Option, ReadError, listed, quoted


class Split(Enum):
    """What a part's name says that it is for."""

    TRAINING = "train|trn|learn|(?<![a-z]{2})tr$"
    TEST = "test|tst|(?<![a-z]{2})te$"
    VALIDATION = "valid|val(?![a-z])"


def split_of(name: str) -> Split | None:
    return next((split for split in Split if re.search(split.value, name.lower())), None)


def find_part(wanted: str, parts: Sequence[str]) -> str:
    """By its name in any case, or else by its struct's name or its field's."""
    key = wanted.strip().casefold()
    step = re.compile(rf"(^|\.){re.escape(key)}($|[.({{])")
    found = (
        [part for part in parts if part == wanted]
        or [part for part in parts if part.strip().casefold() == key]
        or [part for part in parts if step.search(part.casefold())]
    )
    if not found:
        raise ReadError(f"It has no part {quoted(wanted)}. It has {listed(parts, 12)}.", Option.PART)
    return found[0]
