"""Gaussian ART and Gaussian ARTMAP (Williamson 1996): a category is a Gaussian along the axes.

    distance   D_j = Σ_i (x_i − μ_ji)² / s_ji
    choice     T_j = −D_j/2 − ½ Σ_i ln s_ji + ln(n_j / N)
    match      M_j = exp(−D_j / 2d)
    learning   n ← n + 1;  μ ← μ + (x − μ)/n;  s_i ← (1 − 1/n) s_i + (x_i − μ_i)²/n,  with the new μ

After μ, W holds the variances s and then the precisions 1/s.
"""

import math

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.geometry import Axes
from artsim.core.kernel import Kernels, kernel, non_inlined_kernel, padded
from artsim.core.kind import ModelKind, Teacher
from artsim.core.parameters import Vigilance
from artsim.models.gaussian.base import (
    LOG_DET,
    MEAN,
    Constants,
    Gaussian,
    GaussianParameters,
    SupervisedGaussianParameters,
    count_member,
    start_category,
    weigh_distances,
)
from artsim.models.gaussian.filtering import by_first_features

SMALLEST_VARIANCE = 1e-6  # that of a constant feature would fall towards 0
_FACTORS = 16  # variances multiplied before each slow logarithm; this many cannot underflow or overflow


@kernel
def distance(x_i: float, mu_i: float, precision_i: float) -> float:
    return (x_i - mu_i) * (x_i - mu_i) * precision_i


@kernel
def next_mean(x_i: float, mu_i: float, rate: float) -> float:
    """`rate` is 1/n."""
    return mu_i + rate * (x_i - mu_i)


@kernel
def next_variance(x_i: float, mu_i: float, s_i: float, rate: float) -> float:
    return max((1 - rate) * s_i + rate * (x_i - mu_i) * (x_i - mu_i), SMALLEST_VARIANCE)


@kernel
def _distance_along(i: int, x_i: float, W: Array, d: int, j: int) -> float:
    return distance(x_i, W[MEAN + i, j], W[MEAN + 2 * d + i, j])


@non_inlined_kernel
def add_distances(x: Array, W: Array, count: int, start: int, stop: int, D: Floats) -> None:
    """Add the terms of a range of features to each category's distance. From feature 0, start afresh."""
    d = len(x)
    is_odd = (stop - start) % 2
    for j in range(padded(count)):
        D[j] = (D[j] if start else 0.0) + (_distance_along(start, x[start], W, d, j) if is_odd else 0.0)
    for i in range(start + is_odd, stop, 2):  # two features a pass saves reading and writing D
        a, b = x[i], x[i + 1]
        for j in range(padded(count)):
            D[j] = D[j] + _distance_along(i, a, W, d, j) + _distance_along(i + 1, b, W, d, j)


@kernel
def activate(x: Array, W: Array, count: int, p: Constants, T: Floats, M: Floats) -> None:
    add_distances(x, W, count, 0, len(x), M)
    weigh_distances(W, count, len(x), T, M)


@kernel
def uncommitted_choice(x: Array, p: Constants) -> float:
    return -len(x) * math.log(p.gamma)  # a new Gaussian's peak; it has no prior, and does not compete


@kernel
def commit(x: Array, W: Array, J: int, p: Constants) -> None:
    start_category(x, W, J, p)
    d = len(x)
    s = p.gamma * p.gamma
    for i in range(d):
        W[MEAN + d + i, J] = s
        W[MEAN + 2 * d + i, J] = 1 / s


@kernel
def learn(x: Array, W: Array, J: int, p: Constants) -> float:
    d = len(x)
    rate = 1 / count_member(W, J)
    log_det = 0.0
    product = 1.0
    mu = W[MEAN:]
    s = W[MEAN + d :]
    precision = W[MEAN + 2 * d :]
    for i in range(d):
        mu_i = mu[i, J] = next_mean(x[i], mu[i, J], rate)
        s_i = s[i, J] = next_variance(x[i], mu_i, s[i, J], rate)
        precision[i, J] = 1 / s_i
        product *= s_i
        if i % _FACTORS == _FACTORS - 1:
            log_det = log_det + math.log(product)
            product = 1.0
    W[LOG_DET, J] = log_det + math.log(product)
    return 1.0  # the change of n


class DiagonalGaussian(Gaussian):
    kernels = Kernels(
        activate, uncommitted_choice, commit, learn, filter=by_first_features(add_distances, _distance_along)
    )
    scratch_rows = 1  # for the filter

    def __init__(self, kind: ModelKind, parameters: GaussianParameters, features: int) -> None:
        super().__init__(kind, parameters, features)
        self.state_rows = MEAN + 3 * features
        if self.teacher:
            self.kernels = self.kernels._replace(evidence=activate)

    def variances(self, W: Array) -> Floats:
        """A row per category."""
        return W[MEAN + self.features : MEAN + 2 * self.features].T

    def upright(self, precisions: Floats) -> Floats:
        return np.hstack([1 / precisions, precisions]).T

    def stretched(self, spreads: Floats, stretch: Floats) -> Floats:
        s = spreads[: self.features] * stretch[:, None] ** 2
        return np.vstack([s, 1 / s])

    def standardised(self, column: Array, vectors: Floats) -> Floats:
        return np.asarray(vectors / np.sqrt(self.variances(column)[0]))

    def covariances(self, W: Array, axes: Axes) -> Floats:
        return np.asarray(self.variances(W)[:, list(axes), None] * np.eye(len(axes)))

    def bottom_up(self, W: Array) -> Floats:
        return W[MEAN + 2 * self.features :].T


class GaussianARTMAPParameters(SupervisedGaussianParameters):
    rho: Vigilance = 0.0


GAUSSIAN_ART = ModelKind(
    "gaussian-art",
    "Gaussian ART",
    "Noisy real values. A category is an ellipse that moves and tightens.",
    DiagonalGaussian,
    GaussianParameters,
    parent="fuzzy-art",
)
GAUSSIAN_ARTMAP = GAUSSIAN_ART.variant(
    "gaussian-artmap",
    "Gaussian ARTMAP",
    "Noisy or overlapping classes. Each class is a mixture of upright ellipses.",
    parent="artmap",
    parameter_type=GaussianARTMAPParameters,
    teacher=Teacher(),
)
