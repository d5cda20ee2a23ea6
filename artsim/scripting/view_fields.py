"""The keywords of a figure or an export that say how the run is viewed."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from pydantic import TypeAdapter, ValidationError

from artsim.core.errors import InputError
from artsim.files.python.keywords import abridged, check_names, plain
from artsim.gui.state.view_state import ViewState
from artsim.sim.frame import Frame

_SET_BY_THE_EXPORT = "zoom", "is_figure"


def view_of(frame: Frame, given: Mapping[str, Any], others: tuple[str, ...]) -> ViewState:
    """`others` are keywords that the caller has taken out, to be listed in a message."""
    types = {field.name: field.type for field in fields(ViewState) if field.name not in _SET_BY_THE_EXPORT}
    check_names(given, [*others, "pin", *types], "keyword")
    values = {
        name: _checked(name, plain(value), types.get(name, int | None)) for name, value in given.items()
    }
    if (pin := values.pop("pin", None)) is not None:
        if not 1 <= pin <= frame.run.network.count:
            raise InputError(f"There is no category {pin} to pin: they are 1 to {frame.run.network.count}.")
        values["pinned"] = pin - 1
    if "centre" in values:
        values.setdefault("holds_centre", True)
    view = ViewState(**values)
    _check_indices(view, frame)
    return view


def _checked(name: str, value: Any, kind: Any) -> Any:
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        reason = error.errors()[0]["msg"].replace("Input should", "it must").partition(", unable")[0]
        raise InputError(f"{name} cannot be {abridged(value)}: {reason}.") from None


def _check_indices(view: ViewState, frame: Frame) -> None:
    data = frame.data
    counts = {
        "axes": (view.axes or (), data.features),
        "components": (view.components, data.features),
        "selected_row": ([view.selected_row], data.rows),
        "selected_points": (view.selected_points, data.rows),
        "pinned": ([view.pinned], frame.run.network.count + 1),
        "story_category": ([view.story_category], frame.run.network.count),
    }
    for name, (indices, count) in counts.items():
        if any(index is not None and not 0 <= index < max(count, 2) for index in indices):
            raise InputError(
                f"{name} counts from 0 to {count - 1} here, so it cannot be {getattr(view, name)}."
            )
    if view.axes is not None and len(view.axes) != 2:
        raise InputError(f"axes must be two features, such as (0, 1), and not {view.axes}.")
