"""Gaussian ART and Gaussian ARTMAP (Williamson 1996): a category is a bell along the axes.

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
from artsim.core.kernel import Kernels, kernel, padded
from artsim.core.model import Kinship
from artsim.core.numbers import over, short
from artsim.core.parameters import Vigilance
from artsim.core.portrait import Formulas, Legend
from artsim.models.bells import (
    COUNT,
    LOG_DET,
    MEAN,
    BellParameters,
    Bells,
    Constants,
    P,
    SupervisedBellParameters,
    count_member,
    start_bell,
    weigh_distances,
)

SMALLEST_VARIANCE = 1e-6  # that of a constant feature would fall towards 0
_FACTORS = 16  # variances to one logarithm, which is slow; so few can neither underflow nor overflow


@kernel
def _distance_along(i: int, x_i: float, W: Array, d: int, j: int) -> float:
    e = x_i - W[MEAN + i, j]
    return float(e * e * W[MEAN + 2 * d + i, j])


@kernel
def activate(x: Array, W: Array, count: int, p: Constants, T: Floats, M: Floats) -> None:
    d, D = len(x), M
    for j in range(padded(count)):
        D[j] = _distance_along(0, x[0], W, d, j) if d % 2 else 0.0
    for pair in range(d // 2):  # two features a pass saves reading and writing D
        i = 2 * pair + d % 2
        a, b = x[i], x[i + 1]
        for j in range(padded(count)):
            D[j] = D[j] + _distance_along(i, a, W, d, j) + _distance_along(i + 1, b, W, d, j)
    weigh_distances(W, count, d, T, M)


@kernel
def uncommitted_choice(x: Array, p: Constants) -> float:
    return -len(x) * math.log(p.gamma)  # a new bell's peak; it has no prior, and does not compete


@kernel
def commit(x: Array, W: Array, J: int, p: Constants) -> None:
    start_bell(x, W, J, p)
    d, s = len(x), p.gamma * p.gamma
    for i in range(d):
        W[MEAN + d + i, J], W[MEAN + 2 * d + i, J] = s, 1 / s


@kernel
def learn(x: Array, W: Array, J: int, p: Constants) -> float:
    d, rate, log_det, product = len(x), 1 / count_member(W, J), 0.0, 1.0
    mu, s, precision = W[MEAN:], W[MEAN + d :], W[MEAN + 2 * d :]
    for i in range(d):
        mu[i, J] += rate * (x[i] - mu[i, J])
        e = x[i] - mu[i, J]
        s[i, J] = max((1 - rate) * s[i, J] + rate * e * e, SMALLEST_VARIANCE)
        precision[i, J] = 1 / s[i, J]
        product *= s[i, J]
        if i % _FACTORS == _FACTORS - 1:
            log_det, product = log_det + math.log(product), 1.0
    W[LOG_DET, J] = log_det + math.log(product)
    return 1.0  # the change of n


class Gaussian(Bells[P]):
    bottom_up_legend = Legend("1/σ²", "each feature's precision")

    def __init__(self, parameters: P, features: int) -> None:
        super().__init__(parameters, features)
        self.state_rows = MEAN + 3 * features

    def variances(self, W: Array) -> Floats:
        """A row per category."""
        return W[MEAN + self.features : MEAN + 2 * self.features].T

    def stretched(self, spreads: Floats, stretch: Floats) -> Floats:
        s = spreads[: self.features] * stretch[:, None] ** 2
        return np.vstack([s, 1 / s])

    def standardised(self, column: Array, vectors: Floats) -> Floats:
        return np.asarray(vectors / np.sqrt(self.variances(column)[0]))

    def covariances(self, W: Array, axes: Axes) -> Floats:
        return np.asarray(self.variances(W)[:, list(axes), None] * np.eye(len(axes)))

    def bottom_up(self, W: Array) -> Floats:
        return W[MEAN + 2 * self.features :].T

    def bar_heights(self, T: Floats) -> Floats:
        """Each category's share of the evidence."""
        evidence = np.exp(T - T.max(initial=-np.inf))
        return np.asarray(evidence / evidence.sum())

    def formulas(self, a: Array, column: Array) -> Formulas:
        D = self.distance(a, column)
        if column.size:
            prior = over(short(column[COUNT, 0]), "N")
            filled = rf"-{over(short(D), '2')} - {over(short(column[LOG_DET, 0]), '2')} + \ln {prior}"
            choice = rf"T = -\frac{{D}}{{2}} - \frac{{\sum \ln s_i}}{{2}} + \ln \frac{{n}}{{N}} = {filled}"
        else:
            choice = rf"T = -d \ln \gamma = -{self.features} \ln {short(self.constants.gamma, 6)}"
        return Formulas(
            choice,
            self.match_formula(D),
            r"\mu \leftarrow \mu + \frac{x - \mu}{n}, \quad "
            r"s_i \leftarrow s_i + \frac{(x_i - \mu_i)^2 - s_i}{n}",
        )


class GaussianART(Gaussian[BellParameters]):
    name = "gaussian-art"
    title = "Gaussian ART"
    kinship = Kinship("fuzzy-art", "Noisy real values. A category is an ellipse that moves and tightens.")
    kernels = Kernels(activate, uncommitted_choice, commit, learn)
    parameter_type = BellParameters


class GaussianARTMAPParameters(SupervisedBellParameters):
    rho: Vigilance = 0.0


class GaussianARTMAP(Gaussian[GaussianARTMAPParameters]):
    name = "gaussian-artmap"
    title = "Gaussian ARTMAP"
    kinship = Kinship("artmap", "Noisy or overlapping classes. Each class is a mixture of upright ellipses.")
    kernels = GaussianART.kernels._replace(evidence=activate)
    parameter_type = GaussianARTMAPParameters
