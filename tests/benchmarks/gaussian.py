"""One epoch of Gaussian ARTMAP against artlib's C++ back end, which must learn the same means and variances.

python -m tests.benchmarks.gaussian
"""

import numpy as np
from artlib.optimized.backends.cpp.GaussianARTMAP import GaussianARTMAP

from artsim.core.engine import compile_now
from tests.benchmarks.training import fastest
from tests.models.teaching import circle, labelled
from tests.sim.support import set_up


def clusters(d, n, count):
    rng = np.random.default_rng(0)
    member = rng.integers(count, size=n)
    return np.clip(rng.random((count, d))[member] + rng.normal(0, 0.03, (n, d)), 0, 1), member % 10


def race(title, rows, labels, rho):
    d, experiment = rows.shape[1], set_up("gaussian-artmap", labelled(rows, labels), rho=rho)
    model = experiment.model
    compile_now(model)

    def train():
        network = experiment.network()
        network.train(rows, labels=experiment.labels)
        return network

    def rival():
        fresh = GaussianARTMAP(rho**d, np.full(d, model.constants.gamma), alpha=1e-300)
        return fresh.fit(rows, labels, epsilon=1e-300)

    (ours, network), (theirs, fitted) = fastest(train, 5), fastest(rival, 2)
    W = np.array(fitted.module_a.W)
    np.testing.assert_allclose(model.top_down(network.weights), W[:, :d], rtol=1e-9)
    np.testing.assert_allclose(model.variances(network.weights), W[:, d : 2 * d] ** 2, rtol=1e-9)
    cells = title, f"{len(rows):,}", f"{network.count:,}", f"{theirs * 1e3:,.0f} ms", f"{ours * 1e3:,.1f} ms"
    print("|", " | ".join(cells), f"| {theirs / ours:.1f}x |", flush=True)


if __name__ == "__main__":
    print("| Case | Rows | Categories | artlib | artsim | Ratio |\n|---|--:|--:|--:|--:|--:|")
    race("Circle in the square", *circle(0, 50_000)[:2], rho=0.0)
    for d, n, count in [(16, 30_000, 30), (16, 10_000, 1000), (128, 5_000, 30), (128, 3_000, 500)]:
        race(f"{d} features", *clusters(d, n, count), rho=0.8)
