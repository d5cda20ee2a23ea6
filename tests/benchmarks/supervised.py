"""One supervised epoch against artlib's C++ back ends, which must end with the same weights and classes.

python -m tests.benchmarks.supervised [SEED]
"""

import sys

import numpy as np
from artlib import ARTMAP, FuzzyART
from artlib.optimized.backends.cpp.FuzzyARTMAP import FuzzyARTMAP
from artlib.optimized.backends.cpp.GaussianARTMAP import GaussianARTMAP
from numpy.testing import assert_allclose, assert_array_equal

import artsim
from tests.benchmarks.training import clustered, print_races, race
from tests.models.teaching import in_circle


def problems(rng):
    points = rng.random((100_000, 2))
    yield "circle", points, in_circle(points), 0.0, 0.0
    for d, n, clusters in (16, 30_000, 30), (16, 10_000, 1000), (256, 5_000, 100):
        rows, cluster = clustered(rng, d, n, clusters)
        yield f"{d} dimensions", rows, cluster % 10, 0.75, 0.3


def agreement(weights_of):
    def check(ours, theirs):
        assert not ours.n_conflicts_, "artlib makes a category where there is a conflict"
        weights = np.array(theirs.module_a.W)
        assert_allclose(mine := weights_of(ours), weights[:, : mine.shape[1]], atol=1e-12)
        assert_array_equal(ours.category_classes_, [theirs.map[j] for j in range(len(weights))])

    return check


same_boxes = agreement(lambda model: model.top_down_)
same_bells = agreement(lambda model: np.hstack([model.top_down_, model.bottom_up_**-0.5]))


def races(title, rows, y, box_rho, bell_rho):
    d, coded = rows.shape[1], np.hstack([rows, 1 - rows])
    # artlib's uncommitted node does not compete.
    for kind in artsim.SFAM, artsim.FuzzyARTMAP:
        ours, theirs = kind(box_rho, uncommitted="last", epochs=1), FuzzyARTMAP(box_rho, 0.001, 1.0)
        yield race(f"{kind.__name__}, {title}", ours, (rows, y), theirs, (coded, y), same_boxes)
    ours = artsim.GaussianARTMAP(bell_rho, gamma=0.1)
    theirs = GaussianARTMAP(bell_rho**d, np.full(d, 0.1), alpha=1e-300)
    yield race(f"GaussianARTMAP, {title}", ours, (rows, y), theirs, (rows, y), same_bells)


def check_the_function_fit():
    x = np.random.default_rng(0).random((1000, 1))
    y = np.sin(2 * np.pi * x) ** 2
    ours = artsim.FuzzyARTMAPRegressor(uncommitted="last", epochs=1).fit(x, y.ravel())
    theirs = ARTMAP(FuzzyART(0.0, 0.001, 1.0), FuzzyART(0.95, 0.001, 1.0))
    theirs.fit(np.hstack([x, 1 - x]), np.hstack([y, 1 - y]))
    assert_allclose(ours.top_down_, theirs.module_a.W)
    boxes = np.array(theirs.module_b.W)[[theirs.map[j] for j in range(ours.n_categories_)]]
    assert_allclose(ours.category_intervals_, np.abs(boxes - (0, 1)), atol=1e-12)


if __name__ == "__main__":
    check_the_function_fit()
    rng = np.random.default_rng(int(sys.argv[1]) if sys.argv[1:] else 0)
    print_races(ratio for problem in problems(rng) for ratio in races(*problem))
