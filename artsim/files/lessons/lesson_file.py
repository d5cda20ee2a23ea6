"""The .lesson file: TOML that stands alone. Opening one runs no code and follows no path."""

import tomllib
from pathlib import Path
from typing import Annotated, Any

import tomli_w
from pydantic import Field, ValidationError

from artsim.core.errors import InputError
from artsim.files.atomic import write_atomically
from artsim.files.lessons.lesson import DEMO_NAMES, PANEL_NAMES, Lesson, Step
from artsim.files.lessons.positions import position_text, read_position
from artsim.files.lessons.recipes import Recipe, Table
from artsim.files.reading.decoding import decode_lines
from artsim.files.reading.problems import naming, opening
from artsim.sim.experiment import Experiment

SUFFIX = ".lesson"
FORMAT, VERSION = "artsim lesson", 1

_LARGEST_FILE = 256 << 20
_TOO_LARGE = f"A lesson holds at most {_LARGEST_FILE >> 20} MB, with the data of its experiments."
_NOT_A_LESSON = "It is damaged, or is not an artsim lesson"


class _Step(Table):
    title: str
    text: str = ""
    experiment: str
    start: str = "start"
    until: str | None = None
    focus: str = "all"
    ask: bool = False


class _File(Table):
    format: str
    version: int
    title: str
    steps: Annotated[list[_Step], Field(min_length=1)]
    experiments: dict[str, Recipe]


def save_lesson(lesson: Lesson, path: Path) -> None:
    """Each experiment is captured once, however many steps show it."""
    if not lesson.steps:
        raise InputError("A lesson needs at least one step.")
    experiments = dict.fromkeys(step.experiment for step in lesson.steps)
    names = {experiment: str(number) for number, experiment in enumerate(experiments, 1)}
    told = _File(
        format=FORMAT,
        version=VERSION,
        title=lesson.title,
        steps=[_describe(step, names[step.experiment]) for step in lesson.steps],
        experiments={name: Recipe.capturing(experiment) for experiment, name in names.items()},
    )
    text = tomli_w.dumps(told.model_dump(exclude_defaults=True), multiline_strings=True)
    content = text.encode("utf-8", "replace")
    if len(content) > _LARGEST_FILE:
        raise InputError(_TOO_LARGE)
    with write_atomically(path) as file:
        file.write(content)


def _describe(step: Step, experiment: str) -> _Step:
    return _Step(
        title=step.title,
        text=step.text,
        experiment=experiment,
        start=position_text(step.start),
        until=step.until and position_text(step.until),
        focus=step.focus,
        ask=step.ask,
    )


def open_lesson(path: Path) -> Lesson:
    with naming(path.name):
        told, experiments, steps = _checked(_parsed(path)), {}, []
        for name, recipe in told.experiments.items():
            with naming(f"Experiment “{name}”"):
                experiments[name] = recipe.experiment()
        for number, step in enumerate(told.steps, 1):
            with naming(f"Step {number}"):
                steps.append(_assemble(step, experiments))
    return Lesson(told.title, tuple(steps))


def _parsed(path: Path) -> dict[str, Any]:
    with opening():
        content = path.read_bytes() if path.stat().st_size <= _LARGEST_FILE else None
    if content is None:
        raise InputError(_TOO_LARGE)
    try:
        return tomllib.loads("\n".join(decode_lines(content)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{_NOT_A_LESSON}: {error}.") from None
    except (ValueError, RecursionError):
        raise InputError(f"{_NOT_A_LESSON}.") from None


def _checked(fields: dict[str, Any]) -> _File:
    if fields.get("format") != FORMAT:
        raise InputError(f"{_NOT_A_LESSON}.")
    if isinstance(version := fields.get("version"), int) and version > VERSION:
        raise InputError(
            f"A newer release of artsim wrote it, in format {version}. Update artsim to open it."
        )
    try:
        return _File.model_validate(fields)
    except ValidationError as error:
        problem = error.errors()[0]
        *place, key = (part + 1 if isinstance(part, int) else part for part in problem["loc"])
        fault = {"missing": "is missing", "extra_forbidden": "is not a key that lessons have"}.get(
            problem["type"], f"is wrong: {problem['msg'].replace('Input should', 'it must')}"
        )
        where = f"In {' '.join(map(str, place))}, " * bool(place)
        raise InputError(f"{where}“{key}” {fault}.") from None


def _assemble(told: _Step, experiments: dict[str, Experiment]) -> Step:
    if told.experiment not in experiments:
        raise InputError(f"The lesson has no experiment “{told.experiment}”.")
    if told.focus not in (known := PANEL_NAMES + DEMO_NAMES):
        raise InputError(f"The focus cannot be “{told.focus}”. It can be {', '.join(known)}.")
    start, until = read_position(told.start), None if told.until is None else read_position(told.until)
    return Step(told.title, told.text, experiments[told.experiment], start, until, told.focus, told.ask)
