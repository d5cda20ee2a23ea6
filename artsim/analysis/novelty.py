"""Novelty: each row's best match, and the alarms, which are the rows that no category matches well enough."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from artsim.analysis.costs import Cost, costliest
from artsim.core.arrays import Floats, Ints
from artsim.core.choosing import OUT_OF_RANGE, TOLERANCE
from artsim.core.model import AnyModel
from artsim.core.network import Matches
from artsim.core.progress import Progress, silent
from artsim.narration.naming import NO_CATEGORY
from artsim.sim.dataset import Dataset
from artsim.sim.frame import Frame
from artsim.sim.run import Run
from artsim.sim.training import matches_on_arrival


class Stretch(NamedTuple):
    """The places from `start` to before `stop`, which have one vigilance."""

    start: int
    stop: int
    rho: float  # of two vigilances the lower, under which a row is in no cluster
    least: float  # the lowest match that passes

    @classmethod
    def of(cls, start: int, stop: int, model: AnyModel) -> "Stretch":
        least = model.as_match(np.array(model.rules().rho - TOLERANCE))
        return cls(start, stop, float(model.lower_vigilance), float(least))


class Alarm(NamedTuple):
    row: int  # an index into the data
    match: float
    rho: float
    nearest: int  # the category that matches best, or OUT_OF_RANGE
    costs: list[Cost]  # the features that fit that category worst

    @property
    def reasons(self) -> str:
        """Such as "pressure 9.1 bar (expected 4.0–5.2)"."""
        if self.nearest < 0:
            return NO_CATEGORY[self.nearest]
        return "; ".join(cost.text for cost in self.costs) or "nothing: the category is too wide"

    @property
    def briefer_reasons(self) -> tuple[str, str]:
        """Without what was expected, and without the values."""
        values = "; ".join(cost._replace(expected="").text for cost in self.costs)
        return values, ", ".join(cost.name.name for cost in self.costs)


@dataclass(frozen=True, eq=False)
class Novelty:
    """The arrays have a place for each row, in the order of arrival."""

    run: Run
    data: Dataset  # the training rows, or the test rows
    rows: Ints
    presentations: Ints | None  # None for test rows, which all meet the final weights
    nearest: Ints
    matches: Floats  # NaN where there is nothing to match: a blank row, or no category yet
    stretches: tuple[Stretch, ...]

    @cached_property
    def alarms(self) -> Ints:
        """The places of the rows under vigilance."""
        is_under = np.zeros(len(self.rows), bool)
        for start, stop, _, least in self.stretches:
            is_under[start:stop] = self.matches[start:stop] < least
        return np.flatnonzero(is_under | (self.nearest == OUT_OF_RANGE))

    @cached_property
    def ranking(self) -> Ints:
        """Indices into the alarms, the lowest match first."""
        return np.argsort(self.matches[self.alarms], kind="stable")

    def rho_at(self, place: int) -> float:
        return next(each.rho for each in self.stretches if place < each.stop)

    @cached_property
    def is_in_file_order(self) -> bool:
        return bool((np.diff(self.rows) > 0).all())

    def place_of(self, frame: Frame) -> int | None:
        """The row whose search the frame shows. For a test row that is a probe with its values."""
        shown = frame.presentation
        if not shown or shown.is_probe != (self.presentations is None):
            return None
        if self.presentations is not None:
            place = int(np.searchsorted(self.presentations, frame.index))
            return place if frame.index in self.presentations[place : place + 1] else None
        return _row_with(self.data, shown.values.astype(np.float64).tobytes())

    def alarm_at(self, place: int, run: Run) -> Alarm:
        """`run` is the caller's own fork. Rebuilding its weights is quickest for ascending places."""
        done = len(run) if self.presentations is None else int(self.presentations[place])
        row = int(self.rows[place])
        j = int(self.nearest[place])
        network = run.network_after(done)
        column = network.weights[:, j : j + 1] if j >= 0 else network.weights[:, :0]
        costs = costliest(network.model, self.data, self.data.values[row], column)
        return Alarm(row, float(self.matches[place]), self.rho_at(place), j, costs)

    def each_alarm(self) -> Iterator[Alarm]:
        run = self.run.fork()
        return (self.alarm_at(int(place), run) for place in self.alarms)


@lru_cache(maxsize=1)
def _row_with(data: Dataset, values: bytes) -> int | None:
    row = np.frombuffer(values, np.float64)
    alike = np.flatnonzero(data.values[:, 0] == row[0])
    same = alike[(data.values[alike] == row).all(axis=1)]
    return int(same[0]) if len(same) else None


def novelty(run: Run, progress: Progress = silent) -> Novelty:
    """Of the test rows, or if there are none along the run."""
    return (novelty_of_test if run.experiment.test else novelty_of_run)(run, progress)


def novelty_of_run(run: Run, progress: Progress = silent) -> Novelty:
    """Each row against the network as it stood when the row first came."""
    experiment = run.experiment
    schedule = experiment.schedule(0) if len(run) else np.zeros(0, np.intp)
    found = matches_on_arrival(run, 0, progress) if len(run) else Matches.asked(0)
    presentations = np.flatnonzero(schedule < experiment.data.rows)
    changes = [change.place for change in experiment.vigilance_changes if not change.epoch]
    edges = [0, *np.searchsorted(presentations, changes).tolist(), len(presentations)]
    stretches = tuple(map(Stretch.of, edges, edges[1:], experiment.models))
    nearest = found.categories[presentations]
    matches = _or_nan(found)[presentations]
    return Novelty(run, experiment.data, schedule[presentations], presentations, nearest, matches, stretches)


def novelty_of_test(run: Run, progress: Progress = silent) -> Novelty:
    """Each test row against the final weights, which it does not change."""
    test = run.experiment.test
    assert test
    network = run.fork().network
    found = network.matches(test.values, None, progress)
    stretch = Stretch.of(0, test.rows, network.model)
    return Novelty(run, test, np.arange(test.rows), None, found.categories, _or_nan(found), (stretch,))


def _or_nan(found: Matches) -> Floats:
    """A row beyond what the model can take is as novel as any can be, so it keeps its match of 0."""
    return np.where((found.categories >= 0) | (found.categories == OUT_OF_RANGE), found.values, np.nan)
