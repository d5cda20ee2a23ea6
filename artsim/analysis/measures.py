"""What the vigilance map can show of a run."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
from typing import NamedTuple

import numpy as np

from artsim.analysis.groupings import agreement, silhouette
from artsim.analysis.held_out import can_be_tested, figure_of
from artsim.core.arrays import Floats, Ints
from artsim.core.model import Settling
from artsim.core.network import Network
from artsim.sim.experiment import Experiment
from artsim.sim.scoring import score

SILHOUETTE_ROWS = 1000  # its cost grows with their square, so larger data is judged by a seeded sample

# About the seconds that a score takes.
_COST = 100e-6
_ROW_COST = 50e-9
_PAIR_COST = 1e-9


class Scoring(NamedTuple):
    score: Callable[[Network, Ints], float]  # of a trained network, and each row's category
    cost: float = 0  # see Trials.cost
    tests_vigilance: bool = False  # as a cautious prediction does


class Measure(StrEnum):
    ACCURACY = "Held-out accuracy"
    ERROR = "Held-out error"
    CATEGORIES = "Categories"
    CLUSTERS = "Clusters"
    RESETS = "Resets"
    EPOCHS = "Epochs until stable"
    AGREEMENT = "Agreement with classes"
    SILHOUETTE = "Silhouette"

    @property
    def is_held_out(self) -> bool:
        return self in (Measure.ACCURACY, Measure.ERROR)


def measures_for(experiment: Experiment) -> list[Measure]:
    """The first is the usual one."""
    data = experiment.data
    is_continuous = experiment.outputs.is_continuous
    applies = {
        Measure.ACCURACY: can_be_tested(experiment) and not is_continuous,
        Measure.ERROR: can_be_tested(experiment) and is_continuous,
        Measure.CLUSTERS: experiment.model.joins,
        Measure.EPOCHS: experiment.epochs is None and experiment.model.settling is not Settling.NEVER,
        Measure.AGREEMENT: (data.labels >= 0).any() and not is_continuous,
        Measure.SILHOUETTE: data.rows > 2,
    }
    return [measure for measure in Measure if applies.get(measure, True)]


def scoring_for(experiment: Experiment, measure: Measure) -> Scoring | None:
    """None for a measure that every run already has."""
    scorings = {
        Measure.ACCURACY: _held_out,
        Measure.ERROR: _held_out,
        Measure.CLUSTERS: lambda _: Scoring(lambda network, _labels: count_clusters(network)),
        Measure.AGREEMENT: _agreement,
        Measure.SILHOUETTE: _silhouette,
    }
    is_scored = measure in scorings and measure in measures_for(experiment)
    return scorings[measure](experiment) if is_scored else None


def _held_out(experiment: Experiment) -> Scoring:
    test = experiment.test
    assert test
    return Scoring(
        lambda network, _: figure_of(score(network, test)),
        _COST + test.rows * _ROW_COST,
        experiment.model.prediction_rules().may_abstain,
    )


def count_clusters(network: Network) -> int:
    """Unless the model joins categories, each is a cluster."""
    return int(network.clusters.max(initial=-1)) + 1


def _agreement(experiment: Experiment) -> Scoring:
    rows = np.flatnonzero(experiment.data.labels >= 0)
    classes = experiment.data.labels[rows]
    return Scoring(
        lambda network, labels: agreement(network.cluster_labels(labels[rows]), classes),
        _COST + len(rows) * _ROW_COST,
    )


def _silhouette(experiment: Experiment) -> Scoring:
    """By Euclidean distance between the scaled rows, leaving out those without a category."""
    data = experiment.data
    rows = np.random.default_rng(0).permutation(data.rows)[:SILHOUETTE_ROWS]

    @cache
    def distances() -> Floats:
        from scipy.spatial.distance import pdist, squareform  # slow to import, so after the first curve

        return np.asarray(squareform(pdist(experiment.scale.apply(data.values[rows]).astype(np.float64))))

    return Scoring(
        lambda network, labels: silhouette(distances(), network.cluster_labels(labels[rows])),
        _COST + len(rows) ** 2 * _PAIR_COST,
    )
