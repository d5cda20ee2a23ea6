"""TOML text in sections, so that one can be added or removed while the others stay as they were typed.

tomlkit alone would gather steps that stand between experiments, and leave their comments behind."""

import re
import tomllib
from functools import lru_cache
from typing import Any, NamedTuple

_HEADER = re.compile(r"^(?=[ \t]*\[)", re.MULTILINE)


class Section(NamedTuple):
    """A table from its header on, or the keys before the first header."""

    body: str
    fields: dict[str, Any]
    gap: str = ""  # the comments and blank lines after it, which are about what follows


def _fields(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None


@lru_cache(maxsize=1)  # the editor saves the same source after each change
def sections_of(text: str) -> tuple[Section, ...]:
    """A line that only looks like a header is in a string or a list, so the text before it does not parse."""
    sections = []
    pending = ""
    for piece in _HEADER.split(text.removesuffix("\n") + "\n"):
        pending += piece
        if (fields := _fields(pending)) is not None:
            end = _end_of_body(pending)
            sections.append(Section(pending[:end], fields, pending[end:]))
            pending = ""
    return tuple(sections)


def _end_of_body(text: str) -> int:
    end = len(text)
    while end:
        start = text.rfind("\n", 0, end - 1) + 1
        line = text[start:end].strip()
        may_end_a_string = '"""' in line or "'''" in line
        if line[:1] not in ("", "#") or (may_end_a_string and _fields(text[:start]) is None):
            break
        end = start
    return end
