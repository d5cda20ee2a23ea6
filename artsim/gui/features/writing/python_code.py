"""Edit → Copy as Python."""

from dataclasses import fields
from typing import Any

from artsim.core.progress import Progress
from artsim.gui.features.documents.document import Document
from artsim.gui.features.writing.writer import Writer
from artsim.gui.state.view_state import ViewState
from artsim.sim import navigation
from artsim.sim.frame import Frame
from artsim.sim.steps import Phase

# These follow the window's size or the step, or belong to work in hand and not to a picture of the run.
_LEFT_OUT = (
    *("zoom", "speed", "tool", "class_name", "selected_row", "pinned", "holds_centre", "canvas_range"),
    *("sketch", "lecture_sketch", "typed_line", "answers"),
)
_SETTINGS_OF_TABS = {
    "dynamics": ("shows_sweeps",),
    "accuracy": ("accuracy_part", "test_outcome"),
    "why": ("shows_all_candidates",),
    "story": ("story_category", "story_part"),
    "breakpoints": ("break_on", "break_category", "break_margin"),
    "compare": ("compare_aspect", "compare_value", "compare_model"),
    "order": ("voters",),
    "matches": ("matches_part", "sorts_alarms"),
}


def copy_as_python(writer: Writer, document: Document, view: ViewState, frame: Frame) -> None:
    origin = document.origin
    saved = document.path

    def lines(frame: Frame, progress: Progress) -> str:
        from artsim.files.python.code import python_lines  # pandas is slow to import
        from artsim.files.python.repeating.search import repeating_call

        return python_lines(repeating_call(frame.experiment, origin, saved, progress), _figure(frame, view))

    writer.copy(frame, "the lines of Python that repeat this", lines)


def _figure(frame: Frame, view: ViewState) -> dict[str, Any]:
    """The keywords with which a figure shows this step, and the settings that the user has changed."""
    follows_run = view.centre == "categories" and not view.holds_centre
    usual = ViewState(tab="", centre=view.centre if follows_run else "circuit").completed_for(
        frame.experiment
    )
    frame = frame.probed or frame
    keywords: dict[str, Any] = {} if frame.phase is Phase.FINISH else {"step": navigation.step_number(frame)}
    if view.pinned is not None and view.pinned < frame.run.network.count:
        keywords["pin"] = view.pinned + 1
    unseen = [name for tab, names in _SETTINGS_OF_TABS.items() if tab != view.tab for name in names]
    for name in (field.name for field in fields(view) if field.name not in (*_LEFT_OUT, *unseen)):
        if (value := getattr(view, name)) != getattr(usual, name) and _is_short_and_plain(value):
            keywords[name] = value
    return keywords


def _is_short_and_plain(value: object) -> bool:
    if isinstance(value, tuple):
        return len(value) <= 4 and all(isinstance(each, int | float | None) for each in value)
    return isinstance(value, str | int | float)
