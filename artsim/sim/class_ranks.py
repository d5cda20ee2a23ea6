"""Classes by size: in the data, which decides their colours, and in each category."""

import numpy as np

from artsim.core.arrays import Ints
from artsim.core.choosing import NO_CLASS
from artsim.sim.dataset import Dataset


def class_ranks(data: Dataset) -> Ints:
    """For each of the data's class names, its place by size, from 0. Ties go by the names' order."""
    labels = data.labels
    sizes = np.bincount(labels[labels != NO_CLASS], minlength=len(data.class_names or ()))
    return np.argsort(np.argsort(-sizes, kind="stable"))


def commonest_classes(winners: Ints, labels: Ints, count: int) -> Ints:
    """For each of `count` categories, and last for none. `winners` are the rows' categories."""
    known = (winners >= 0) & (labels != NO_CLASS)
    width = int(labels.max()) + 1
    pairs, sizes = np.unique(winners[known].astype(np.int64) * width + labels[known], return_counts=True)
    categories, classes = np.divmod(pairs[np.argsort(-sizes, kind="stable")], width)
    held, largest = np.unique(categories, return_index=True)
    commonest = np.full(count + 1, NO_CLASS, np.int32)
    commonest[held] = classes[largest]
    return commonest
