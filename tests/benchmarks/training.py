"""Fuzzy ART and ART1 against artlib's fastest C++ back ends, which must give the same labels.

python -m tests.benchmarks.training [SEED]
"""

from functools import partial
from itertools import product
from timeit import timeit

import numpy as np
from artlib.optimized.backends.cpp.BinaryFuzzyART import BinaryFuzzyART
from artlib.optimized.backends.cpp.FuzzyART import FuzzyART

import artsim
from tests.benchmarks.measuring import (
    clustered_bits,
    clustered_points,
    fastest,
    given_seed,
    members,
    print_heading,
    print_row,
    with_complement,
)
from tests.benchmarks.racing import print_races, race

DIMENSIONS, BITS = (2, 16, 256), (64, 784)
ROWS = {30: 30_000, 300: 10_000, 3000: 6000}  # for so many clusters


def races(rng):
    for features, (clusters, count) in product(DIMENSIONS, ROWS.items()):
        rows, side = clustered_points(rng, features, members(rng, count, clusters))
        ours, theirs = artsim.FuzzyART(1 - side, alpha=1e-3, epochs=1), FuzzyART(1 - side, 1e-3, 1.0)
        yield race(f"Fuzzy ART, {features} dimensions", ours, [rows], theirs, [with_complement(rows)])
    for features, (clusters, count) in product(BITS, ROWS.items()):
        coded = [with_complement(clustered_bits(rng, features, members(rng, count, clusters)))]
        # artlib ranks by |I∧t| / |t|, then by |t|. A tiny α does the same.
        ours, theirs = artsim.ART1(0.85, alpha=1e-5, epochs=1), BinaryFuzzyART(0.85)
        yield race(f"ART1, {features} bits", ours, coded, theirs, coded)


def print_limits(rng):
    """How near the loop comes to the speed at which the processor can read the weights at all."""
    print_heading("Dimensions", "Categories", "Weights", "A row of `predict`", "`numpy.max` of the weights")
    for features, clusters in product(DIMENSIONS[1:], (300, 3000)):
        rows, side = clustered_points(rng, features, members(rng, ROWS[clusters], clusters))
        model = artsim.FuzzyART(1 - side, epochs=1).fit(rows)
        weights, asked = model.top_down_, rows[:2000]
        searching, _ = fastest(partial(model.predict, asked))
        reading, _ = fastest(partial(timeit, weights.max, number=20), 0.1)
        print_row(
            *(str(features), f"{len(weights):,}", f"{weights.nbytes / 1e6:.2f} MB"),
            *(f"{seconds * 1e6:.1f} µs" for seconds in (searching / len(asked), reading / 20)),
        )


if __name__ == "__main__":
    rng = np.random.default_rng(given_seed())
    print_races(races(rng))
    print_limits(rng)
