"""The keywords of a figure or an export that say how the run is viewed."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from artsim.core.errors import InputError
from artsim.files.python.keywords import check_names, plain
from artsim.gui.state.view_fields import check_indices, checked
from artsim.gui.state.view_state import ViewState
from artsim.sim.frame import Frame

_SET_BY_THE_EXPORT = "zoom", "is_figure"


def view_of(frame: Frame, given: Mapping[str, Any], others: tuple[str, ...]) -> ViewState:
    """`others` are keywords that the caller has taken out, to be listed in a message."""
    names = [field.name for field in fields(ViewState) if field.name not in _SET_BY_THE_EXPORT]
    check_names(given, [*others, "pin", *names], "keyword")
    values = {name: checked(name, plain(value)) for name, value in given.items()}
    if (pin := values.pop("pin", None)) is not None:
        if not 1 <= pin <= frame.run.network.count:
            raise InputError(f"There is no category {pin} to pin: they are 1 to {frame.run.network.count}.")
        values["pinned"] = pin - 1
    if "centre" in values:
        values.setdefault("holds_centre", True)
    view = ViewState(**values)
    check_indices(view, frame.data, frame.run.network.count)
    return view
