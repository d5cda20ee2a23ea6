"""Where a call may find an experiment's rows, the most readable place first."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from artsim.core.arrays import Array
from artsim.core.choosing import NO_CLASS
from artsim.core.scale import Scale
from artsim.files.examples import example_titles
from artsim.files.python.code import MOST_NUMBERS
from artsim.files.python.keywords import READ_AS_GIVEN
from artsim.files.python.opening import Call
from artsim.files.reading import AUTOMATIC, Role
from artsim.files.reading.choices import INPUTS
from artsim.files.sources import Origin
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import all_rows


def candidate_calls(wanted: Experiment, origin: Origin | None, saved: Path | None) -> Iterator[Call]:
    if origin and isinstance(file := origin.source.file, Path) and file.exists():
        yield from (Call(origin.source, keywords=keywords) for keywords in _reading_keywords(origin))
    if saved:
        yield Call(saved)
    for name, title in example_titles().items():
        if title == wanted.data.title and not wanted.data.is_loaded:
            yield Call(f"example:{name}")
    data = all_rows(wanted)
    if data.values.size > MOST_NUMBERS:
        return
    X, y = as_arrays(data)
    keywords: dict[str, Any] = {
        "grid": data.grid,
        "names": any(names := data.row_names or ()) and list(names),
    }
    if data.feature_names and y is None:
        keywords |= {"label": "none", "columns": f"1-{data.features}"}
    if not data.is_binary:
        keywords["bounds"] = bounds_of(wanted.scale)
    yield Call(X, y, keywords={name: value for name, value in keywords.items() if value})


def _reading_keywords(origin: Origin) -> Iterator[dict[str, Any]]:
    """Chosen roles are tried by the columns' names, which reads better, and then by number."""
    choices = origin.choices
    given = {
        name: value for name in READ_AS_GIVEN if (value := getattr(choices, name)) != getattr(AUTOMATIC, name)
    }
    columns = origin.reading.columns
    if not (choices.roles or choices.skips_bad_columns):
        yield given | {name: value for name in ("label", "columns") if (value := getattr(choices, name))}
        return
    headers = [column.header for column in origin.reading.layout.columns]
    inputs, classes = (
        [headers[k] or k + 1 for k, column in enumerate(columns) if column.role in roles]
        for roles in (INPUTS, [Role.CLASS])
    )
    yield given | {"columns": inputs, "label": ",".join(map(str, classes)) or "none"}
    yield given | {"roles": {k: column.role.value for k, column in enumerate(columns, 1)}}


def as_arrays(data: Dataset) -> tuple[Array | pd.DataFrame, list[str | None] | None]:
    X = pd.DataFrame(data.values, columns=list(data.feature_names)) if data.feature_names else data.values
    has_classes = (data.labels != NO_CLASS).any()
    return X, [data.class_name(row) or None for row in range(data.rows)] if has_classes else None


def bounds_of(scale: Scale) -> tuple[Any, Any]:
    low, high = (end[0].item() if (end == end[0]).all() else end.tolist() for end in (scale.low, scale.high))
    return low, high
