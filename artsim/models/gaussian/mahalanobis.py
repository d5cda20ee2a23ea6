"""Mahalanobis ARTMAP, reconstructed after Vuskovic and Du: a category is a Gaussian at any angle.

    distance   D_j = (x − μ_j)ᵀ Q_j (x − μ_j),  with Q = S⁻¹
    choice     T_j = −D_j
    match      M_j = exp(−D_j / 2d)
    learning   e = x − μ;  g = Qe;  t = eᵀg;  n ← n + 1
               μ ← μ + e/n;  Q ← n/(n − 1) · (Q − g gᵀ/(n + t))

Learning keeps S = (γ²E + Σ (x − μ)(x − μ)ᵀ) / n without inverting a matrix. After μ, W holds Q row
by row, and then d rows of scratch.
"""

import math

import numpy as np

from artsim.core.adapters.vectorwise import never_chosen
from artsim.core.arrays import Array, Floats
from artsim.core.choosing import Rules
from artsim.core.errors import InputError
from artsim.core.geometry import Axes
from artsim.core.kernel import Kernels, kernel, padded
from artsim.core.kind import ModelKind, Teacher
from artsim.core.parameters import Tracking
from artsim.models.gaussian.base import (
    LOG_DET,
    MEAN,
    Constants,
    Gaussian,
    SupervisedGaussianParameters,
    count_member,
    start_category,
    weigh_distances,
)
from artsim.models.vectors import symmetric_root, unit_vectors

# A category holds d² weights, so memory sets limits that other models do not have.
MOST_FEATURES = 1024
MOST_WEIGHTS = 1 << 26


@kernel
def distances(x: Array, W: Array, count: int, D: Floats) -> None:
    d = len(x)
    mu = W[MEAN:]
    Q = W[MEAN + d :]
    e = W[MEAN + d + d * d :]
    for j in range(padded(count)):
        D[j] = 0.0
    for i in range(d):
        for j in range(padded(count)):
            e[i, j] = x[i] - mu[i, j]
        for k in range(i + 1):
            times = 1.0 if k == i else 2.0  # Q is symmetric
            e_i, e_k = e[i], e[k]
            Q_ik = Q[i * d + k]
            for j in range(padded(count)):
                D[j] += times * e_i[j] * Q_ik[j] * e_k[j]
    for j in range(padded(count)):
        D[j] = max(D[j], 0.0)


@kernel
def activate(x: Array, W: Array, count: int, p: Constants, T: Floats, M: Floats) -> None:
    distances(x, W, count, M)
    for j in range(padded(count)):
        T[j] = 0.0 - M[j]
        M[j] = T[j] / (2 * len(x))


@kernel
def evidence(x: Array, W: Array, count: int, p: Constants, T: Floats, M: Floats) -> None:
    distances(x, W, count, M)
    weigh_distances(W, count, len(x), T, M)


@kernel
def commit(x: Array, W: Array, J: int, p: Constants) -> None:
    start_category(x, W, J, p)
    d = len(x)
    for i in range(d):
        for k in range(d):
            W[MEAN + d + i * d + k, J] = 1 / (p.gamma * p.gamma) if k == i else 0.0


@kernel
def learn(x: Array, W: Array, J: int, p: Constants) -> float:
    d = len(x)
    t = 0.0
    mu = W[MEAN:]
    Q = W[MEAN + d :]
    g = W[MEAN + d + d * d :]
    for i in range(d):
        g_i = 0.0
        for k in range(d):
            g_i += Q[i * d + k, J] * (x[k] - mu[k, J])
        g[i, J] = g_i
        t += (x[i] - mu[i, J]) * g_i

    n = count_member(W, J)
    t = max(t, 0.0)
    growth = n / (n - 1)
    share = 1 / (n + t)
    for i in range(d):
        mu[i, J] += (x[i] - mu[i, J]) / n
        for k in range(d):
            Q[i * d + k, J] = growth * (Q[i * d + k, J] - g[i, J] * g[k, J] * share)
    W[LOG_DET, J] += d * math.log1p(-1 / n) + math.log1p(t / n)
    return 1.0  # the change of n


class MahalanobisParameters(SupervisedGaussianParameters):
    # Choice and match rank categories alike, so under MT+ every wrong class would make a new category.
    tracking: Tracking = "off"


class FullGaussian(Gaussian):
    kernels = Kernels(activate, never_chosen, commit, learn, evidence=evidence)

    def __init__(self, kind: ModelKind, parameters: MahalanobisParameters, features: int) -> None:
        if features > MOST_FEATURES:
            raise InputError(
                f"{kind.title} keeps a full covariance for each category, so it takes at most "
                f"{MOST_FEATURES:,} features, not {features:,}. Gaussian ARTMAP can take them."
            )
        super().__init__(kind, parameters, features)
        self.state_rows = MEAN + features + features**2
        self.scratch_rows = features

    def rules(self) -> Rules:
        rules = super().rules()
        return rules._replace(capacity=min(rules.capacity, MOST_WEIGHTS // self.state_rows))

    def precisions(self, W: Array) -> Floats:
        """Each category's Q."""
        return W[MEAN + self.features :].T.reshape(-1, self.features, self.features)

    def upright(self, precisions: Floats) -> Floats:
        return (precisions[:, None] * np.eye(self.features)).reshape(-1, self.features**2).T

    def stretched(self, spreads: Floats, stretch: Floats) -> Floats:
        return spreads / np.outer(stretch, stretch).reshape(-1, 1)

    def standardised(self, column: Array, vectors: Floats) -> Floats:
        return vectors @ symmetric_root(self.precisions(column)[0])

    def covariances(self, W: Array, axes: Axes) -> Floats:
        columns = np.linalg.solve(self.precisions(W), unit_vectors(axes, self.features).T)
        return np.asarray(columns[:, list(axes)], float)

    def bottom_up(self, W: Array) -> Floats:
        return W[MEAN + self.features :: self.features + 1].T


MAHALANOBIS_ARTMAP = ModelKind(
    "mahalanobis-artmap",
    "Mahalanobis ARTMAP",
    "Slanted classes. One tilted ellipse covers what would take many boxes.",
    FullGaussian,
    MahalanobisParameters,
    parent="sfam",
    caveat="A reconstruction after Vuskovic and Du, not checked against their papers.",
    teacher=Teacher(),
)
