"""One epoch of training against artlib's C++ back ends, on the same rows and with the same labels.

python -m tests.benchmarks.training [SEED]
"""

import sys
import time
from copy import deepcopy
from itertools import chain
from statistics import geometric_mean

import numpy as np
from artlib.optimized.backends.cpp.BinaryFuzzyART import BinaryFuzzyART
from artlib.optimized.backends.cpp.FuzzyART import FuzzyART

import artsim

# features, rows, clusters, vigilance
POINTS = [
    (2, 100_000, 30, 0.85),
    (2, 30_000, 30, 0.985),
    (16, 30_000, 30, 0.75),
    (16, 10_000, 2000, 0.85),
    (256, 5_000, 30, 0.75),
    (256, 3_000, 1000, 0.85),
]
BITS = [(64, 50_000, 30, 0.6), (64, 10_000, 1000, 0.8), (784, 10_000, 30, 0.6), (784, 5_000, 1000, 0.8)]


def fastest(action, times):
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        result = action()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def same_labels(ours, theirs):
    assert np.array_equal(ours.labels_, theirs.labels_), "the labels differ"


def race(title, estimator, raw, rival, coded, check=same_labels):
    """artlib gets its input ready coded. artsim's time is all of `fit`: checks, scaling and coding too."""
    ours, model = fastest(lambda: estimator.fit(*raw), 5)
    theirs, fitted = fastest(lambda: deepcopy(rival).fit(*coded), 2)
    check(model, fitted)
    cells = title, f"{len(raw[0]):,}", f"{model.n_categories_:,}", f"{theirs * 1e3:,.0f} ms"
    print("|", " | ".join(cells), f"| {ours * 1e3:,.1f} ms | {theirs / ours:.1f}x |", flush=True)
    return theirs / ours


def print_races(races):
    print("| Case | Rows | Categories | artlib | artsim | Ratio |\n|---|--:|--:|--:|--:|--:|")
    ratios = list(races)
    print(f"\nGeometric mean {geometric_mean(ratios):.0f}x, lowest {min(ratios):.1f}x")


def clustered(rng, d, n, clusters):
    """Rows, and the cluster of each."""
    centres, cluster = rng.random((clusters, d)), rng.integers(clusters, size=n)
    return np.clip(centres[cluster] + rng.normal(0, 0.03, (n, d)), 0, 1), cluster


def race_on_points(rng, d, n, clusters, rho):
    rows, _ = clustered(rng, d, n, clusters)
    estimator, rival = artsim.FuzzyART(rho, alpha=1e-3, epochs=1), FuzzyART(rho, 1e-3, 1.0)
    return race(f"Fuzzy ART, {d} dimensions", estimator, [rows], rival, [np.hstack([rows, 1 - rows])])


def race_on_bits(rng, d, n, clusters, rho):
    bits = (rng.random((clusters, d)) < 0.5)[rng.integers(clusters, size=n)] ^ (rng.random((n, d)) < 0.01)
    coded = [np.hstack([bits, ~bits])]
    # artlib ranks by |I∧t| / |t|, then by |t|. A tiny α does the same.
    estimator = artsim.ART1(rho, alpha=1e-5, epochs=1)
    return race(f"ART1, {d} bits", estimator, coded, BinaryFuzzyART(rho=rho), coded)


if __name__ == "__main__":
    rng = np.random.default_rng(int(sys.argv[1]) if sys.argv[1:] else 0)
    on_points = (race_on_points(rng, *case) for case in POINTS)
    print_races(chain(on_points, (race_on_bits(rng, *case) for case in BITS)))
