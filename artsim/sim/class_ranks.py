"""Classes by size, which decides their colours."""

import numpy as np

from artsim.core.arrays import Ints
from artsim.core.choosing import NO_CLASS
from artsim.sim.dataset import Dataset


def class_ranks(data: Dataset) -> Ints:
    """For each of the data's class names, its place by size, from 0. Ties go by the names' order."""
    labels = data.labels
    sizes = np.bincount(labels[labels != NO_CLASS], minlength=len(data.class_names or ()))
    return np.argsort(np.argsort(-sizes, kind="stable"))
