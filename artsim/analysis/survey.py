"""Which vigilance to run next, so that the map is as good as it can be whenever the time is up.

A run stays the same until vigilance passes the smallest match that it accepted. So a walk from each such
edge to the next misses nothing. Where that would take long, gaps are halved first, starting with those
that are widest and nearest to the slider.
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

_SKETCH_POINTS = 11
_SKETCH_SECONDS = 0.12
_WALK_SECONDS = 0.005
_MIN_TIMEOUT = 0.25  # seconds; a run that is cut short is repeated later, with a longer timeout
_TIMEOUT_GROWTH = 4
_FINEST_SAMPLING = 0.002  # where no walk is possible


@dataclass(eq=False)
class _Segment:
    """Trials with no gap between them. The segments form a linked list, from vigilance 0 to 1."""

    table: Floats  # a row for each trial
    last: Trial
    seconds: float  # what one more job here is likely to take
    next: "_Segment | None" = None

    @property
    def start(self) -> float:
        return float(self.table[0, 0])

    @property
    def end(self) -> float:
        return self.last.rho if isnan(self.last.reach) else self.last.reach


@dataclass(frozen=True)
class _Job:
    """Fill the gap after a segment, or else repeat its run, which was cut short."""

    segment: _Segment
    fills_gap: bool
    low: float
    high: float
    seconds: float

    def priority(self, near: float) -> float:
        distance = max(self.low - near, near - self.high, 0)
        return (self.high - self.low) * (1 + 0.3 / (distance + 0.02)) / sqrt(self.seconds)


class Survey:
    def __init__(self, trials: Trials, progress: Progress) -> None:
        """Makes a quick sketch from the first rows, which the jobs replace with whole runs."""
        self._trials = trials
        self._progress = progress
        self._near = 0.5
        self._jobs_planned = 0
        self._jobs: list[tuple[float, int, _Job]] = []
        self.needs_compiling = False

        began = monotonic()
        chain = []
        for k in range(_SKETCH_POINTS):
            progress()
            until = began + _SKETCH_SECONDS * (k + 1) / _SKETCH_POINTS
            trial, is_finished = trials.begin(k / (_SKETCH_POINTS - 1), until)
            self.needs_compiling |= not is_finished
            chain.append(_Segment(np.array([trial]), trial, _WALK_SECONDS))
        self._first = chain[0]
        for segment, following in zip(chain, [*chain[1:], None], strict=True):
            segment.next = following
            self._plan_repeat(segment, 0.25)  # wide, so that these go before any gap
            self._plan_gap(segment)

    @property
    def is_done(self) -> bool:
        return not self._jobs

    def table(self) -> Floats:
        """A row for each trial, by rising vigilance."""
        tables = [self._first.table]
        segment = self._first
        while segment.next:
            segment = segment.next
            tables.append(segment.table)
        return np.concatenate(tables)

    def advance(self, near: float, seconds_left: float) -> None:
        """Do the job with the highest priority."""
        if near != self._near:
            self._near = near
            self._jobs = sorted((-job.priority(near), number, job) for _, number, job in self._jobs)
        job = heapq.heappop(self._jobs)[2]
        timeout = max(_MIN_TIMEOUT, job.seconds * (_TIMEOUT_GROWTH if job.fills_gap else 1))
        if job.fills_gap:
            self._fill(job, min(timeout, seconds_left))
        elif seconds_left > 2 * job.segment.seconds:
            self._repeat(job, min(timeout, seconds_left))

    def _repeat(self, job: _Job, timeout: float) -> None:
        segment = job.segment
        again = self._walk(segment.start, segment.start, timeout)
        if again.last.categories >= segment.last.categories:
            segment.table = again.table
            segment.last = again.last
        segment.seconds = max(segment.seconds, again.seconds)
        self._plan_repeat(segment, (job.high - job.low) / 8)

    def _fill(self, job: _Job, timeout: float) -> None:
        left = job.segment
        if not self._has_gap(left):
            return
        assert left.next
        low, high = left.end, left.next.start
        if not isnan(left.last.reach) and high - low <= 8 * (low - left.start):
            start = self._trials.past(low)
        elif low < self._near < high:
            start = self._near
        else:
            start = shortest_between(low + (high - low) / 3, high - (high - low) / 3)
        new = self._walk(start, high, timeout)
        new.next = left.next
        left.next = new
        self._plan_repeat(new, (high - low) / 4)
        self._plan_gap(left)
        self._plan_gap(new)

    def _walk(self, start: float, stop: float, timeout: float) -> _Segment:
        trials = self._trials
        began = monotonic()
        found = [trials.run(start, self._progress, timeout)]
        while (edge := found[-1].reach) < stop and monotonic() < began + _WALK_SECONDS:
            rho = trials.past(edge)
            if rho >= stop:
                break
            trial = trials.run(rho, self._progress, timeout)
            if not trial.is_whole:
                break
            found.append(trial)
        return _Segment(np.array(found), found[-1], max(monotonic() - began, _WALK_SECONDS))

    def _has_gap(self, left: _Segment) -> bool:
        if not left.next:
            return False
        if isnan(left.last.reach):
            return left.next.start - left.end > _FINEST_SAMPLING
        return bool(self._trials.past(left.end) < left.next.start)

    def _plan_gap(self, left: _Segment) -> None:
        if left.next and self._has_gap(left):
            seconds = sqrt(left.seconds * left.next.seconds)
            self._plan(_Job(left, True, left.end, left.next.start, seconds))

    def _plan_repeat(self, segment: _Segment, radius: float) -> None:
        """Queue a repeat of a run that was cut short. Its count stands for `radius` to either side."""
        if not segment.last.is_whole:
            low, high = segment.start - radius, segment.start + radius
            self._plan(_Job(segment, False, low, high, _TIMEOUT_GROWTH * segment.seconds))

    def _plan(self, job: _Job) -> None:
        self._jobs_planned += 1
        heapq.heappush(self._jobs, (-job.priority(self._near), self._jobs_planned, job))
