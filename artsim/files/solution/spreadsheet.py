"""A whole solution as one table. A line's `item` says what it holds; vectors fill the numbered columns."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

import numpy as np

from artsim.core.arrays import Array
from artsim.core.model import AnyModel
from artsim.files.cell_text import as_text
from artsim.files.solution.content import Solution, Step, Weights, with_lowest_terms
from artsim.files.solution.findings import Findings
from artsim.files.solution.testing import mark, summary
from artsim.files.tables import Rows
from artsim.narration.naming import outcome_name
from artsim.narration.wording import wording_of
from artsim.sim.dataset import Dataset
from artsim.sim.gauge import read_gauge

_COLUMNS = ["part", "step", "epoch", "row", "name", "class", "item", "category"]
_COLUMNS += ["activation", "match", "vigilance", "working", "verdict"]
_MOST_PADDED = 100  # beyond so many numbered columns, a line ends with its last value

Line = tuple[dict[str, object], list[object]]
Parts = dict[str, Callable[[Solution], Iterator[Line]]]


def spreadsheets(solutions: list[Solution], files: int) -> list[Rows]:
    """A table for each file. With one file, an exercise has its answers after its tasks."""
    exercise = solutions[0].request.has_sheet
    components = solutions[0].end.model.components
    width = max(components, *(solution.end.network.count + 1 for solution in solutions))
    sheet: Parts = {"given": _given, "task": _tasks} if exercise else {"given": _given}
    answers: Parts = {"given": _given, "answer" if exercise else "step": _steps, "result": _result}
    if files == 1:
        return [_table(solutions, sheet | answers, width)]
    return [_table(solutions, sheet, components), _table(solutions, answers, width)]


def _table(solutions: list[Solution], parts: Parts, width: int) -> Rows:
    columns = [*_COLUMNS, "version"] if solutions[0].version else _COLUMNS
    yield [*columns, *range(1, width + 1)]
    for solution, (part, lines) in product(solutions, parts.items()):
        for cells, values in lines(solution):
            cells |= {"part": part, "version": solution.version}
            padding = [""] * (width - len(values)) if width <= _MOST_PADDED else []
            yield [*(_safe(cells.get(column, "")) for column in columns), *values, *padding]


def _safe(cell: object) -> object:
    return as_text(cell) if cell and isinstance(cell, str) else cell


def _line(item: str, values: Array | Iterable[str] = (), /, **cells: object) -> Line:
    """`class_name` stands for the column "class", which Python does not allow as a name."""
    listed = values.tolist() if isinstance(values, np.ndarray) else [as_text(text) for text in values]
    return {"item": item, "class": cells.pop("class_name", ""), **cells}, listed


def _identity(data: Dataset, row: int) -> dict[str, object]:
    return {"row": data.row_number(row), "name": data.row_name(row), "class_name": data.class_name(row)}


def _given(solution: Solution) -> Iterator[Line]:
    data = solution.end.data
    yield _line("model", [solution.end.model.title], name=data.title)
    yield from (_line("parameter", [value], name=name) for name, value in solution.parameters.items())
    if data.grid:
        yield _line("grid", np.array(data.grid))
    if data.feature_names:
        yield _line("features", data.feature_names)
    scale = solution.end.experiment.scale
    if not scale.is_unit:
        yield _line("counts as 0", scale.low)
        yield _line("counts as 1", scale.low + scale.span)
    for row, values in enumerate(data.values):
        yield _line("data", values, **_identity(data, row))
        if not row % 1000:
            solution.progress(0)
    if test := solution.end.experiment.test:
        yield from (
            _line("test data", values, **_identity(test, row)) for row, values in enumerate(test.values)
        )
    start = solution.start
    weights = Weights.of(start, np.arange(solution.starting_nodes))
    for item, rows in (("starting top-down", weights.top_down), ("starting bottom-up", weights.bottom_up)):
        yield from (
            _line(item, row, category=j + 1 if j < start.network.count else "") for j, row in enumerate(rows)
        )


def _place(step: Step) -> dict[str, object]:
    return {"step": step.frame.index + 1, "epoch": step.epoch + 1, "row": step.row or ""}


def _input(step: Step) -> Line:
    shown = step.shown
    return _line(
        "input",
        shown.I,
        name=shown.name,
        class_name=step.class_name,
        vigilance=step.frame.rho,
        **_place(step),
    )


def _steps(solution: Solution) -> Iterator[Line]:
    for step in solution.steps(len(solution.run)):
        yield from _worked(step)


def _worked(step: Step) -> Iterator[Line]:
    search = step.shown.search
    T = step.activations
    place = _place(step)
    yield _input(step)
    if len(T):
        yield _line("activations", T, **place)
        if step.activation_fraction(0):
            yield _line("exact activations", map(step.activation_fraction, range(len(T))), **place)
    for k, (j, choice, match, _) in enumerate(search):
        yield _line(
            "test",
            category=j + 1,
            activation=choice if j < len(T) else "",
            match=match,
            vigilance=read_gauge(step.frame.rho, search, k).rho,
            working=step.test(k),
            verdict=step.verdict(k),
            **place,
        )
    for sweep in step.shown.sweeps:
        for name, layer in sweep.layers.items():
            yield _line("sweep", layer, name=name, working=sweep.title, **place)
    yield _line("outcome", **_outcome(search.winner), **place)
    yield from _matrices(step.frame.model, step.weights, place)


def _outcome(winner: int) -> dict[str, object]:
    return {"category": winner + 1} if winner >= 0 else {"verdict": outcome_name(winner)}


def _matrices(model: AnyModel, weights: Weights, place: dict[str, object]) -> Iterator[Line]:
    numbers = (weights.categories + 1).tolist()
    for item, rows in (("top-down", weights.top_down), ("bottom-up", weights.bottom_up)):
        yield from (_line(item, row, category=j, **place) for j, row in zip(numbers, rows, strict=True))
    for j, row in zip(numbers, weights.bottom_up.tolist(), strict=True):
        if wording_of(model).weight_text(row[0]):
            fractions = {b: with_lowest_terms(wording_of(model).weight_text(b), b) for b in set(row)}
            yield _line("exact bottom-up", map(fractions.__getitem__, row), category=j, **place)


def _tasks(solution: Solution) -> Iterator[Line]:
    """The lines of the answers with empty cells. Every step has the same number of lines."""
    for step in solution.without_progress().steps(solution.steps_asked):
        yield _input(step)
        for item in ("activations", *["test"] * solution.blank_tests, "outcome", "top-down", "bottom-up"):
            yield _line(item, **_place(step))


def _result(solution: Solution) -> Iterator[Line]:
    end = solution.end
    count = end.network.count
    yield _line("summary", verdict=solution.result)
    for row, winner in enumerate(solution.run.labels.tolist()):
        yield _line("label", **_identity(end.data, row), **_outcome(winner))
    if end.model.teacher:
        yield from (
            _line("predicts", category=j + 1, class_name=solution.prediction(j)) for j in range(count)
        )
    yield from _matrices(end.model, Weights.of(end, np.arange(count)), {})
    if end.model.joins:
        yield _line("clusters", end.network.clusters + 1)
    yield from _tests(Findings(solution))


def _tests(findings: Findings) -> Iterator[Line]:
    for rho, run in findings.reruns.items():
        yield _line("categories", np.array([run.network.count]), vigilance=rho)
    if (outcome := findings.on_rows) is not None:
        yield _line("score", verdict=summary(outcome))
        for k in range(len(outcome) if findings.solution.end.experiment.test else 0):
            yield _line(
                "prediction", [outcome.answer(k)], verdict=mark(outcome, k), **_identity(outcome.rows, k)
            )
    for outcome in findings.series:
        yield _line("noise", np.array([outcome.percent or 0, outcome.score.measure]), vigilance=outcome.rho)
