"""A call of `artsim.run`, and one for its figure, as lines of Python."""

import json
import textwrap
from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from artsim.core.errors import InputError
from artsim.core.kind import ModelKind
from artsim.files.python.opening import Call
from artsim.files.reading import Source
from artsim.models import file_of

MOST_NUMBERS = 100_000
_WIDTH = 100
_LONGEST_IN_A_CALL = 60
_INDENT = "    "


def python_lines(call: Call, figure: Mapping[str, Any]) -> str:
    """Long values are named before the call. `figure` has the keywords of the window's picture."""
    source = call.source.file if isinstance(call.source, Source) else call.source
    keywords = dict(call.keywords)
    if isinstance(kind := call.model, ModelKind):
        keywords = {"model": file_of(kind) or kind.saved_name} | keywords
    if sum(map(_size, (source, *keywords.values()))) > MOST_NUMBERS:
        advice = "Save the experiment, and copy it again."
        raise InputError(f"The lines would hold more than {MOST_NUMBERS:,} numbers. {advice}")
    lines = ["import artsim", *["import pandas as pd"] * isinstance(source, pd.DataFrame), ""]

    def argument(name: str, value: Any) -> str:
        text = _literal(value)
        if isinstance(value, str | Path) or (len(text) <= _LONGEST_IN_A_CALL and name not in ("X", "y")):
            return text
        lines.append(f"{name} = {_block(value)}")
        return name

    arguments = [argument("X", source), *([] if call.y is None else [argument("y", call.y)])]
    arguments += [f"{name}={argument(name, value)}" for name, value in keywords.items()]
    shown = ['"window"', *(f"{name}={_literal(value)}" for name, value in figure.items())]
    return "\n".join([*lines, _call("run = artsim.run", arguments), _call("run.figure", shown), ""])


def _size(value: Any) -> int:
    if isinstance(value, tuple):
        return sum(map(_size, value))
    return len(value) if isinstance(value, list) else value.size if hasattr(value, "size") else 1


def _call(start: str, arguments: list[str]) -> str:
    line = f"{start}({', '.join(arguments)})"
    return (
        line
        if len(line) <= _WIDTH
        else "\n".join([f"{start}(", *(f"{_INDENT}{each}," for each in arguments), ")"])
    )


def _literal(value: Any) -> str:
    if isinstance(value, Path):
        return _literal(value.absolute().as_posix())
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False) if value.isprintable() else repr(str(value))
    if isinstance(value, np.ndarray | np.generic | pd.DataFrame):
        return _literal(np.asarray(value).tolist())
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_literal(key)}: {_literal(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_literal, value))}{',' * (len(value) == 1)})"
    return _literal(value.value) if isinstance(value, Enum) else repr(value)


def _block(value: Any) -> str:
    """A table has a line for each row, and a list as many items on a line as fit."""
    if isinstance(value, pd.DataFrame):
        parts = f"{_block(value.to_numpy())},\ncolumns={_block(list(value.columns))},"
        return f"pd.DataFrame(\n{textwrap.indent(parts, _INDENT)}\n)"
    if len(text := _literal(value)) <= _LONGEST_IN_A_CALL or isinstance(value, Mapping):
        return text
    if isinstance(value, tuple):
        return "(\n" + textwrap.indent("".join(f"{_block(each)},\n" for each in value), _INDENT) + ")"
    lines = [""]
    for item in (f"{_literal(each)}," for each in value):
        if lines[-1] and (item[0] in "[{" or len(lines[-1]) + len(item) > _WIDTH - 2 * len(_INDENT)):
            lines.append("")
        lines[-1] = f"{lines[-1]} {item}".lstrip()
    return "\n".join(["[", *(_INDENT + line for line in lines), "]"])
