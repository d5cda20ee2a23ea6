"""What is given: the rows, the rules and the starting weights."""

from collections.abc import Iterator

import numpy as np

from artsim.core.numbers import counted, exact
from artsim.files.solution.blocks import Beside, Block, Heading, Paragraph, Table, Together, length
from artsim.files.solution.content import Solution, Weights
from artsim.files.solution.limits import MOST_ROWS, cut_name, left_out
from artsim.files.solution.matrices import categories_that_fit, matrices
from artsim.files.solution.rows import listed
from artsim.files.solution.rules import rules
from artsim.files.solution.vectors import grid_of
from artsim.sim.experiment import Experiment
from artsim.sim.numbering import listed_rows

_MOST_LINES_BESIDE = 40


def problem(solution: Solution) -> Iterator[Block]:
    yield Heading(2, "Problem")
    yield from data_given(solution.run.experiment)
    yield rules(solution)
    yield from _starting_weights(solution)


def data_given(experiment: Experiment) -> Iterator[Block]:
    data = experiment.data
    is_in_order = np.array_equal(experiment.order, np.arange(data.rows))
    order = "in this order"
    if not is_in_order:
        first = ", ".join(map(str, data.row_numbers[experiment.order[:MOST_ROWS]].tolist()))
        order = f"in the order {first}{' and so on' if len(experiment.order) > MOST_ROWS else ''}"
    size = f"{counted(data.rows, data.noun)} of {counted(data.features, 'feature')}"
    yield Paragraph(f"{size}, presented {order}." if data.rows > 1 else f"{size}.")
    if len(data.left_out):
        yield Paragraph(f"Rows left out for missing values: {listed_rows(data.left_out, MOST_ROWS)}.")
    if not data.grid and (data.feature_names or not experiment.scale.is_unit):
        yield from _features(experiment)
    if not experiment.test:
        yield from listed(data, "")
    else:
        both = [*listed(data, "For training"), *listed(experiment.test, "For testing")]
        yield from [Beside(both)] if length(both) <= _MOST_LINES_BESIDE else both
    if grid_of(data):
        remark = "In a grid, black is 1 or the value in its label. Shades show quarters of that."
        yield Paragraph(remark, is_remark=True)


def _features(experiment: Experiment) -> Iterator[Block]:
    data = experiment.data
    scale = experiment.scale
    names = data.feature_names or [""] * data.features
    bounds = zip(names[:MOST_ROWS], scale.low, scale.low + scale.span, strict=False)
    rows = [
        [str(i), cut_name(name), exact(low), exact(high)] for i, (name, low, high) in enumerate(bounds, 1)
    ]
    yield from left_out(len(rows), data.features, "feature")
    yield Table("", ["Feature", "Name", "Counts as 0", "Counts as 1"], rows, text_columns=2)


def _starting_weights(solution: Solution) -> Iterator[Block]:
    start = solution.start
    count = start.network.count
    nodes = solution.starting_nodes
    if not nodes:
        return
    shown = categories_that_fit(solution, start, nodes)
    labels = [str(j + 1) if j < count else "new" for j in range(shown)]
    lead = "There is no category yet."
    if count:
        lead = f"{counted(count, 'category')} {'is' if count == 1 else 'are'} given."
    if "new" in labels:
        lead += " An uncommitted node has the weights marked “new”."
    weights = matrices(solution, Weights.of(start, np.arange(shown)), labels)
    yield Together([Heading(3, "Starting weights"), Paragraph(lead), weights])
    yield from left_out(min(shown, count), count, "category")
