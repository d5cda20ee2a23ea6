"""What ten times the rows cost each estimator's `fit`, at the same number of categories.

python -m tests.benchmarks.scaling [SEED]
"""

import tracemalloc

import numpy as np

import artsim
from artsim.core.engine import compile_now
from tests.benchmarks.measuring import (
    clustered_bits,
    clustered_points,
    fastest,
    given_seed,
    in_ms,
    members,
    print_heading,
    print_row,
)

CLUSTERS = 30
ROWS = 50_000

ON_BITS = [artsim.ART1(0.7), artsim.ARTMAP(0.7)]
ON_POINTS = [
    *(kind(0.89) for kind in (artsim.FuzzyART, artsim.SFAM, artsim.FuzzyARTMAP, artsim.FuzzyARTMAPRegressor)),
    *(kind(0.3) for kind in (artsim.GaussianART, artsim.GaussianARTMAP, artsim.MahalanobisARTMAP)),
    artsim.ART2(0.998, coding="lifted"),
    artsim.ART2A(coding="lifted"),
    artsim.SART(0.9),
]


def cost(estimator, rows, y):
    """Seconds, and the most bytes in use beyond the rows themselves."""
    compile_now(estimator.fit(rows, y)._model)
    seconds, _ = fastest(lambda: estimator.fit(rows, y), 0.3)
    tracemalloc.start()
    estimator.fit(rows, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, peak


def report(estimator, rows, cluster):
    estimator.set_params(epochs=1, max_categories=CLUSTERS)
    few = len(rows) // 10
    short, small = cost(estimator, rows[:few], cluster[:few])
    categories = estimator.n_categories_
    long, large = cost(estimator, rows, cluster)
    assert estimator.n_categories_ == categories
    print_row(
        *(type(estimator).__name__, f"{few:,}", f"{categories}"),
        *(in_ms(short), in_ms(long), f"{long / short:.1f}x"),
        *(f"{small / 1e6:.1f} MB", f"{large / 1e6:.1f} MB", f"{large / small:.1f}x"),
    )


if __name__ == "__main__":
    rng = np.random.default_rng(given_seed())
    cluster = members(rng, 10 * ROWS, CLUSTERS)
    bits, (points, _) = clustered_bits(rng, 64, cluster), clustered_points(rng, 16, cluster)
    tenfold = "with 10 times the rows", "ratio"
    print_heading("Estimator", "Rows", "Categories", "Time", *tenfold, "Memory", *tenfold)
    for estimators, rows in (ON_BITS, bits), (ON_POINTS, points):
        for estimator in estimators:
            report(estimator, rows, cluster)
    # ART3 integrates every synapse for each row, so it gets fewer.
    report(artsim.ART3(coding="lifted"), points[: ROWS // 5], cluster[: ROWS // 5])
