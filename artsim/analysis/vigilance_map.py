"""What every vigilance from 0 to 1 would do."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import inf
from time import monotonic
from typing import NamedTuple

import numpy as np

from artsim.analysis.decimals import rounded_inward, shortest_between, written_exactly
from artsim.analysis.held_out import with_test_rows
from artsim.analysis.measures import Measure, measures_for, scoring_for
from artsim.analysis.survey import Survey
from artsim.analysis.trials import Trials
from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import TOLERANCE
from artsim.core.progress import Progress
from artsim.sim.experiment import Experiment

__all__ = ["Measure", "Range", "Span", "VigilanceMap", "explore", "measures_for", "whole_map"]

WINDOW_SECONDS = 20
_BETWEEN_MAPS = 0.15  # seconds


class Range(NamedTuple):
    low: float
    high: float
    categories: int
    rho: float  # a short decimal inside, which is certain to give so many categories


class Span(NamedTuple):
    """A range as it is written. Both ends give its count."""

    first: str
    last: str
    has_gaps: bool  # some vigilances between them were not tried


@dataclass(frozen=True, eq=False)
class VigilanceMap:
    """Intervals `low < rho <= high` that cover 0 to 1. The first one holds 0, and may hold nothing else.

    Under a strict test they are `low <= rho < high`, and the last one holds only 1.
    """

    low: Floats
    high: Floats
    values: dict[Measure, Floats]  # NaN where unknown
    joined: Array  # per interval: nothing is untried between it and the next
    complete: bool  # no better map will follow
    at_least: Array  # per interval: its run was cut short, so the true count may be higher
    certain: tuple[Floats, Floats]  # the closed part of each interval in which its run is known to hold
    lowest: float  # the model accepts no vigilance below this
    is_strict: bool
    could_be_exact: bool  # given time; not so where vigilance enters the dynamics

    @cached_property
    def exact(self) -> bool:
        """Whether every vigilance is covered. Otherwise the map is sampled."""
        return bool(self.joined.all())

    @property
    def widest_gap(self) -> float:
        """The longest stretch of vigilance in which nothing was tried."""
        starts, ends = self.certain
        return float((starts[1:] - ends[:-1])[~self.joined[:-1]].max(initial=0))

    def is_known_at(self, rho: float) -> bool:
        """Whether the result at `rho` is known, and not taken from the nearest vigilance that was tried."""
        k = self.at(rho)
        return self.exact or bool(self.certain[0][k] <= rho <= self.certain[1][k])

    def at(self, rho: float) -> int:
        if self.is_strict:
            return int(np.searchsorted(self.low, rho * (1 + TOLERANCE / 2), "right")) - 1
        return min(int(np.searchsorted(self.high, rho * (1 - TOLERANCE / 2))), len(self.high) - 1)

    def plateaus(self, most: int = 3) -> list[Range]:
        """The widest ranges with the same count of two or more. Width alone does not make one right."""
        first, last, counts = self._levels
        widest = np.argsort((self.low[first] - self.high[last]).round(9), kind="stable")
        return [self._range(level) for level in widest[counts[widest] >= 2][:most]]

    def ranges_with(self, categories: int) -> list[Range]:
        """By rising vigilance."""
        return [self._range(level) for level in np.flatnonzero(self._levels[2] == categories).tolist()]

    def range_of(self, first: int, last: int) -> Range:
        """From interval `first` to interval `last`. Its count is that at its `rho`."""
        starts, ends = (bound[first : last + 1] for bound in self.certain)
        rho = (
            shortest_between(starts[0], ends[-1])
            if self.joined[first:last].all()
            else shortest_between(starts, ends)
        )
        categories = self.values[Measure.CATEGORIES][np.clip(self.at(rho), first, last)]
        return Range(float(self.low[first]), float(self.high[last]), int(categories), max(rho, self.lowest))

    def span_of(self, found: Range) -> Span:
        return self.span(*self.intervals_of(found), 3)

    def intervals_of(self, found: Range) -> tuple[int, int]:
        """The first and the last of those around the range that have its count."""
        first, last, _ = self._levels
        level = np.searchsorted(last, self.at(found.rho))
        return int(first[level]), int(last[level])

    def inequality(self, first: int, last: int) -> str:
        """Such as "0.6 < ρ ≤ 2/3". An end that cannot be written exactly is rounded inward, and included."""
        span = self.span(first, last, 4)
        if span.first == span.last:
            return f"ρ = {written_exactly(float(span.first)) or span.first}"
        low, high = (written_exactly(end) if self.exact else "" for end in (self.low[first], self.high[last]))
        holds_low = self.is_strict or (first == 0 and not self.lowest)
        holds_high = not self.is_strict or last == len(self.high) - 1
        left = f"{low or span.first} {'<' if low and not holds_low else '≤'}"
        return f"{left} ρ {'<' if high and not holds_high else '≤'} {high or span.last}"

    def span(self, first: int, last: int, places: int) -> Span:
        """The written range from interval `first` to interval `last`."""
        starts, ends = (np.maximum(bound[[first, last]], self.lowest) for bound in self.certain)
        has_gaps = not self.joined[first:last].all()
        slack = tuple((ends - starts).tolist()) if has_gaps else (1, 1)
        return Span(*rounded_inward(starts[0], ends[1], places, slack), has_gaps)

    @cached_property
    def _levels(self) -> tuple[Ints, Ints, Floats]:
        """Series of intervals with the same count: the first, the last, and the count (NaN if unsure)."""
        counts = np.where(self.at_least, np.nan, self.values[Measure.CATEGORIES])
        first = np.flatnonzero(np.diff(counts, prepend=np.nan) != 0)
        return first, np.append(first[1:], len(counts)) - 1, counts[first]

    def _range(self, level: int) -> Range:
        first, last, _ = self._levels
        return self.range_of(first[level], last[level])


def explore(
    experiment: Experiment,
    near: Callable[[], float],
    measure: Measure,
    progress: Progress,
    seconds: float = WINDOW_SECONDS,
) -> Iterator[VigilanceMap]:
    """Yield better and better maps. The last is exact if `seconds` allow, or else as fine as a screen.

    If they are too few even for that, it is finest around `near()`.
    """
    if measure.is_held_out:
        experiment = with_test_rows(experiment)
    trials = Trials(experiment, scoring_for(experiment, measure), counts_resets=measure is Measure.RESETS)
    survey = Survey(trials, near, progress)
    yield _map_of(survey.table, trials, measure, complete=False)
    shown = monotonic()
    for _ in survey.refine(seconds):
        if monotonic() > shown + _BETWEEN_MAPS:
            yield _map_of(survey.table, trials, measure, complete=False)
            shown = monotonic()
    yield _map_of(survey.table, trials, measure, complete=True)


def whole_map(
    experiment: Experiment,
    progress: Progress,
    measure: Measure = Measure.CATEGORIES,
    seconds: float = 60,
    exact: bool = False,
) -> VigilanceMap:
    """The last map of `explore`. An `exact` one takes all the time it needs."""
    rho = experiment.model.parameters.rho
    return deque(
        explore(experiment, lambda: rho, measure, progress, inf if exact else seconds), maxlen=1
    ).pop()


def _map_of(table: Floats, trials: Trials, measure: Measure, complete: bool) -> VigilanceMap:
    starts, reaches, categories, _, resets, epochs, scores = _informative(table).T
    ends = np.fmax(starts, reaches)

    # Where there is a gap, the trials on either side each stand for half of it.
    is_joined = np.append(starts[1:] <= trials.past(reaches[:-1]), reaches[-1] == 1)
    is_strict = trials.model.parameters.strict
    edges = starts[1:] if is_strict else ends[:-1]
    high = np.append(np.where(is_joined[:-1], edges, (ends[:-1] + starts[1:]) / 2), 1.0)
    values = {each: np.full(len(high), np.nan) for each in Measure} | {measure: scores}
    values |= {Measure.CATEGORIES: categories, Measure.RESETS: resets, Measure.EPOCHS: epochs}
    low = np.append(0.0, high[:-1])
    at_least = np.isnan(epochs)
    return VigilanceMap(
        low=low,
        high=high,
        values=values,
        joined=is_joined,
        complete=complete,
        at_least=at_least,
        certain=(starts, ends),
        lowest=trials.lowest,
        is_strict=is_strict,
        could_be_exact=trials.model.has_exact_map and not np.isnan(reaches[~at_least]).any(),
    )


def _informative(table: Floats) -> Floats:
    """Without runs that were cut short with fewer categories than a lower vigilance has."""
    starts, _, categories, _, _, epochs, _ = table.T
    is_informative = np.isfinite(epochs) | (categories >= np.maximum.accumulate(categories)) | (starts == 1)
    return table.compress(is_informative, axis=0)
