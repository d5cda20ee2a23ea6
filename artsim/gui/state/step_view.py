"""What a lesson's step shows: its frames and its view. The guide, the editor and exports all ask here."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from artsim.core.errors import InputError
from artsim.files.lessons import DEMO_NAMES, PLAY_SPEEDS, Lesson, Step, find_lesson, text_of
from artsim.files.python.keywords import check_names
from artsim.files.reading.problems import naming
from artsim.gui.state.view_fields import adapter, check_indices, checked
from artsim.gui.state.view_state import LessonView, ViewState
from artsim.sim import navigation
from artsim.sim.frame import Frame
from artsim.sim.navigation import Bookmark
from artsim.sim.run import Run

# The fields that a step holds. None of them may name a file.
HELD = (
    *("centre", "tab", "shows_map", "shows_sketchpad", "pinned"),
    *("data_mode", "table_part", "axes", "components", "colours_by_class", "selected_points"),
    *("canvas_range", "territories", "selected_row"),
    *("category_sort", "first_feature", "shows_singletons", "shows_members"),
    *("weights_mode", "weights_form", "map_measure", "map_categories", "map_first_range"),
    *("accuracy_part", "test_conditions", "test_outcome", "matches_part", "sorts_alarms"),
    *("shows_all_candidates", "shows_sweeps", "voters", "story_category", "story_part"),
    *("compare_aspect", "compare_value", "compare_model", "digit_strokes", "digit_example"),
    *("signature_strokes", "forgery_strokes"),
)
_CENTRES = "circuit", "neurons", "categories"
_TABS = "dynamics", "accuracy", "why", "story", "breakpoints", "compare", "order", "matches"
_NONE = "none"  # in a list, since TOML has no such value


def read_lesson(source: str | Path) -> Lesson:
    """A file or `lesson:NAME`, with the view of each step checked."""
    lesson = find_lesson(source)
    for number, step in enumerate(lesson.steps, 1):
        with naming(f"{Path(source).name}: The view of step {number}"):
            view = ViewState(**_own_fields(step))
            if step.experiment:
                check_indices(view, step.experiment.data, sys.maxsize)
    return lesson


def _own_fields(step: Step) -> dict[str, Any]:
    check_names(step.view, ["pin", *HELD], "key")
    values = {}
    for name, value in step.view.items():
        given = [None if each == _NONE else each for each in value] if isinstance(value, list) else value
        values[name] = checked(name, given)
        if name.endswith("_strokes") and not all(values[name]):
            raise InputError(f"{name} has a stroke with no points.")
    if "pin" in values:
        values["pinned"] = values.pop("pin") - 1
    for name, known in ("centre", _CENTRES), ("tab", ("", *_TABS)):
        if values.get(name, known[0]) not in known:
            raise InputError(
                f"{name} cannot be “{values[name]}”. It can be {', '.join(filter(None, known))}."
            )
    return values


def frames_of(step: Step, run: Run) -> Iterator[Frame]:
    """The frames at which it rests: each phase up to `until`, or only both ends if it plays by itself."""
    frame = step.start.frame_in(run)
    yield frame
    last = step.until.frame_in(run) if step.until and not step.is_slide else frame
    while (frame.index, frame.step_number) < (last.index, last.step_number):
        frame = last if step.play else navigation.next_phase(frame)
        yield frame


def is_before(first: Bookmark, second: Bookmark, run: Run) -> bool:
    a, b = first.frame_in(run), second.frame_in(run)
    return (a.index, a.step_number) < (b.index, b.step_number)


def view_changes(step: Step, in_lecture: bool) -> dict[str, Any]:
    """For `Session.change_view`. What the step does not set is as usual, whatever came before it."""
    focus = "all" if step.is_slide or step.focus in DEMO_NAMES else step.focus
    usual = ViewState(tab=focus if focus in _TABS else "", shows_map=focus == "map")
    if step.experiment:
        usual = usual.completed_for(step.experiment)
    own = ({"centre": focus} if focus in _CENTRES else {}) | _own_fields(step)
    changes = {name: getattr(usual, name) for name in HELD}
    del changes["selected_row"]  # it follows the run
    changes |= own
    if step.is_slide:  # the panels under it may show another experiment
        changes = {}
    if step.play:
        changes["speed"] = PLAY_SPEEDS[step.play]
    return changes | {
        "holds_centre": "centre" in own,
        "demo": step.focus if step.focus in DEMO_NAMES else "",
        "lecture": focus if in_lecture else "",
    }


def lesson_view(lesson: Lesson, number: int, run: Run | None) -> LessonView:
    """The words of a step, which counts from 0. `run` is that of its experiment, once it is there."""
    step = lesson.steps[number]
    return LessonView(
        step.title,
        text_of(step, run),
        number + 1,
        len(lesson.steps),
        has_questions=any(each.ask or each.question for each in lesson.steps),
        is_slide=step.is_slide,
        pictures=step.pictures,
    )


def view_of_step(lesson: Lesson, number: int, run: Run | None, base: ViewState) -> ViewState:
    """`base` gives the theme, and says whether this is a lecture."""
    changes = view_changes(lesson.steps[number], bool(base.lecture))
    return replace(base, lesson=lesson_view(lesson, number, run), **changes)


def captured(step: Step, frame: Frame, view: ViewState) -> Step:
    """The step with the experiment, the position and the view that are on show."""
    frame = frame.probed or frame
    start = Bookmark.of(frame)
    focus = view.demo or view.lecture or view.tab or ("map" if view.shows_map else "all")
    if step.focus == "slide":
        focus = "slide"
    elif step.focus in ("data", "circuit", "neurons", "weights") and focus == "all" and not view.lecture:
        focus = view.centre if step.focus in _CENTRES else step.focus  # only a lecture shows the difference
    elif focus == "breakpoints" or (focus == "all" and not view.lecture):
        focus = "categories" if view.centre == "categories" else "all"
    step = replace(step, experiment=frame.experiment, start=start, focus=focus, view={})
    if step.until and not is_before(start, step.until, frame.run):
        step = replace(step, until=None, play="")
    if step.is_slide:
        return step
    presented = frame.presentation.source if frame.presentation else view.selected_row
    usual = view_changes(step, False) | {"selected_row": presented}
    is_hidden = {"tab": view.lecture, "shows_map": view.lecture, "selected_row": not frame.data.is_patterns}
    held = {name: getattr(view, name) for name in HELD if not is_hidden.get(name)}
    own = {name: _as_written(name, value) for name, value in held.items() if value not in (usual[name], None)}
    if "pinned" in own:
        own["pin"] = own.pop("pinned") + 1
    return replace(step, view=own)


def _as_written(name: str, value: Any) -> Any:
    plain = adapter(name).dump_python(checked(name, value), mode="json", exclude_none=True)
    return [_NONE if each is None else each for each in plain] if isinstance(plain, list) else plain
