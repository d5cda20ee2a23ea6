"""The end of the run: each row's category, and the final weights."""

from collections.abc import Iterator

import numpy as np

from artsim.files.solution.blocks import Block, Figure, Heading, Paragraph, Table
from artsim.files.solution.content import Solution, Weights
from artsim.files.solution.limits import MOST_CATEGORIES, MOST_ROWS, cut_name, how_many_fit, left_out
from artsim.files.solution.matrices import matrices
from artsim.files.solution.rows import row_table
from artsim.narration.naming import outcome_name


def result(solution: Solution) -> Iterator[Block]:
    end = solution.end
    data = end.data
    yield Heading(2, "Result")
    yield Paragraph(solution.result)
    rows = min(data.rows, MOST_ROWS)
    yield from left_out(rows, data.rows, data.noun)
    if rows:
        outcomes = [outcome_name(winner) for winner in solution.run.labels[:rows].tolist()]
        yield row_table(data, rows, Outcome=outcomes)
    yield from _final_weights(solution)
    if not data.is_patterns:
        yield Figure("The points and their categories at the end.", "data", end)


def _final_weights(solution: Solution) -> Iterator[Block]:
    end = solution.end
    count = end.network.count
    if not count:
        return
    shown = how_many_fit(count, MOST_CATEGORIES, matrices(solution, Weights.of(end, np.arange(1))))
    yield Heading(3, "Final weights")
    yield from left_out(shown, count, "category")
    if end.model.teacher:
        predictions = [[str(j + 1), cut_name(solution.prediction(j))] for j in range(shown)]
        yield Table("", ["Category", "Predicts"], predictions)
    yield matrices(solution, Weights.of(end, np.arange(shown)))
