"""Which vigilance to run next, so that the map is as good as it can be whenever the time is up.

A run stays the same until vigilance passes the smallest match that it accepted. So a walk from each such
edge to the next misses nothing. Where that would take long, the gaps are first halved, the widest and the
nearest to the slider before the others.
"""

import heapq
from dataclasses import dataclass
from math import isnan, sqrt
from time import monotonic

import numpy as np

from artsim.analysis.decimals import shortest_between
from artsim.analysis.trials import Trial, Trials
from artsim.core.arrays import Floats
from artsim.core.progress import Progress

_SKETCH_POINTS, _SKETCH_SECONDS = 11, 0.12
_WALK_SECONDS = 0.005
_LEAST_PATIENCE = 0.25  # seconds for a run before it is cut short, to be tried again later for longer
_MORE_PATIENCE = 4  # times as long
_FINEST_SAMPLING = 0.002  # where no walk is possible


@dataclass(eq=False)
class _Stretch:
    """Trials with no gap between them, in a chain from 0 to 1."""

    table: Floats  # a row for each trial
    last: Trial
    seconds: float  # what one more job here is likely to take
    following: "_Stretch | None" = None

    @property
    def start(self) -> float:
        return float(self.table[0, 0])

    @property
    def end(self) -> float:
        return self.last.rho if isnan(self.last.reach) else self.last.reach


@dataclass(frozen=True)
class _Job:
    """Fill the gap after a stretch, or else repeat its run, which was cut short."""

    stretch: _Stretch
    fills_gap: bool
    low: float
    high: float
    seconds: float

    def worth(self, near: float) -> float:
        distance = max(self.low - near, near - self.high, 0)
        return (self.high - self.low) * (1 + 0.3 / (distance + 0.02)) / sqrt(self.seconds)


class Survey:
    def __init__(self, trials: Trials, progress: Progress) -> None:
        """Makes a quick sketch from the first rows, which the jobs replace with whole runs."""
        self._trials, self._progress = trials, progress
        self._near, self._added = 0.5, 0
        self._jobs: list[tuple[float, int, _Job]] = []
        self.is_heavy = False

        began, chain = monotonic(), []
        for k in range(_SKETCH_POINTS):
            progress()
            until = began + _SKETCH_SECONDS * (k + 1) / _SKETCH_POINTS
            trial, saw_all = trials.begin(k / (_SKETCH_POINTS - 1), until)
            self.is_heavy |= not saw_all
            chain.append(_Stretch(np.array([trial]), trial, _WALK_SECONDS))
        self._first = chain[0]
        for stretch, following in zip(chain, [*chain[1:], None], strict=True):
            stretch.following = following
            self._plan_repeat(stretch, 0.25)  # wide, so that these go before any gap
            self._plan_gap(stretch)

    @property
    def is_done(self) -> bool:
        return not self._jobs

    def table(self) -> Floats:
        """A row for each trial, by rising vigilance."""
        tables, stretch = [self._first.table], self._first
        while stretch.following:
            stretch = stretch.following
            tables.append(stretch.table)
        return np.concatenate(tables)

    def advance(self, near: float, seconds_left: float) -> None:
        """Do the job that is most worth its time."""
        if near != self._near:
            self._near = near
            self._jobs = sorted((-job.worth(near), number, job) for _, number, job in self._jobs)
        job = heapq.heappop(self._jobs)[2]
        patience = max(_LEAST_PATIENCE, job.seconds * (_MORE_PATIENCE if job.fills_gap else 1))
        if job.fills_gap:
            self._fill(job, min(patience, seconds_left))
        elif seconds_left > 2 * job.stretch.seconds:
            self._repeat(job, min(patience, seconds_left))

    def _repeat(self, job: _Job, patience: float) -> None:
        stretch = job.stretch
        again = self._walk(stretch.start, stretch.start, patience)
        if again.last.categories >= stretch.last.categories:
            stretch.table, stretch.last = again.table, again.last
        stretch.seconds = max(stretch.seconds, again.seconds)
        self._plan_repeat(stretch, (job.high - job.low) / 8)

    def _fill(self, job: _Job, patience: float) -> None:
        left = job.stretch
        if not self._has_gap(left):
            return
        assert left.following
        low, high = left.end, left.following.start
        if not isnan(left.last.reach) and high - low <= 8 * (low - left.start):
            start = self._trials.past(low)
        elif low < self._near < high:
            start = self._near
        else:
            start = shortest_between(low + (high - low) / 3, high - (high - low) / 3)
        new = self._walk(start, high, patience)
        new.following, left.following = left.following, new
        self._plan_repeat(new, (high - low) / 4)
        self._plan_gap(left)
        self._plan_gap(new)

    def _walk(self, start: float, stop: float, patience: float) -> _Stretch:
        trials, began = self._trials, monotonic()
        found = [trials.run(start, self._progress, patience)]
        while (edge := found[-1].reach) < stop and monotonic() < began + _WALK_SECONDS:
            if (rho := trials.past(edge)) >= stop:
                break
            if not (trial := trials.run(rho, self._progress, patience)).is_whole:
                break
            found.append(trial)
        return _Stretch(np.array(found), found[-1], max(monotonic() - began, _WALK_SECONDS))

    def _has_gap(self, left: _Stretch) -> bool:
        if not left.following:
            return False
        if isnan(left.last.reach):
            return left.following.start - left.end > _FINEST_SAMPLING
        return bool(self._trials.past(left.end) < left.following.start)

    def _plan_gap(self, left: _Stretch) -> None:
        if left.following and self._has_gap(left):
            seconds = sqrt(left.seconds * left.following.seconds)
            self._plan(_Job(left, True, left.end, left.following.start, seconds))

    def _plan_repeat(self, stretch: _Stretch, radius: float) -> None:
        """`radius` is how far to either side its count stands for the map."""
        if not stretch.last.is_whole:
            low, high = stretch.start - radius, stretch.start + radius
            self._plan(_Job(stretch, False, low, high, _MORE_PATIENCE * stretch.seconds))

    def _plan(self, job: _Job) -> None:
        self._added += 1
        heapq.heappush(self._jobs, (-job.worth(self._near), self._added, job))
