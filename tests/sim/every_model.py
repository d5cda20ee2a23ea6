"""A small run of any model, with resets, wrong classes and a blank in it."""

import numpy as np

from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.training import compute
from tests.sim.support import set_up


def small_run(model, seed=0, **parameters):
    rng = np.random.default_rng(seed)
    rows = rng.random((8, 6)) < 0.5 if MODELS[model].needs_bits else rng.random((8, 2)).round(3)
    rows[3] = 0
    data = Dataset.of(rows, class_names=["<a>", "b"], classes=rng.integers(2, size=8))
    return compute(set_up(model, data, 1, **parameters))
