"""Fuzzy ART and ART1 against artlib's fastest C++ back ends, which must give the same labels.

python -m tests.benchmarks.training [SEED]
"""

from itertools import product

import numpy as np
from artlib.optimized.backends.cpp.BinaryFuzzyART import BinaryFuzzyART
from artlib.optimized.backends.cpp.FuzzyART import FuzzyART

import artsim
from tests.benchmarks.measuring import clustered_bits, clustered_points, given_seed, members, with_complement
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


if __name__ == "__main__":
    print_races(races(np.random.default_rng(given_seed())))
