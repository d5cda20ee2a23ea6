"""A solution laid out for reading: what is given, each presentation, and the result."""

from collections.abc import Iterable, Iterator

import numpy as np

from artsim.core.display import display_of
from artsim.core.numbers import counted, exact, vigilance_text
from artsim.core.scale import Scale
from artsim.files.solution.blocks import BLANK, Block, Equation, Heading, PageBreak, Paragraph, Table, length
from artsim.files.solution.content import Solution, Step, Weights
from artsim.files.solution.vectors import decimal, grid_of, matrices, vectors
from artsim.narration.naming import outcome_name
from artsim.sim import navigation
from artsim.sim.dataset import Dataset
from artsim.sim.frame import Frame
from artsim.sim.numbering import listed_rows

MOST_STEPS = 150
MOST_EXERCISES = 30
MOST_ROWS = 200
MOST_CATEGORIES = 60
_MOST_CANDIDATES = 12
_LONGEST_NAME = 200
_STEP_LINES = 3000
_LIST_LINES = 1200


def document(solution: Solution, exercise: bool) -> list[Block]:
    title = _name(solution.end.data.title)
    steps = list(solution.steps(MOST_EXERCISES if exercise else MOST_STEPS))
    worked = _within(_STEP_LINES, map(_worked, steps))
    cut = _left_out(len(worked), len(solution.run), "presentation")

    kind = "Exercise" if exercise else "Worked solution"
    heading = f"{kind}: {solution.end.model.title}"
    blocks: list[Block] = [Heading(1, f"{heading}, {title}" if title else heading)]
    blocks += [*_data(solution.end), *_network(solution)]
    if exercise:
        blocks += [*_tasks(steps[: len(worked)]), PageBreak()]
    blocks += [Heading(2, "Answers" if exercise else "Presentations"), *cut]
    return [*blocks, *(block for step in worked for block in step), *_result(solution)]


def _name(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME] + "…"


def _within(lines: float, parts: Iterable[list[Block]]) -> list[list[Block]]:
    """The first parts that fit into so many lines, and at least one."""
    kept: list[list[Block]] = []
    for part in parts:
        lines -= length(part)
        if lines < 0 and kept:
            break
        kept.append(part)
    return kept


def _left_out(shown: int, total: int, noun: str) -> list[Block]:
    note = f"Shown here: the first {shown:,} of {counted(total, noun)}. The other {total - shown:,}"
    return [Paragraph(f"{note} are left out; the solution as CSV has them all.")] if shown < total else []


def _numbers(data: Dataset, count: int) -> list[str]:
    return [str(number) for number in data.row_numbers[:count].tolist()]


def _rows(data: Dataset, count: int, **more: list[str]) -> Table:
    columns = {
        data.noun.capitalize(): _numbers(data, count),
        "Name": [_name(data.row_name(row)) for row in range(count)],
        "Class": [_name(data.class_name(row)) for row in range(count)],
    } | more
    filled = {header: cells for header, cells in columns.items() if any(cells)}
    return Table("", list(filled), [list(row) for row in zip(*filled.values(), strict=True)])


def _data(frame: Frame) -> Iterator[Block]:
    data = frame.data
    scale = frame.experiment.scale
    yield Heading(2, "Data")
    yield Paragraph(f"{counted(data.rows, data.noun)} of {counted(data.features, 'feature')}.")
    if len(data.left_out):
        yield Paragraph(f"Rows left out for missing values: {listed_rows(data.left_out, MOST_ROWS)}.")
    if not data.rows:
        return

    def values(count: int) -> Block:
        return vectors(frame, "Values", _numbers(data, count), data.values[:count], exact)

    count = min(data.rows, MOST_ROWS, max(1, int(_LIST_LINES / length([values(1)]))))
    yield from _left_out(count, data.rows, data.noun)
    names = _rows(data, count)
    if len(names.header) > 1:
        yield names
    if not grid_of(frame) and (data.feature_names or not scale.is_unit):
        yield from _features(data, scale)
    yield values(count)


def _features(data: Dataset, scale: Scale) -> Iterator[Block]:
    names = data.feature_names or [""] * data.features
    bounds = zip(names[:MOST_ROWS], scale.low, scale.low + scale.span, strict=False)
    rows = [[str(i), _name(name), exact(low), exact(high)] for i, (name, low, high) in enumerate(bounds, 1)]
    yield from _left_out(len(rows), data.features, "feature")
    yield Table("", ["Feature", "Name", "Counts as 0", "Counts as 1"], rows)


def _network(solution: Solution) -> Iterator[Block]:
    start = navigation.start(solution.end)
    model = start.model
    settings = (f"{name} = {value}" for name, value in solution.parameters.items())
    yield Heading(2, "Network")
    yield Paragraph(f"Parameters: {', '.join(settings)}.")
    if rules := solution.rules:
        yield Paragraph("Choice, match and learning, with ties going to the lowest number:")
        yield from map(Equation, rules)
    for way, (symbol, remark) in (
        ("Top-down", display_of(model).top_down_legend),
        ("Bottom-up", display_of(model).bottom_up_legend),
    ):
        yield Paragraph(f"{way} weights {symbol}".rstrip() + f": {remark}.".replace(": =", " ="))
    if grid_of(start):
        yield Paragraph("In a grid, black is 1 or the value in its label. Shades show quarters of that.")
    if model.has_uncommitted_weights:
        yield Paragraph("At the start there is no category. An uncommitted node has these weights:")
        yield from matrices(start, Weights.of(start, np.zeros(1, int)), ["new"])


def _given(step: Step) -> list[Block]:
    frame = step.frame
    shown = step.shown
    noun = frame.data.noun
    symbol = frame.display.symbols.input
    who = f"an extra {noun}" if step.row is None else f"{noun} {step.row}"
    parts = [f"Step {frame.index + 1}: epoch {step.epoch + 1}", who]
    if shown.name:
        parts.append(f"“{_name(shown.name)}”")
    if step.class_name:
        parts.append(f"class “{_name(step.class_name)}”")
    if frame.experiment.vigilance_changes:
        parts.append(f"ρ = {vigilance_text(frame.rho)}")
    return [Heading(3, ", ".join(parts)), vectors(frame, "Input", [symbol], shown.I[None])]


def _search_table(step: Step, rows: list[list[str]]) -> Table:
    header = ["Category", f"Activation {step.frame.display.symbols.choice}", "Match against ρ", "Verdict"]
    return Table("Search, in the order tried", header, rows)


def _worked(step: Step) -> list[Block]:
    search = step.shown.search
    T = step.activations

    def node(j: int) -> list[str]:
        activation = "none"
        if j < len(T):
            forms = [*step.activation_fraction(j).split(" = "), decimal(T[j])]
            activation = " = ".join(dict.fromkeys(filter(None, forms)))
        return [f"{j + 1} (uncommitted)" if j == search.count else str(j + 1), activation]

    def test(k: int) -> list[str]:
        return [*node(search[k].category), step.test(k), _name(step.verdict(k))]

    rows = [test(k) for k in range(min(len(search), _MOST_CANDIDATES))]
    hidden = len(search) - _MOST_CANDIDATES
    if hidden > 0:
        rows[-1:] = [[f"{hidden:,} more", "", "", "reset; left out"], test(len(search) - 1)]
    ranking = np.argsort(-T, kind="stable")
    untried = ranking[~np.isin(ranking, [*search.resets, search.winner])].tolist()
    room = max(0, _MOST_CANDIDATES - len(rows))
    rows += [[*node(j), "", "not tried"] for j in untried[:room]]
    if len(untried) > room:
        rows.append([f"{len(untried) - room:,} more", "", "", "not tried; left out"])

    table = [_search_table(step, rows)] if rows else []
    return [*_given(step), *table, Paragraph(step.ending), *matrices(step.frame, step.weights)]


def _tasks(steps: list[Step]) -> Iterator[Block]:
    """Every step has the same number of blanks, so that they do not reveal the answer."""
    frame = steps[0].frame
    lines = min(max(len(step.activations) for step in steps) + 1, _MOST_CANDIDATES)
    yield Heading(2, "Tasks")
    yield Paragraph(
        "For each step, work out the activations, test the categories in turn against vigilance, and give "
        "the weights of the category that takes the input. Not every line is needed."
    )
    yield from _left_out(len(steps), len(frame.run), "presentation")
    blank = np.zeros((2, frame.model.components))
    kinds = ["Top-down", "Bottom-up"]
    for step in steps:
        yield from _given(step)
        yield _search_table(step, [[BLANK] * 4] * lines)
        yield vectors(frame, f"Afterwards, category {BLANK} has", kinds, blank, lambda _: BLANK)
    if len(steps) == len(frame.run):
        yield Paragraph(f"At the end, how many categories are there, and where is each {frame.data.noun}?")


def _result(solution: Solution) -> Iterator[Block]:
    end = solution.end
    data = end.data
    count = end.network.count
    labels = solution.run.labels
    yield Heading(2, "Result")
    yield Paragraph(solution.result)
    rows = min(data.rows, MOST_ROWS)
    yield from _left_out(rows, data.rows, data.noun)
    if rows:
        yield _rows(data, rows, Outcome=[outcome_name(winner) for winner in labels[:rows].tolist()])

    first = list(matrices(end, Weights.of(end, np.arange(min(count, 1)))))
    shown = min(count, MOST_CATEGORIES, max(1, int(_LIST_LINES / max(length(first), 1))))
    yield from _left_out(shown, count, "category")
    if end.model.teacher and shown:
        yield Table(
            "", ["Category", "Predicts"], [[str(j + 1), _name(solution.prediction(j))] for j in range(shown)]
        )
    yield from matrices(end, Weights.of(end, np.arange(shown)))
