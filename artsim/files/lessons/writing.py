"""A lesson to its file. Of one that was read from a file, only the steps that differ are rewritten."""

from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import InlineTable

from artsim.core.errors import InputError
from artsim.files.atomic import write_atomically
from artsim.files.lessons.lesson import Lesson, Source, Step
from artsim.files.lessons.lesson_file import FORMAT, LARGEST_FILE, TOO_LARGE, VERSION, StepTable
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
    sections = sections_of(source.text)
    names = _names(source, lesson)
    if sections[0].fields.get("title") != lesson.title:
        _edit_head(sections, lambda head: head.update(title=lesson.title))
    for splice in reversed(_splices(source, lesson, names)):
        _splice_steps(sections, splice)
    shown = dict.fromkeys(step.experiment for step in lesson.steps)
    for experiment in {step.experiment for step in source.steps} - set(shown):
        _remove_captured(sections, names[experiment])
    for experiment in shown:
        if experiment not in source.experiments.values():
            _add_captured(sections, names[experiment], experiment)
    return "".join(section.body + section.gap for section in sections)


def _names(source: Source, lesson: Lesson) -> dict[Experiment, str]:
    names = {experiment: name for name, experiment in source.experiments.items()}
    free = (name for name in map(str, count(1)) if name not in source.experiments)
    for step in lesson.steps:
        if step.experiment not in names:
            names[step.experiment] = next(free)
    return names


def _splices(source: Source, lesson: Lesson, names: dict[Experiment, str]) -> list[_Splice]:
    old, new = ([id(step) for step in each.steps] for each in (source, lesson))
    return [
        _Splice(start, stop, [_describe(step, names[step.experiment]) for step in lesson.steps[first:last]])
        for kind, start, stop, first, last in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]


def _describe(step: Step, experiment: str) -> Fields:
    return StepTable(
        title=step.title,
        text=step.text,
        experiment=experiment,
        start=position_text(step.start),
        until=step.until and position_text(step.until),
        focus=step.focus,
        ask=step.ask,
    ).model_dump(exclude_defaults=True)


def _splice_steps(sections: list[Section], splice: _Splice) -> None:
    start, stop, steps = splice
    if "steps" in sections[0].fields:
        _edit_head(sections, lambda head: _splice_list(head["steps"], splice))
        return
    places = [k for k, section in enumerate(sections) if "steps" in section.fields]
    for k in places[start:stop]:
        _empty(sections, k)
    added = "".join(f"\n{tomlkit.dumps({'steps': [step]})}" for step in steps)
    before = places[stop - 1] if stop else places[0] - 1 if places else len(sections) - 1
    body, fields, gap = sections[before]
    sections[before : before + 1] = Section(body, fields), Section(added, {}, gap)


def _splice_list(listed: Any, splice: _Splice) -> None:
    for k in reversed(range(splice.start, splice.stop)):
        del listed[k]
    for k, step in enumerate(splice.steps, splice.start):
        listed.insert(k, _inline(step))


def _add_captured(sections: list[Section], name: str, experiment: Experiment) -> None:
    """Add a captured experiment, at the end of the file if possible."""
    recipe = {"captured": tomlkit.string(f"\n{Recipe.capturing(experiment).captured}", multiline=True)}
    if isinstance(tomlkit.parse(sections[0].body).get("experiments"), InlineTable):  # closed to later tables
        _edit_head(sections, lambda head: head["experiments"].append(name, _inline(recipe)))
    else:
        fields = {"experiments": {name: recipe}}
        sections.append(Section(f"\n{tomlkit.dumps(fields)}", fields))


def _remove_captured(sections: list[Section], name: str) -> None:
    """Remove a captured experiment that no step uses, unless the user has edited its table."""
    holders = [k for k, section in enumerate(sections) if name in section.fields.get("experiments", ())]
    if len(holders) == 1 and sections[holders[0]].body.startswith(f"[experiments.{name}]\n"):
        section = sections[holders[0]]
        if list(section.fields["experiments"][name]) == ["captured"] and "#" not in section.body:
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
    table.update(fields)
    return table
