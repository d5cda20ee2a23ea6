"""Well-known problems for a teacher, each with fixed rows."""

from collections.abc import Callable

import numpy as np

from artsim.sim.dataset import Dataset


def iris() -> Dataset:
    """Fisher's irises (1936), from the copy that scikit-learn ships."""
    from sklearn.datasets import load_iris

    found = load_iris()
    names = found.target_names.tolist()
    return Dataset.of(
        found.data, "Iris", feature_names=found.feature_names, class_names=names, classes=found.target
    )


def spirals(step: float = 1) -> Dataset:
    """Three turns of two spirals, from the outside in. A step of 1 gives 97 points on each."""
    n = np.arange(1, 97 + step / 2, step)
    angle = np.pi * (n - 1) / 16
    radius = 0.4 * (105 - n) / 104
    arm = 0.5 + np.column_stack([radius * np.sin(angle), radius * np.cos(angle)])
    points = np.stack([arm, 1 - arm], axis=1).reshape(-1, 2)
    return Dataset.of(points, "Two spirals", class_names=("A", "B"), classes=np.tile([0, 1], len(n)))


def sine(count: int, seed: int) -> Dataset:
    """The continuous target sin²(2πx), at random places."""
    x = np.random.default_rng(seed).random(count).round(4)
    values, labels = np.unique((np.sin(2 * np.pi * x) ** 2).round(4), return_inverse=True)
    names = [f"{value:g}" for value in values]
    return Dataset.of(x[:, None], "Sine", feature_names=["x"], class_names=names, classes=labels)


CLASSICS: dict[str, Callable[..., Dataset]] = {"iris": iris, "spirals": spirals, "sine": sine}
