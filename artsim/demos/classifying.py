"""Two of scikit-learn's data sets, each learned by Simplified Fuzzy ARTMAP and tested on held-out rows."""

from functools import cache
from typing import NamedTuple

import numpy as np

from artsim.core.network import Network
from artsim.core.progress import Progress, silent
from artsim.core.scale import Scale
from artsim.models import find_model
from artsim.sim.dataset import Dataset
from artsim.sim.edits import shuffle
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import hold_out
from artsim.sim.scoring import Score, score
from artsim.sim.training import compute

DIGIT_SIDE = 8
HELD_SHARE = 0.3


class Evaluation(NamedTuple):
    rho: float
    network: Network
    learned: int  # rows
    score: Score  # on the others

    @property
    def accuracy(self) -> float:
        return self.score.right / self.score.labelled


def _with_held_out_rows(data: Dataset, rho: float) -> Experiment:
    experiment = Experiment.of(data, find_model("sfam"), rho=rho)
    return hold_out(shuffle(experiment, np.random.default_rng(0)), HELD_SHARE)


@cache
def tumours() -> Experiment:
    """Breast Cancer Wisconsin (Diagnostic), by Wolberg, Street and Mangasarian."""
    from sklearn.datasets import load_breast_cancer

    found = load_breast_cancer()
    data = Dataset.of(
        found.data,
        "Breast cancer",
        feature_names=found.feature_names.tolist(),
        class_names=found.target_names.tolist(),
        classes=found.target,
    )
    return _with_held_out_rows(data, rho=0.8)


@cache
def digits() -> Experiment:
    """Optical Recognition of Handwritten Digits, by Alpaydin and Kaynak. A pixel holds 0 to 16."""
    from sklearn.datasets import load_digits

    found = load_digits()
    data = Dataset.of(
        found.data / 16,
        "Handwritten digits",
        scale=Scale.unit(DIGIT_SIDE**2),
        grid=(DIGIT_SIDE, DIGIT_SIDE),
        class_names=[str(digit) for digit in range(10)],
        classes=found.target,
    )
    return _with_held_out_rows(data, rho=0.8)


def evaluate(experiment: Experiment, rho: float, progress: Progress = silent) -> Evaluation:
    assert experiment.test
    network = compute(experiment.with_vigilance(rho), progress).network
    return Evaluation(rho, network, experiment.data.rows, score(network, experiment.test, progress))
