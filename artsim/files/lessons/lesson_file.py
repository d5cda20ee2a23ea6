"""The .lesson file: TOML that stands alone. Opening one runs no code and follows no path."""

import tomllib
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError

from artsim.core.errors import InputError
from artsim.files.known_file import fingerprint
from artsim.files.lessons.lesson import DEMO_NAMES, PANEL_NAMES, Lesson, Source, Step
from artsim.files.lessons.positions import read_position
from artsim.files.lessons.recipes import Recipe, Table
from artsim.files.reading.decoding import decode_lines
from artsim.files.reading.problems import naming, opening
from artsim.sim.experiment import Experiment

SUFFIX = ".lesson"
FORMAT = "artsim lesson"
VERSION = 2

LARGEST_FILE = 256 << 20
TOO_LARGE = f"A lesson holds at most {LARGEST_FILE >> 20} MB, with the data of its experiments."
_NOT_A_LESSON = "It is damaged, or is not an artsim lesson"


class StepTable(Table):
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
    steps: Annotated[list[StepTable], Field(min_length=1)]
    experiments: dict[str, Recipe]


def open_lesson(path: Path) -> Lesson:
    with naming(path.name):
        content = _content(path)
        text = "\n".join(decode_lines(content))
        table = _checked(_parsed(text))
        experiments = {}
        steps = []
        for name, recipe in table.experiments.items():
            with naming(f"Experiment “{name}”"):
                experiments[name] = recipe.experiment(table.version)
        for number, step in enumerate(table.steps, 1):
            with naming(f"Step {number}"):
                steps.append(_assemble(step, experiments))
    source = Source(
        text, tuple(steps), experiments, "\r\n" if b"\r" in content else "\n", fingerprint(content)
    )
    return Lesson(table.title, source.steps, source)


def _content(path: Path) -> bytes:
    with opening():
        content = path.read_bytes() if path.stat().st_size <= LARGEST_FILE else None
    if content is None:
        raise InputError(TOO_LARGE)
    return content


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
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


def _assemble(table: StepTable, experiments: dict[str, Experiment]) -> Step:
    if table.experiment not in experiments:
        raise InputError(f"The lesson has no experiment “{table.experiment}”.")
    if table.focus not in (known := PANEL_NAMES + DEMO_NAMES):
        raise InputError(f"The focus cannot be “{table.focus}”. It can be {', '.join(known)}.")
    start = read_position(table.start)
    until = None if table.until is None else read_position(table.until)
    return Step(table.title, table.text, experiments[table.experiment], start, until, table.focus, table.ask)
