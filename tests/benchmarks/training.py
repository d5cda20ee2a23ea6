"""Fuzzy ART and ART1 against artlib's fastest C++ back ends, which must learn the same.

python -m tests.benchmarks.training [SEED]
"""

from itertools import product

import numpy as np
from artlib.optimized.backends.cpp.BinaryFuzzyART import BinaryFuzzyART
from artlib.optimized.backends.cpp.FuzzyART import FuzzyART
from sklearn.datasets import load_digits, load_sample_image, make_blobs
from sklearn.feature_extraction.image import extract_patches_2d
from sklearn.preprocessing import minmax_scale

import artsim
from tests.benchmarks.measuring import (
    clustered_bits,
    clustered_points,
    given_seed,
    members,
    with_complement,
)
from tests.benchmarks.racing import print_races, race, same_weights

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


def photograph_blocks(rng, side, count):
    """Dithered, since artlib lets rounding decide the ties between equal grey levels."""
    pixels = load_sample_image("china.jpg")
    photograph = (pixels + rng.random(pixels.shape)) / 256
    blocks = extract_patches_2d(photograph, (side, side), max_patches=count, random_state=rng.integers(2**31))
    return blocks.reshape(count, -1)


def other_races(rng):
    """Real data, and data without clusters."""
    digits = rng.permutation(load_digits().data) / 16
    blobs = minmax_scale(make_blobs(10_000, 48, centers=50, random_state=rng.integers(2**31))[0]).clip(0, 1)
    for title, rows, rho in (
        ("digits", digits, 0.6),
        ("digits", digits, 0.8),
        ("a photograph's pixels", photograph_blocks(rng, 1, 20_000), 0.95),
        ("its blocks of 4×4", photograph_blocks(rng, 4, 10_000), 0.8),
        ("its blocks of 8×8", photograph_blocks(rng, 8, 4000), 0.7),
        ("blobs in 48 dimensions", blobs, 0.75),
        ("uniform in 2 dimensions", rng.random((30_000, 2)), 0.75),
        ("uniform in 8 dimensions", rng.random((10_000, 8)), 0.7),
    ):
        ours = artsim.FuzzyART(rho, alpha=1e-3, uncommitted="last", epochs=1)
        theirs = FuzzyART(rho, 1e-3, 1.0)
        coded = [with_complement(rows)]
        yield race(f"Fuzzy ART, {title}, ρ = {rho}", ours, [rows], theirs, coded, same_weights)
    coded = [with_complement(digits > 0.5)]
    ours = artsim.ART1(0.75, alpha=1e-5, epochs=1)
    yield race("ART1, digits, ρ = 0.75", ours, coded, BinaryFuzzyART(0.75), coded)


if __name__ == "__main__":
    rng = np.random.default_rng(given_seed())
    print_races(races(rng))
    print_races(other_races(rng))
