"""The end of the run: each row's category, what the categories hold, and the final weights."""

from collections.abc import Iterator

import numpy as np

from artsim.analysis.categories.rules import rule_in_words, rule_of
from artsim.analysis.categories.summary import Categories
from artsim.core.numbers import exact
from artsim.files.solution.blocks import Beside, Block, Figure, Heading, Paragraph, Table, Together
from artsim.files.solution.content import Solution, Weights
from artsim.files.solution.findings import Findings
from artsim.files.solution.limits import MOST_CATEGORIES, MOST_ROWS, cut_name, left_out
from artsim.files.solution.matrices import categories_that_fit, matrices
from artsim.files.solution.rows import row_table
from artsim.narration import plain
from artsim.narration.naming import outcome_name
from artsim.sim.frame import Frame

_MOST_MEMBERS = 12


def result(findings: Findings) -> Iterator[Block]:
    solution = findings.solution
    end = solution.end
    data = end.data
    rows = min(data.rows, MOST_ROWS)
    count = min(end.network.count, MOST_CATEGORIES)
    yield Heading(2, "Result")
    yield Paragraph(solution.result)
    yield from left_out(rows, data.rows, data.noun)
    outcomes = [outcome_name(winner) for winner in solution.run.labels[:rows].tolist()]
    tables: list[Block] = [row_table(data, rows, Outcome=outcomes)] if rows else []
    tables += [_categories(end, count)] if count else []
    yield from [Beside(tables)] if rows <= _MOST_MEMBERS else tables
    yield from left_out(count, end.network.count, "category")
    if not data.is_patterns:
        yield Figure("The points and their categories at the end.", "data", end)
    if count:
        yield from _final_weights(solution)
    if findings.reruns:
        yield _other_vigilances(findings)
    yield Figure("What every vigilance would give.", "map", end)


def _categories(end: Frame, count: int) -> Table:
    categories = Categories(end)
    indices = range(count)
    columns = {"Category": [str(j + 1) for j in indices]}
    if end.model.joins:
        columns["Cluster"] = [str(cluster + 1) for cluster in end.network.clusters[:count].tolist()]
    if categories.predictions is not None:
        columns["Predicts"] = list(map(cut_name, categories.predictions[:count]))
    columns["Members"] = [_members(end, categories.members.of(j).tolist()) for j in indices]
    if not end.data.is_patterns:
        columns["In words"] = [plain(rule_in_words(rule_of(categories, j))) for j in indices]
    return Table.of_columns("", columns)


def _members(end: Frame, sources: list[int]) -> str:
    experiment = end.experiment
    names = [
        cut_name(experiment.input_name(source)) or str(experiment.input_number(source) or "extra")
        for source in sources[:_MOST_MEMBERS]
    ]
    more = f" and {len(sources) - len(names):,} more" if len(sources) > len(names) else ""
    return ", ".join(names) + more or "none"


def _final_weights(solution: Solution) -> Iterator[Block]:
    end = solution.end
    count = end.network.count
    shown = categories_that_fit(solution, end, count)
    yield Heading(3, "Final weights")
    yield matrices(solution, Weights.of(end, np.arange(shown)))
    yield from left_out(shown, count, "category")


def _other_vigilances(findings: Findings) -> Together:
    runs = findings.reruns.values()
    rows = [["Categories", *(str(run.network.count) for run in runs)]]
    if findings.solution.end.model.joins:
        rows.append(["Clusters", *(str(len(np.unique(run.network.clusters))) for run in runs)])
    table = Table("", ["ρ", *map(exact, findings.reruns)], rows, text_columns=1, fills_width=True)
    return Together([Heading(3, "The same problem at other vigilances"), table])
