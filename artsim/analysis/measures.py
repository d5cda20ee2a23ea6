"""What the vigilance map can show of a run."""

from collections.abc import Callable
from enum import StrEnum

import numpy as np

from artsim.analysis.groupings import agreement
from artsim.analysis.held_out import can_be_tested, figure_of
from artsim.core.arrays import Ints
from artsim.core.model import Settling
from artsim.core.network import Network
from artsim.sim.experiment import Experiment
from artsim.sim.scoring import score

SILHOUETTE_ROWS = 1000  # its cost grows with their square, so larger data is judged by a seeded sample

Score = Callable[[Network, Ints], float]  # of a trained network, and each row's category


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


def score_for(experiment: Experiment, measure: Measure) -> Score | None:
    """The function that scores a run, or None for a measure that every run already has."""
    scores = {
        Measure.ACCURACY: _held_out,
        Measure.ERROR: _held_out,
        Measure.CLUSTERS: lambda _: lambda network, _labels: count_clusters(network),
        Measure.AGREEMENT: _agreement,
        Measure.SILHOUETTE: _silhouette,
    }
    return scores[measure](experiment) if measure in scores and measure in measures_for(experiment) else None


def _held_out(experiment: Experiment) -> Score:
    test = experiment.test
    assert test
    return lambda network, _: figure_of(score(network, test))


def count_clusters(network: Network) -> int:
    """Unless the model joins categories, each is a cluster."""
    return int(network.clusters.max(initial=-1)) + 1


def _agreement(experiment: Experiment) -> Score:
    rows = np.flatnonzero(experiment.data.labels >= 0)
    classes = experiment.data.labels[rows]
    return lambda network, labels: agreement(network.cluster_labels(labels[rows]), classes)


def _silhouette(experiment: Experiment) -> Score:
    """By Euclidean distance between the scaled rows, leaving out those without a category."""
    from sklearn.metrics import pairwise_distances, silhouette_score

    data = experiment.data
    rows = np.random.default_rng(0).permutation(data.rows)[:SILHOUETTE_ROWS]
    distances = pairwise_distances(experiment.scale.apply(data.values[rows]).astype(np.float64))

    def silhouette(network: Network, categories: Ints) -> float:
        labels = network.cluster_labels(categories)
        placed = labels[rows] >= 0
        groups = labels[rows[placed]]
        if not 1 < len(np.unique(groups)) < len(groups):
            return np.nan
        between = distances if placed.all() else distances[np.ix_(placed, placed)]
        return float(silhouette_score(between, groups, metric="precomputed"))

    return silhouette
