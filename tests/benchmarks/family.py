"""The other models that artlib has, each against its fastest form there, which must learn the same.

python -m tests.benchmarks.family [SEED]
"""

import warnings

import numpy as np
from artlib import ART2A, ARTMAP, FuzzyART, GaussianART
from artlib.optimized.backends.cpp.BinaryFuzzyARTMAP import BinaryFuzzyARTMAP
from artlib.optimized.backends.cpp.FuzzyARTMAP import FuzzyARTMAP
from artlib.optimized.backends.cpp.GaussianARTMAP import GaussianARTMAP
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_digits
from sklearn.utils import shuffle

import artsim
from tests.benchmarks.measuring import clustered_bits, clustered_points, given_seed, members, with_complement
from tests.benchmarks.racing import print_races, race
from tests.models.teaching import in_circle

ROWS = {30: 20_000, 1000: 4000}  # for so many clusters
CLASSES = 10


def agreement(weights_of):
    def check(ours, theirs):
        assert not ours.n_conflicts_, "artlib makes a category where there is a conflict"
        weights = np.array(theirs.module_a.W)
        assert_allclose(mine := weights_of(ours), weights[:, : mine.shape[1]], atol=1e-12)
        assert_array_equal(ours.category_classes_, [theirs.map[j] for j in range(len(weights))])

    return check


same_templates = agreement(lambda model: model.top_down_)
same_gaussians = agreement(lambda model: np.hstack([model.top_down_, model.bottom_up_**-0.5]))


def same_steps(ours, theirs):
    assert_allclose(ours.top_down_, theirs.module_a.W)
    boxes = np.array(theirs.module_b.W)[[theirs.map[j] for j in range(ours.n_categories_)]]
    assert_allclose(ours.category_intervals_, np.abs(boxes - (0, 1)), atol=1e-12)


def classifiers(title, rows, y, box_rho, gaussian_rho):
    """In artlib the uncommitted node does not compete, and the winner alone predicts."""
    for kind in artsim.SFAM, artsim.FuzzyARTMAP:
        ours, theirs = kind(box_rho, uncommitted="last", epochs=1), FuzzyARTMAP(box_rho, 0.001, 1.0)
        coded = with_complement(rows), y
        yield race(f"{kind.__name__}, {title}", ours, (rows, y), theirs, coded, same_templates)
    d, ours = rows.shape[1], artsim.GaussianARTMAP(gaussian_rho, gamma=0.1, answer="winner")
    theirs = GaussianARTMAP(gaussian_rho**d, np.full(d, 0.1), alpha=1e-300)
    coded = rows, y, 1, "MT+", 1e-300  # artlib adds ε to the match itself, which may be tiny
    yield race(f"GaussianARTMAP, {title}", ours, (rows, y), theirs, coded, same_gaussians)


def against_cpp(rng):
    points = rng.random((50_000, 2))
    yield from classifiers("circle in the square", points, in_circle(points), 0.0, 0.0)
    digits, y = shuffle(*load_digits(return_X_y=True), random_state=rng.integers(2**31))
    yield from classifiers("digits", digits / 16, y, 0.7, 0.1)
    bits = digits > 8
    ours = artsim.ARTMAP(0.75, alpha=1e-5, epochs=1)
    coded = with_complement(bits), y
    yield race("ARTMAP, digits", ours, (bits, y), BinaryFuzzyARTMAP(0.75), coded, same_templates)
    for clusters, count in ROWS.items():
        cluster = members(rng, count, clusters)
        y = cluster % CLASSES
        for features in 16, 256:
            rows, side = clustered_points(rng, features, cluster)
            yield from classifiers(f"{features} dimensions", rows, y, 1 - side, 0.3)
        for features in 64, 784:
            bits = clustered_bits(rng, features, cluster)
            ours, theirs = artsim.ARTMAP(0.85, alpha=1e-5, epochs=1), BinaryFuzzyARTMAP(0.85)
            coded = with_complement(bits), y
            yield race(f"ARTMAP, {features} bits", ours, (bits, y), theirs, coded, same_templates)


def against_python(rng):
    """artlib has no C++ for these."""
    x = rng.random((1000, 1))
    y = np.sin(2 * np.pi * x) ** 2
    ours = artsim.FuzzyARTMAPRegressor(uncommitted="last", epochs=1)
    theirs = ARTMAP(FuzzyART(0.0, 0.001, 1.0), FuzzyART(0.95, 0.001, 1.0))
    coded = with_complement(x), with_complement(y)
    yield race("FuzzyARTMAPRegressor, a sine", ours, (x, y.ravel()), theirs, coded, same_steps)

    for d in 16, 256:
        rows, _ = clustered_points(rng, d, members(rng, 1000, 30))
        ours, theirs = artsim.GaussianART(0.3, gamma=0.1), GaussianART(0.3**d, np.full(d, 0.1), alpha=1e-300)
        yield race(f"GaussianART, {d} dimensions", ours, [rows], theirs, [rows])
        # artlib's ART 2-A normalises nothing, so the two agree only on unit rows and without learning.
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        ours, theirs = artsim.ART2A(0.98, theta=0, alpha=0.01, beta=0, epochs=1), ART2A(0.98, 0.01, 0.0)
        yield race(f"ART2A, {d} dimensions", ours, [rows], theirs, [rows])


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "Do Not Use ART2")
    rng = np.random.default_rng(given_seed())
    print_races(against_cpp(rng))
    print_races(against_python(rng))
