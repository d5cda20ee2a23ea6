"""What the models share whose categories are Gaussians, with a mean μ, a covariance S and a count n.

    distance   D_j = (x − μ_j)ᵀ S_j⁻¹ (x − μ_j)
    match      M_j = exp(−D_j / 2d)
    evidence   −D_j/2 − ½ ln det S_j + ln(n_j / N),  with N = Σ n_j

The kernels give ln M, since densities underflow with many features.
"""

import math
from abc import abstractmethod
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field

from artsim.core.arrays import Array, Floats, Ints, is_within_unit
from artsim.core.choosing import NO_WINNER, OUT_OF_RANGE
from artsim.core.errors import InputError
from artsim.core.geometry import Axes
from artsim.core.kernel import kernel, padded
from artsim.core.kind import ModelKind
from artsim.core.model import Model, Settling
from artsim.core.parameters import CategoryLimit, Parameters, SupervisedParameters, Vigilance
from artsim.core.scale import Rescaling

# The rows of W. The d rows of μ start at MEAN, and the model's own follow them.
COUNT, LOG_COUNT, LOG_DET, MEAN = range(4)

_FARTHEST = 1e6  # in widths of the data; squaring more than this leaves no digits for a covariance
_LEAST_PRECISION = 1e-6


class Constants(NamedTuple):
    gamma: float


@kernel
def evidence(D: float, log_det: float, log_prior: float) -> float:
    return -0.5 * D - 0.5 * log_det + log_prior


@kernel
def log_match(D: float, d: int) -> float:
    return D * (-0.5 / d)


@kernel
def log_total(W: Array, count: int) -> float:
    """ln N"""
    N = 0
    for j in range(count):
        N += int(W[COUNT, j])
    return math.log(max(N, 1))


@kernel
def weigh(D: float, W: Array, j: int, d: int, log_N: float, T: Floats, M: Floats) -> None:
    """From a category's distance to its evidence and ln M."""
    T[j] = evidence(D, W[LOG_DET, j], W[LOG_COUNT, j] - log_N)
    M[j] = log_match(D, d)


@kernel
def weigh_distances(W: Array, count: int, d: int, T: Floats, M: Floats) -> None:
    """`weigh` each distance, which M holds."""
    log_N = log_total(W, count)
    for j in range(padded(count)):
        weigh(M[j], W, j, d, log_N, T, M)


@kernel
def start_category(x: Array, W: Array, J: int, p: Constants) -> None:
    W[COUNT, J] = 1.0
    W[LOG_COUNT, J] = 0.0
    W[LOG_DET, J] = 2 * len(x) * math.log(p.gamma)
    for i in range(len(x)):
        W[MEAN + i, J] = x[i]


@kernel
def count_member(W: Array, J: int) -> float:
    """Returns the new n."""
    n = float(W[COUNT, J]) + 1
    W[COUNT, J] = n
    W[LOG_COUNT, J] = math.log(n)
    return n


class GaussianParameters(Parameters):
    rho: Vigilance = 0.1
    max_categories: CategoryLimit = None
    gamma: Annotated[float | None, Field(ge=0.001, le=100)] = Field(
        None,
        title="Starting spread γ",
        description="A new category's standard deviation, by default max(0.1, 0.05 √d). "
        "Too large blurs classes, too small multiplies categories.",
    )


class SupervisedGaussianParameters(GaussianParameters, SupervisedParameters):
    answer: Literal["sum", "winner"] = Field(
        "sum",
        title="Answer",
        description="Add up the evidence of each class's categories, or ask the winning category alone.",
    )

    @property
    def sums_classes(self) -> bool:
        return self.answer == "sum"


class Gaussian(Model[GaussianParameters]):
    settling = Settling.NEVER
    in_logs = True
    has_own_bottom_up = True
    bottom_up_limits = (0.0, 1e12)
    constants: Constants

    def __init__(self, kind: ModelKind, parameters: GaussianParameters, features: int) -> None:
        super().__init__(kind, parameters, features)
        self.constants = Constants(parameters.gamma or max(0.1, 0.05 * math.sqrt(features)))

    @abstractmethod
    def standardised(self, column: Array, vectors: Floats) -> Floats:
        """S^(−½) times each row: the rows in standard deviations."""

    @abstractmethod
    def covariances(self, W: Array, axes: Axes) -> Floats:
        """For each category, the block of S that belongs to these features."""

    @abstractmethod
    def stretched(self, spreads: Floats, stretch: Floats) -> Floats:
        """The model's own rows of W, after each feature is multiplied by its `stretch`."""

    @abstractmethod
    def upright(self, precisions: Floats) -> Floats:
        """The model's own rows of W, for Gaussians along the axes with these rows of 1/σ²."""

    def state_from(self, top_down: Floats, bottom_up: Floats | None) -> Floats:
        """Each Gaussian counts as one member. By default it has the spread of a new one."""
        precisions = np.full_like(top_down, self.constants.gamma**-2) if bottom_up is None else bottom_up
        if (precisions < _LEAST_PRECISION).any():
            raise InputError(
                f"In {self.title} a bottom-up weight is 1/σ², and must be at least {_LEAST_PRECISION:f}."
            )
        counts = np.ones(len(top_down))
        log_det = -np.log(precisions).sum(axis=1)
        return np.vstack([counts, np.log(counts), log_det, top_down.T, self.upright(precisions)])

    def rescaled(self, W: Array, change: Rescaling) -> Floats:
        log_det = W[LOG_DET] + 2 * np.log(change.stretch).sum()
        means, spreads = np.split(W[MEAN:], [self.features])
        return np.vstack([W[:LOG_DET], log_det, change.apply(means), self.stretched(spreads, change.stretch)])

    def encode(self, a: Array) -> tuple[Array, Ints]:
        x = np.array(a, np.float64, order="C")
        marks = np.full(len(a), NO_WINNER)
        if not is_within_unit(x):
            np.clip(x, -_FARTHEST, _FARTHEST, out=x)
            marks[np.flatnonzero(x != a) // self.features] = OUT_OF_RANGE
        return x, marks

    def top_down(self, W: Array) -> Floats:
        return W[MEAN : MEAN + self.features].T
