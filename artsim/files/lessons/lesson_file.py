"""The .lesson file: TOML that stands alone. Opening one runs no code and follows no path."""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, PositiveInt, ValidationError, model_validator

from artsim.core.errors import InputError
from artsim.files.known_file import fingerprint
from artsim.files.lessons.lesson import (
    DEMO_NAMES,
    END,
    PANEL_NAMES,
    PLAY_SPEEDS,
    Lesson,
    OwnQuestion,
    Source,
    Step,
)
from artsim.files.lessons.markdown import picture_names
from artsim.files.lessons.pictures import Picture, read_picture
from artsim.files.lessons.positions import read_position
from artsim.files.lessons.recipes import Recipe, Table, from_base64
from artsim.files.reading.decoding import decode_lines
from artsim.files.reading.problems import naming, opening
from artsim.narration.questions import MOST_OPTIONS
from artsim.sim.experiment import Experiment

SUFFIX = ".lesson"
FORMAT = "artsim lesson"
VERSION = 2

LARGEST_FILE = 256 << 20
TOO_LARGE = f"A lesson holds at most {LARGEST_FILE >> 20} MB, with the data of its experiments."
_NOT_A_LESSON = "It is damaged, or is not an artsim lesson"


class QuestionTable(Table):
    text: str
    options: Annotated[list[str], Field(min_length=2, max_length=MOST_OPTIONS)]
    answer: PositiveInt
    reason: str = ""

    @classmethod
    def of(cls, asked: OwnQuestion) -> Self:
        return cls(text=asked.text, options=list(asked.options), answer=asked.answer + 1, reason=asked.reason)

    def question(self) -> OwnQuestion:
        return OwnQuestion(self.text, tuple(self.options), self.answer - 1, self.reason)


class StepTable(Table):
    id: str = ""
    use: str | None = None
    title: str
    text: str = ""
    markdown: bool | None = None  # by default, from version 2 on
    experiment: str | None = None
    start: str = "start"
    until: str | None = None
    focus: str = "all"
    ask: bool = False
    play: str = ""
    view: dict[str, Any] = Field(default={})
    notes: str = ""
    question: QuestionTable | None = None

    @model_validator(mode="before")
    @classmethod
    def _title_may_be_shared(cls, fields: Any) -> Any:
        return {"title": ""} | fields if isinstance(fields, dict) and "use" in fields else fields


class _PictureTable(Table):
    svg: str | None = None
    png: str | None = None
    jpeg: str | None = None

    def picture(self) -> Picture:
        match self.svg, self.png, self.jpeg:
            case str(text), None, None:
                return read_picture(text.strip().encode())
            case (None, str(text), None) | (None, None, str(text)):
                return read_picture(from_base64(text))
        raise InputError("It needs exactly one of svg, png and jpeg.")


class _File(Table):
    format: str
    version: int
    title: str
    steps: Annotated[list[StepTable], Field(min_length=1)]
    experiments: dict[str, Recipe] = Field(default={})
    pictures: dict[str, _PictureTable] = Field(default={})


class LessonFile:
    """A file's tables. An experiment or a picture is made when it is first needed."""

    def __init__(self, path: Path) -> None:
        self._content = _content(path)
        self._text = "\n".join(decode_lines(self._content))
        self.table = _checked(_parsed(self._text))
        self.experiment = cache(self._experiment)
        self.picture = cache(self._picture)

    def _experiment(self, name: str) -> Experiment:
        if name not in self.table.experiments:
            raise InputError(f"The lesson has no experiment “{name}”.")
        with naming(f"Experiment “{name}”"):
            return self.table.experiments[name].experiment(self.table.version)

    def _picture(self, name: str) -> Picture:
        with naming(f"Picture “{name}”"):
            return self.table.pictures[name].picture()

    def lesson(self, other: Callable[[str], "LessonFile"] | None = None) -> Lesson:
        """`other` gives the file of a lesson whose steps this one may use."""
        experiments = {name: self.experiment(name) for name in self.table.experiments}
        pictures = {name: self.picture(name) for name in self.table.pictures}
        steps = []
        for number, table in enumerate(self.table.steps, 1):
            with naming(f"Step {number}"):
                steps.append(self._step(table, self) if table.use is None else self._shared(table, other))
        line_end = "\r\n" if b"\r" in self._content else "\n"
        known = fingerprint(self._content)
        source = Source(self._text, tuple(steps), experiments, line_end, known, pictures, self.table.version)
        return Lesson(self.table.title, source.steps, source)

    def _shared(self, table: StepTable, other: Callable[[str], "LessonFile"] | None) -> Step:
        if not other:
            raise InputError("Only artsim's own lessons can have “use”. Copy the lesson in the editor.")
        name, _, wanted = str(table.use).partition("/")
        origin = other(name)
        used = next((step for step in origin.table.steps if step.id == wanted and step.use is None), None)
        if not used or not wanted:
            raise InputError(f"The lesson “{name}” has no step of its own with the id “{wanted}”.")
        changes = {key: getattr(table, key) for key in table.model_fields_set}
        changes["title"] = table.title or used.title
        return self._step(used.model_copy(update=changes), self if table.experiment else origin, origin)

    def _step(self, table: StepTable, home: "LessonFile", *others: "LessonFile") -> Step:
        """`home` has its experiment, and its pictures are in this file or one of the `others`."""
        _check_step(table)
        is_markdown = self.table.version > 1 if table.markdown is None else table.markdown
        files = [file for file in (*others, self) if file.table.pictures and is_markdown]
        return Step(
            title=table.title,
            text=table.text,
            experiment=None if table.experiment is None else home.experiment(table.experiment),
            start=read_position(table.start),
            until=read_position(table.until) if table.until else END if table.play else None,
            focus=table.focus,
            ask=table.ask,
            play=table.play,
            view=table.view,
            notes=table.notes,
            question=table.question.question() if table.question else None,
            pictures={
                name: file.picture(name)
                for file in files
                for name in picture_names(table.text)
                if name in file.table.pictures
            },
            is_markdown=is_markdown,
            id=table.id,
        )


def open_lesson(path: Path) -> Lesson:
    with naming(path.name):
        return LessonFile(path).lesson()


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


def _check_step(table: StepTable) -> None:
    if table.focus not in (known := (*PANEL_NAMES, *DEMO_NAMES, "slide")):
        raise InputError(f"The focus cannot be “{table.focus}”. It can be {', '.join(known)}.")
    if table.play and table.play not in PLAY_SPEEDS:
        raise InputError(f"It cannot play at “{table.play}”. The speeds are {', '.join(PLAY_SPEEDS)}.")
    if table.question and table.question.answer > len(table.question.options):
        raise InputError(f"Its question's answer must be from 1 to {len(table.question.options)}.")
    of_a_run = table.model_dump(include={"start", "until", "focus", "ask", "play"}, exclude_defaults=True)
    if table.experiment is None and of_a_run not in ({}, {"focus": "slide"}):
        raise InputError(f"“experiment” is missing, which a step with “{next(iter(of_a_run))}” needs.")
