"""Short ways to teach a supervised model and to read what it did. Categories count from 1."""

import numpy as np
from sklearn.datasets import load_iris

from artsim.core.scale import Scale
from artsim.sim.dataset import Dataset
from artsim.sim.training import compute
from tests.sim.support import searches, set_up


def labelled(rows, labels, scale=None):
    names, classes = np.unique(list(labels), return_inverse=True)
    return Dataset.of(rows, scale=scale, class_names=[str(name) for name in names], classes=classes)


def teach(model, rows, labels, epochs=1, **parameters):
    return compute(set_up(model, labelled(rows, labels), epochs, **parameters))


def events(run):
    """One string per presentation, as in "wrong-class 1, reset 2, new 3"."""
    return [", ".join(f"{step.verdict} {step.category + 1}" for step in search) for search in searches(run)]


def answers(run, rows):
    """Class names joined, with "?" for "don't know"."""
    names = (*run.experiment.data.class_names, "?")
    return "".join(names[k] for k in run.network.predict(np.array(rows)))


def in_circle(points):
    return (((points - 0.5) ** 2).sum(axis=1) < 1 / (2 * np.pi)).astype(int)


def circle(seed, count=1000, tests=2000):
    """Training rows and labels, then test rows and labels."""
    train = np.random.default_rng(seed).random((count, 2))
    test = np.random.default_rng(1000 + seed).random((tests, 2))
    return train, in_circle(train), test, in_circle(test)


def iris(seed):
    X, y = load_iris(return_X_y=True)
    order = np.random.default_rng(seed).permutation(150)
    X, y = Scale.per_column(X).apply(X)[order], y[order]
    return X[:100], y[:100], X[100:], y[100:]


def result(model, problem, **settings):
    """Test accuracy, and the number of categories."""
    rows, labels, test, truth = problem
    network = teach(model, rows, labels, **settings).network
    return float(np.mean(network.predict(test) == truth)), network.count
