"""The vigilance map as a table: a line for each range with one result, or for each step of vigilance."""

from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from artsim.analysis.decimals import lowest_vigilance
from artsim.analysis.held_out import figure_of, has_test_rows
from artsim.analysis.parallel import in_batches, prepare_runs
from artsim.analysis.recognition import at_vigilance
from artsim.analysis.vigilance_map import WINDOW_SECONDS, Measure, whole_map
from artsim.core.numbers import short
from artsim.core.progress import Progress
from artsim.sim.experiment import Experiment
from artsim.sim.scoring import score
from artsim.sim.training import compute

MOST_LABELLED = 30  # with more rows, a line does not list their categories


class Line(NamedTuple):
    vigilance: str
    rho: float  # one that gives this line
    categories: int
    labels: tuple[int, ...] = ()  # of each row, as in a run
    figure: float | None = None  # on the test rows: see `figure_of`


def by_steps(experiment: Experiment, steps: int, progress: Progress) -> Iterator[list[Line]]:
    """Yield more and more lines, at 0, 1 / `steps` and so on up to 1."""
    vigilances = [step / steps for step in range(bool(lowest_vigilance(experiment.model)), steps + 1)]
    prepare_runs(experiment, steps)

    def line_at(rho: float, report: Progress) -> Line:
        return _line(experiment, short(rho), rho, report)

    return accumulate(in_batches(experiment, line_at, vigilances, progress))


def by_ranges(experiment: Experiment, progress: Progress) -> Iterator[list[Line]]:
    """Ranges with one count or, for a few rows, with the same labels. Unsure counts are left out."""
    found = whole_map(experiment, progress, seconds=WINDOW_SECONDS)
    untested = experiment.edited(test=None)  # the test rows' answers may change inside a range
    has_labels = experiment.data.rows <= MOST_LABELLED

    def result_in(k: int) -> Line | None:
        if found.at_least[k]:
            return None
        if not has_labels:
            return Line("", 0, int(found.values[Measure.CATEGORIES][k]))
        return _line(untested, "", max(found.certain[0][k], found.lowest), progress)._replace(rho=0)

    lines = []
    for result, group in groupby(range(len(found.high)), result_in):
        intervals = list(group)
        if result:
            first, last = intervals[0], intervals[-1]
            text = found.inequality(first, last) + ("" if found.joined[first:last].all() else ", sampled")
            lines.append(result._replace(vigilance=text, rho=found.range_of(first, last).rho))
    yield lines


def _line(experiment: Experiment, vigilance: str, rho: float, progress: Progress) -> Line:
    run = compute(at_vigilance(experiment, rho), progress)
    labels = tuple(run.labels.tolist()) if experiment.data.rows <= MOST_LABELLED else ()
    test = experiment.test if experiment.model.teacher and has_test_rows(experiment) else None
    figure = figure_of(score(run.network, test, progress)) if test else None
    return Line(vigilance, rho, run.network.count, labels, figure)
