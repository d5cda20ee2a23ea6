"""A lesson to its file. Of one that was read from a file, only the steps that differ are rewritten."""

import base64
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import InlineTable

from artsim.core.errors import InputError
from artsim.files.atomic import write_atomically
from artsim.files.lessons.lesson import Lesson, Source, Step
from artsim.files.lessons.lesson_file import (
    FORMAT,
    LARGEST_FILE,
    TOO_LARGE,
    VERSION,
    QuestionTable,
    StepTable,
)
from artsim.files.lessons.markdown import escaped
from artsim.files.lessons.pictures import Picture
from artsim.files.lessons.positions import position_text
from artsim.files.lessons.recipes import Recipe
from artsim.files.lessons.sections import Section, sections_of
from artsim.sim.experiment import Experiment

Fields = dict[str, Any]


class _Splice(NamedTuple):
    """Replaces the source's steps from `start` up to `stop` with `steps`."""

    start: int
    stop: int
    steps: list[Fields]


def write_lesson(lesson: Lesson, path: Path) -> None:
    """Each new experiment is captured once, however many steps show it."""
    if not lesson.steps:
        raise InputError("A lesson needs at least one step.")
    source = lesson.source or Source(tomlkit.dumps({"format": FORMAT, "version": VERSION}), (), {})
    content = _revised(source, lesson).replace("\n", source.line_end).encode("utf-8", "replace")
    if len(content) > LARGEST_FILE:
        raise InputError(TOO_LARGE)
    with write_atomically(path) as file:
        file.write(content)


def _revised(source: Source, lesson: Lesson) -> str:
    sections = list(sections_of(source.text))
    names = _names(source, lesson)
    if sections[0].fields.get("title") != lesson.title:
        _edit_head(sections, lambda head: head.update(title=lesson.title))
    for splice in reversed(_splices(source, lesson, names)):
        _splice_steps(sections, splice)
    shown = _experiments(lesson.steps)
    for experiment in set(_experiments(source.steps)) - set(shown):
        _remove_table(sections, "experiments", names[experiment])
    for experiment in shown:
        if experiment not in source.experiments.values():
            captured = _lines(str(Recipe.capturing(experiment).captured))
            _add_table(sections, "experiments", names[experiment], {"captured": captured})
    pictures = _pictures(lesson.steps)
    for name in _pictures(source.steps).keys() - pictures.keys():
        _remove_table(sections, "pictures", name)
    for name, picture in pictures.items():
        if name not in source.pictures:
            _add_table(sections, "pictures", name, {picture.kind: _picture_text(picture)})
    return "".join(section.body + section.gap for section in sections)


def _experiments(steps: tuple[Step, ...]) -> list[Experiment]:
    return list(dict.fromkeys(step.experiment for step in steps if step.experiment))


def _pictures(steps: tuple[Step, ...]) -> dict[str, Picture]:
    return {name: picture for step in steps for name, picture in step.pictures.items()}


def _picture_text(picture: Picture) -> str:
    content = picture.content if picture.kind == "svg" else base64.encodebytes(picture.content)
    return _lines(content.decode())


def _lines(text: str) -> str:
    return tomlkit.string(text, multiline=True)


def _names(source: Source, lesson: Lesson) -> dict[Experiment, str]:
    names = {experiment: name for name, experiment in source.experiments.items()}
    free = (name for name in map(str, count(1)) if name not in source.experiments)
    for experiment in _experiments(lesson.steps):
        if experiment not in names:
            names[experiment] = next(free)
    return names


def _splices(source: Source, lesson: Lesson, names: dict[Experiment, str]) -> list[_Splice]:
    old, new = ([id(step) for step in each.steps] for each in (source, lesson))
    return [
        _Splice(start, stop, [_describe(step, names, source.version) for step in lesson.steps[first:last]])
        for kind, start, stop, first, last in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]


def _describe(step: Step, names: dict[Experiment, str], version: int) -> Fields:
    is_as_usual = step.is_markdown == (version > 1) or escaped(step.text) == step.text
    return StepTable(
        title=step.title,
        text=step.text,
        markdown=None if is_as_usual else step.is_markdown,
        experiment=names[step.experiment] if step.experiment else None,
        start=position_text(step.start),
        until=step.until and position_text(step.until),
        focus=step.focus,
        ask=step.ask,
        play=step.play,
        view=dict(step.view),
        notes=step.notes,
        question=QuestionTable.of(step.question) if step.question else None,
    ).model_dump(exclude_defaults=True)


def _step_text(fields: Fields) -> str:
    """One section, whatever tables the step holds."""
    table = tomlkit.table()
    for key, value in fields.items():
        has_lines = isinstance(value, str) and value.find("\n") > 0 and "\r" not in value
        table[key] = _inline(value) if isinstance(value, dict) else _lines(value) if has_lines else value
    return f"\n[[steps]]\n{table.as_string()}"


def _splice_steps(sections: list[Section], splice: _Splice) -> None:
    start, stop, steps = splice
    if "steps" in sections[0].fields:
        _edit_head(sections, lambda head: _splice_list(head["steps"], splice))
        return
    places: list[list[int]] = []  # of each step: its own section, and those such as [steps.question]
    for k, section in enumerate(sections):
        if isinstance(section.fields.get("steps"), list):
            places.append([k])
        elif "steps" in section.fields:
            places[-1].append(k)
    for k in chain(*places[start:stop]):
        _empty(sections, k)
    added = "".join(map(_step_text, steps))
    before = places[stop - 1][-1] if stop else places[0][0] - 1 if places else len(sections) - 1
    body, fields, gap = sections[before]
    sections[before : before + 1] = Section(body, fields), Section(added, {}, gap)


def _splice_list(listed: Any, splice: _Splice) -> None:
    for k in reversed(range(splice.start, splice.stop)):
        del listed[k]
    for k, step in enumerate(splice.steps, splice.start):
        listed.insert(k, _inline(step))


def _add_table(sections: list[Section], group: str, name: str, table: Fields) -> None:
    """Add a captured experiment or a picture, at the end of the file if possible."""
    if isinstance(tomlkit.parse(sections[0].body).get(group), InlineTable):  # closed to later tables
        _edit_head(sections, lambda head: head[group].append(name, _inline(table)))
    else:
        fields = {group: {name: table}}
        sections.append(Section(f"\n{tomlkit.dumps(fields)}", fields))


def _remove_table(sections: list[Section], group: str, name: str) -> None:
    """Remove a captured experiment or a picture that no step uses, unless the user has edited its table."""
    holders = [k for k, section in enumerate(sections) if name in section.fields.get(group, ())]
    if len(holders) == 1 and sections[holders[0]].body.startswith(f"[{group}.{name}]\n"):
        section = sections[holders[0]]
        is_as_captured = list(section.fields[group][name]) == ["captured"] and "#" not in section.body
        if is_as_captured or group == "pictures":
            _empty(sections, holders[0])


def _empty(sections: list[Section], k: int) -> None:
    """Remove a section. Keep the comments around it, which may be about other tables too."""
    sections[k] = sections[k]._replace(body="", gap=sections[k].gap.lstrip("\n"))


def _edit_head(sections: list[Section], edit: Callable[[Any], object]) -> None:
    head = tomlkit.parse(sections[0].body)
    edit(head)
    sections[0] = sections[0]._replace(body=head.as_string())


def _inline(fields: Fields) -> InlineTable:
    table = tomlkit.inline_table()
    table.update({key: _inline(each) if isinstance(each, dict) else each for key, each in fields.items()})
    return table
