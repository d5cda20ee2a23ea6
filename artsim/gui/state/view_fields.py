"""Checking fields of the view state that come from outside: a script's keywords, or a lesson's step."""

from dataclasses import fields
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from artsim.core.errors import InputError
from artsim.files.python.keywords import abridged
from artsim.gui.state.view_state import ViewState
from artsim.sim.dataset import Dataset

# `pin` is `pinned`, counted from 1.
_TYPES: dict[str, Any] = {"pin": int | None} | {field.name: field.type for field in fields(ViewState)}


@cache
def adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(_TYPES[name])


def checked(name: str, value: Any) -> Any:
    try:
        return adapter(name).validate_python(value)
    except ValidationError as error:
        reason = error.errors()[0]["msg"].replace("Input should", "it must").partition(", unable")[0]
        raise InputError(f"{name} cannot be {abridged(value)}: {reason}.") from None


def check_indices(view: ViewState, data: Dataset, categories: int) -> None:
    counts = {
        "axes": (view.axes or (), data.features),
        "components": (view.components, data.features),
        "selected_row": ([view.selected_row], data.rows),
        "selected_points": (view.selected_points, data.rows),
        "pinned": ([view.pinned], categories + 1),
        "story_category": ([view.story_category], categories),
    }
    for name, (indices, count) in counts.items():
        if any(index is not None and not 0 <= index < max(count, 2) for index in indices):
            raise InputError(
                f"{name} counts from 0 to {count - 1} here, so it cannot be {getattr(view, name)}."
            )
    if view.axes is not None and len(view.axes) != 2:
        raise InputError(f"axes must be two features, such as (0, 1), and not {view.axes}.")
