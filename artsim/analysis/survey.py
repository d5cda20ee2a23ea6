"""Which vigilances to run, so that the map is as good as it can be whenever the time is up.

A run stays the same until vigilance passes the smallest match that it accepted. So a walk from each such
edge to the next misses nothing. Where that would cost too much, a grid of vigilances is sampled instead.
The choice goes by counted cost, so it depends neither on the machine nor on the number of its cores.
"""

from collections.abc import Callable, Iterator
from math import inf
from time import monotonic
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from artsim.analysis.parallel import FEW_CATEGORIES, in_batches, prepare_runs
from artsim.analysis.trials import Trial, Trials
from artsim.core.arrays import Array, Floats
from artsim.core.display import display_of
from artsim.core.model import AnyModel
from artsim.core.progress import Progress, limited

_SKETCH_POINTS = 11
_SKETCH_SECONDS = 0.12
_COARSE_STEPS = 100
_CHART_STEPS = 500  # about the pixels across the window's chart
_FINE_STEPS = 2000  # and across a whole screen
_AFFORDABLE = 0.5  # of the seconds allowed, the share that an exact map may cost
_LEAST_ALLOWANCE = 0.25  # a run that costs more is cut short, and repeated later with a larger allowance
_ALLOWANCE_GROWTH = 4
_SHORTEST_WALK = 2  # runs in one job
_LONGEST_WALK = 16
_NEIGHBOURS = 11  # from the runs of so many, the width of an interval is estimated


class _Job(NamedTuple):
    """Walk from `start` towards `stop`."""

    start: float
    stop: float = 0
    most_runs: int = 1
    most_cost: float = inf  # of each run


def grid_for(model: AnyModel, steps: int) -> Floats:
    """Even steps from 0 to 1, and finer ones if the model's chart shows only the end of that range."""
    lowest = display_of(model).lowest_vigilance
    finer = steps * int(1 / (1 - lowest) + 0.01)
    shown = np.arange(int(lowest * finer), finer) / finer
    return np.union1d(np.arange(steps + 1) / steps, shown)


class Survey:
    def __init__(self, trials: Trials, near: Callable[[], float], progress: Progress) -> None:
        """Makes a quick sketch from the first rows, which `refine` replaces with whole runs."""
        self._trials = trials
        self._near = near
        self._progress = progress
        self._first_allowance = max(_LEAST_ALLOWANCE, _ALLOWANCE_GROWTH * trials.cost(FEW_CATEGORIES, 2))
        self._deadline = inf
        self._whole_cost = inf  # of the exact map, as last estimated
        self._share = 0.0  # of that
        began = monotonic()
        sketch = []
        for k in range(_SKETCH_POINTS):
            progress()
            until = began + _SKETCH_SECONDS * (k + 1) / _SKETCH_POINTS
            sketch.append(trials.begin(k / (_SKETCH_POINTS - 1), until))
        self.table = np.array(sketch)  # a row for each Trial, by rising vigilance

    def refine(self, seconds: float) -> Iterator[None]:
        """Yield whenever the table has changed."""
        model = self._trials.model
        _, _, categories, *_ = self.table.T
        experiment = self._trials.experiment
        prepare_runs(experiment, experiment.data.rows, int(categories.mean()))  # it takes as many, or more
        self._deadline = monotonic() + seconds
        yield from self._sample(grid_for(model, _COARSE_STEPS), self._first_allowance)
        yield from self._walk(seconds * _AFFORDABLE)
        yield from self._sample(grid_for(model, _CHART_STEPS), inf)
        if self._spent * _FINE_STEPS / _CHART_STEPS <= seconds:
            yield from self._sample(grid_for(model, _FINE_STEPS), inf)
        if seconds == inf:  # if runs that were cut short kept the first walk from starting
            yield from self._walk(inf)

    @property
    def _spent(self) -> float:
        _, _, _, cost, *_ = self.table.T
        return float(cost.sum())

    def _sample(self, grid: Floats, most_cost: float) -> Iterator[None]:
        while monotonic() < self._deadline and (jobs := self._most_urgent(grid, most_cost)):
            next(self._perform(jobs))
            yield

    def _most_urgent(self, grid: Floats, most_cost: float) -> list[_Job]:
        """Of the grid's middle point in each gap, and of the runs that were cut short.

        Wide gaps, cheap runs and the slider's neighbourhood go first.
        """
        rho, reach, _, cost, _, epochs, _ = self.table.T
        ends = np.fmax(rho, reach)
        first = np.searchsorted(grid, ends[:-1], "right")
        beyond = np.searchsorted(grid, rho[1:])
        is_due = np.append(first < beyond, np.isnan(epochs) & (cost <= most_cost))
        if not is_due.any():
            return []
        gaps = rho[1:] - ends[:-1]
        starts = np.append(grid[(first + beyond - 1) // 2], rho)
        widths = np.append(gaps, np.maximum(np.append(gaps, 0), np.append(0, gaps)) + grid[1])
        costs = np.append(np.sqrt(cost[:-1] * cost[1:]), cost)
        distances = np.maximum(abs(starts - self._near()) - widths / 2, 0)
        urgency = is_due * widths * (1 + 0.3 / (distances + 0.02)) / np.sqrt(costs + 0.005)
        ranked = np.argsort(-urgency)[: np.count_nonzero(urgency > urgency.max() / 4)]
        allowances = np.clip(costs * _ALLOWANCE_GROWTH, self._first_allowance, most_cost)
        return [_Job(float(starts[k]), most_cost=float(allowances[k])) for k in ranked]

    def _walk(self, affordable: float) -> Iterator[None]:
        """Close the gaps, unless it turns out that this would cost too much."""
        runs = _SHORTEST_WALK  # so that little is lost in finding that out
        while monotonic() < self._deadline:
            rho, reach, _, cost, _, epochs, _ = self.table.T
            starts = self._trials.past(reach[:-1])
            gaps = np.flatnonzero(starts < rho[1:])
            # Rounded data has edges on the grid, so only a first walk shows how wide the intervals are.
            runs_needed = self._runs_needed(gaps) if runs > _SHORTEST_WALK else np.full(len(gaps), runs)
            whole_cost = self._spent + runs_needed @ cost[gaps]
            if not len(gaps) or np.isnan(epochs).any() or whole_cost > affordable:
                self._whole_cost = inf
                return
            if runs > _SHORTEST_WALK:
                self._whole_cost = whole_cost
            jobs = []
            for start, stop, needed in zip(starts[gaps], rho[gaps + 1], runs_needed, strict=True):
                # A long gap is halved, so that every core has work to the end.
                middle = (start + stop) / 2 if needed > 2 * _LONGEST_WALK else stop
                jobs += [_Job(a, b, runs) for a, b in ((start, middle), (middle, stop)) if a < b]
            yield from self._perform(jobs)
            runs = min(2 * runs, _LONGEST_WALK)

    def _runs_needed(self, gaps: Array) -> Floats:
        """An estimate for each gap, from how far the runs around it have reached."""
        rho, reach, *_ = self.table.T
        widths = np.pad(np.nan_to_num(reach - rho), _NEIGHBOURS // 2, "reflect")
        usual = sliding_window_view(widths, _NEIGHBOURS)[gaps].mean(axis=1)
        return np.asarray(1 + (rho[gaps + 1] - reach[gaps]) / np.maximum(usual, 1e-9))

    def _perform(self, jobs: list[_Job]) -> Iterator[None]:
        def report(share: float = 0, epoch: int | None = None) -> None:
            self._progress(self._share)

        for results in in_batches(self._trials.experiment, self._trials_of, jobs, report):
            self._add([trial for found in results for trial in found])
            self._share = min(self._spent / self._whole_cost, 0.99)
            yield

    def _trials_of(self, job: _Job, progress: Progress) -> list[Trial]:
        seconds = self._deadline - monotonic()
        if seconds <= 0:
            return []
        in_time = limited(progress, seconds)
        found = [self._trials.run(float(job.start), in_time, job.most_cost)]
        while len(found) < job.most_runs and (rho := self._trials.past(found[-1].reach)) < job.stop:
            found.append(self._trials.run(rho, in_time, job.most_cost))
        return found

    def _add(self, trials: list[Trial]) -> None:
        """Keep each run once: at its lowest vigilance, and as far as it has ever got."""
        table = np.vstack([self.table, np.reshape(trials, (-1, len(Trial._fields)))])
        rho, _, categories, cost, _, epochs, _ = table.T
        table = table[np.lexsort((-cost, -categories, np.isnan(epochs), rho))]
        rho, reach, *_ = table.T
        self.table = table[np.append(True, rho[1:] > np.maximum.accumulate(np.fmax(rho, reach))[:-1])]
