"""Fuzzy ARTMAP on the circle in the square, beside the published table.

python -m tests.benchmarks.circle [SEED]
"""

import numpy as np

import artsim
from tests.benchmarks.measuring import given_seed, print_heading, print_row
from tests.models.teaching import circle

# Carpenter, "Fuzzy ART", report CAS/CNS-TR-93-059 (1993): single runs.
PUBLISHED = {
    100: ("88.6 / 12", "89.0 / 12 / 2"),
    1_000: ("92.5 / 21", "95.0 / 27 / 3"),
    10_000: ("96.7 / 50", "98.3 / 89 / 6"),
    100_000: ("98.0 / 121", "99.5 / 254 / 13"),
}


def one_run(seed, count):
    """After each epoch, until the training rows are all right: test %, categories and epochs."""
    X, y, X_test, y_test = circle(seed, count, tests=10_000)
    model, epochs = artsim.FuzzyARTMAP(), []
    while not epochs or model.score(X, y) < 1:
        model.partial_fit(X, y)
        epochs.append((100 * model.score(X_test, y_test), model.n_categories_, len(epochs) + 1))
    return *epochs[0][:2], *epochs[-1]


if __name__ == "__main__":
    seeds = range(10 * given_seed(), 10 * given_seed() + 10)
    print_heading("Training points", "One epoch, published", "artsim", "Until all right, published", "artsim")
    for count, (once, until_right) in PUBLISHED.items():
        means = [f"{mean:.1f}" for mean in np.mean([one_run(seed, count) for seed in seeds], axis=0)]
        print_row(f"{count:,}", once, " / ".join(means[:2]), until_right, " / ".join(means[2:]))
