"""Without a teacher: the vigilance whose categories agree best with the groups in the data.

A run changes by leaps as vigilance rises, and a few thousandths can part a good one from a poor one. So the
runs are made and compared, hundreds of them where that is cheap. The data's classes are never looked at.
"""

from bisect import bisect_left
from math import isqrt
from typing import NamedTuple

import numpy as np

from artsim.analysis.groupings import agreement
from artsim.analysis.measures import Scoring, count_clusters
from artsim.analysis.suggestion.budget import Budget, random_order
from artsim.analysis.suggestion.candidates import fine_vigilances, places_of
from artsim.analysis.trials import Trials
from artsim.core.arrays import Floats, Ints
from artsim.core.network import Network
from artsim.core.progress import Progress
from artsim.sim.experiment import Experiment

_FEWEST_ROWS = 4
_GROUPED_ROWS = 2000  # finding groups compares every pair of them
_GROUPED_COMPARISONS = 30_000_000  # pairs times features
_FEWEST_RUNS = 30  # larger data is sampled to allow them
_FIRST_RUNS = 24  # spread evenly, to find the promising vigilances
_AS_GOOD = 0.005  # a shorter decimal may agree so much less
_BOX_SIZES = 0.5, 0.25, 0.75  # with two thresholds: 1 − rho, as a share of 1 − rho_low
_CHAIN_BOXES = 300  # about how many categories such a run makes


class _Outcome(NamedTuple):
    parameters: dict[str, float]
    agreement: float
    clusters: float  # infinite if there are too many


def by_groups(experiment: Experiment, progress: Progress) -> dict[str, float] | None:
    from artsim.analysis.suggestion.groups import find_groups  # scipy is slow to import

    if experiment.data.rows < _FEWEST_ROWS:
        return None
    experiment = experiment.edited(test=None, vigilance_changes=())
    size = min(_GROUPED_ROWS, isqrt(2 * _GROUPED_COMPARISONS // experiment.data.features))
    rows = random_order(experiment.data.rows)[:size]
    if not (opinions := find_groups(_as_compared(experiment, rows), experiment.model.joins, progress)):
        return None
    return _Search(experiment, rows, opinions, progress).best()


def _as_compared(experiment: Experiment, rows: Ints) -> Floats:
    scaled = experiment.scale.apply(experiment.data.values[rows]).astype(np.float64)
    if not experiment.model.compares_directions:
        return scaled
    return np.asarray(scaled / np.maximum(np.linalg.norm(scaled, axis=1, keepdims=True), 1e-300))


class _Search:
    """A candidate is an index into `fine_vigilances`: of the lower threshold, if the model has two."""

    def __init__(self, experiment: Experiment, rows: Ints, opinions: list[Ints], progress: Progress) -> None:
        model = experiment.model
        counts = [int(np.count_nonzero(np.bincount(labels) > 1)) for labels in opinions]
        self._fewest = max(2, min(counts) * 2 // 3)
        self._most = 4 * max(counts) + 10 + model.given_count + model.joins * len(rows) // 20
        self._budget = Budget(model)
        sample = self._budget.sample(
            experiment, _FEWEST_RUNS, _CHAIN_BOXES if model.joins else self._most // 2
        )
        self._trials = Trials(sample, Scoring(self._score))
        self._most_categories = np.inf if model.joins else self._most
        self._is_sampled = sample.data.rows < experiment.data.rows
        sampled = np.sort(random_order(experiment.data.rows)[: sample.data.rows])
        self._rows = np.searchsorted(sampled, rows[: len(sampled)])  # the grouped rows, within the sample
        self._opinions = [labels[: len(sampled)] for labels in opinions]
        self._progress = progress
        self._clusters = 0
        self._outcomes: dict[tuple[int, float], _Outcome] = {}

    def best(self) -> dict[str, float] | None:
        every = range(len(fine_vigilances()))
        low = bisect_left(every, float(self._fewest), key=lambda k: self._outcome(k).clusters)
        high = bisect_left(every, np.inf, low, key=lambda k: self._outcome(k).clusters)
        candidates = np.array(every[max(0, low - 1) : high + 1])
        for k in candidates[:: 1 + len(candidates) // _FIRST_RUNS].tolist():
            if not self._budget.is_spent:
                self._outcome(k)
        box_sizes = _BOX_SIZES if self._trials.model.joins else _BOX_SIZES[:1]
        for k in self._by_promise(candidates):
            for box_size in box_sizes:
                if not self._budget.is_spent:
                    self._outcome(k, box_size)
        return self._shortest_of_the_best()

    def _by_promise(self, candidates: Ints) -> list[int]:
        """By how well their neighbours did. Hundredths get a head start, since they read better."""
        tried = sorted((k, outcome.agreement) for (k, _), outcome in self._outcomes.items())
        promise = np.interp(candidates, *np.array(tried).T)
        promise += [0.1 * (places_of(fine_vigilances()[k]) == 2) for k in candidates]
        return list(candidates[np.argsort(-promise, kind="stable")].tolist())

    def _shortest_of_the_best(self) -> dict[str, float] | None:
        best = max(outcome.agreement for outcome in self._outcomes.values())
        if best <= 0:
            return None
        good = [each for _, each in sorted(self._outcomes.items()) if each.agreement >= best - _AS_GOOD]
        if self._is_sampled and self._trials.model.joins:  # more rows leave narrower gaps between chains
            good = good[len(good) * 2 // 3 :]

        def merit(outcome: _Outcome) -> tuple[float, int, float]:
            clusters = outcome.clusters if self._trials.model.joins else 0  # an outlier may be one more
            return -clusters, -sum(map(places_of, outcome.parameters.values())), outcome.agreement

        highest = max(map(merit, good))
        equals = [each for each in good if merit(each) == highest]
        return equals[len(equals) // 2].parameters

    def _outcome(self, k: int, box_size: float = _BOX_SIZES[0]) -> _Outcome:
        if (k, box_size) not in self._outcomes:
            trials = self._trials
            rho = max(fine_vigilances()[k], trials.lowest)
            others = {}
            if trials.model.joins:
                others = {"rho_low": rho}
                rho = round(1 - (1 - rho) * box_size, places_of(rho))
            trial = trials.run(rho, self._progress, most_categories=self._most_categories, **others)
            self._budget.charge(trial, trials.experiment.data.rows)
            parameters = {"rho": rho} | others
            is_too_fine = not trial.is_whole or self._clusters > self._most
            self._outcomes[k, box_size] = (
                _Outcome(parameters, 0, np.inf)
                if is_too_fine
                else _Outcome(parameters, trial.score, self._clusters)
            )
        return self._outcomes[k, box_size]

    def _score(self, network: Network, labels: Ints) -> float:
        self._clusters = count_clusters(network)
        clusters = network.cluster_labels(labels[self._rows])
        return float(np.mean([agreement(clusters, opinion) for opinion in self._opinions]))
