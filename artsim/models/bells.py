"""What the models share whose categories are Gaussian bells, with a mean μ, a covariance S and a count n.

    distance   D_j = (x − μ_j)ᵀ S_j⁻¹ (x − μ_j)
    match      M_j = exp(−D_j / 2d)
    evidence   −D_j/2 − ½ ln det S_j + ln(n_j / N),  with N = Σ n_j

The kernels give ln M, since densities underflow with many features. On screen, distance is √D: so many σ.
"""

import math
from abc import abstractmethod
from typing import Annotated, Literal, NamedTuple, TypeVar

import numpy as np
from pydantic import Field

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import NO_WINNER, OUT_OF_RANGE
from artsim.core.geometry import Axes, Outlines, Region, in_plane
from artsim.core.kernel import kernel, padded
from artsim.core.model import Model, Settling
from artsim.core.numbers import short, told_apart
from artsim.core.parameters import CategoryLimit, Parameters, SupervisedParameters, Vigilance
from artsim.core.portrait import Comparison, Legend, Symbols
from artsim.core.scale import Rescaling
from artsim.models.ellipses import ellipses, section

# The rows of W. The d rows of μ start at MEAN, and the model's own follow them.
COUNT, LOG_COUNT, LOG_DET, MEAN = range(4)

_FARTHEST = 1e6  # in widths of the data; squaring more than this leaves no digits for a covariance


class Constants(NamedTuple):
    gamma: float


@kernel
def weigh_distances(W: Array, count: int, d: int, T: Floats, M: Floats) -> None:
    """From each D, which M holds, to the evidence and ln M."""
    N = 0
    for j in range(count):
        N += int(W[COUNT, j])
    log_N, per_feature = math.log(max(N, 1)), 0.5 / d
    for j in range(padded(count)):
        T[j] = -0.5 * M[j] - 0.5 * W[LOG_DET, j] + (W[LOG_COUNT, j] - log_N)
        M[j] *= -per_feature


@kernel
def start_bell(x: Array, W: Array, J: int, p: Constants) -> None:
    W[COUNT, J], W[LOG_COUNT, J], W[LOG_DET, J] = 1.0, 0.0, 2 * len(x) * math.log(p.gamma)
    for i in range(len(x)):
        W[MEAN + i, J] = x[i]


@kernel
def count_member(W: Array, J: int) -> float:
    """Returns the new n."""
    n = float(W[COUNT, J]) + 1
    W[COUNT, J], W[LOG_COUNT, J] = n, math.log(n)
    return n


class BellParameters(Parameters):
    rho: Vigilance = 0.1
    max_categories: CategoryLimit = None
    gamma: Annotated[float | None, Field(ge=0.001, le=100)] = Field(
        None,
        title="Starting spread γ",
        description="A new category's standard deviation, by default max(0.1, 0.05 √d). "
        "Too large blurs classes, too small multiplies categories.",
    )


class SupervisedBellParameters(BellParameters, SupervisedParameters):
    answer: Literal["sum", "winner"] = Field(
        "sum",
        title="Answer",
        description="Add up the evidence of each class's categories, or ask the winning category alone.",
    )


P = TypeVar("P", bound=BellParameters)


class Bells(Model[P]):
    symbols = Symbols(input="x", template="μ", choice="T", operator="vs")
    top_down_legend = Legend("μ", "each category's mean")
    settling = Settling.NEVER
    in_logs = True
    constants: Constants

    def __init__(self, parameters: P, features: int) -> None:
        super().__init__(parameters, features)
        self.constants = Constants(parameters.gamma or max(0.1, 0.05 * math.sqrt(features)))
        self.sums_classes = isinstance(parameters, SupervisedBellParameters) and parameters.answer == "sum"

    @abstractmethod
    def standardised(self, column: Array, vectors: Floats) -> Floats:
        """S^(−½) times each row: the rows in standard deviations."""

    @abstractmethod
    def covariances(self, W: Array, axes: Axes) -> Floats:
        """For each category, the block of S that belongs to these features."""

    @abstractmethod
    def stretched(self, spreads: Floats, stretch: Floats) -> Floats:
        """The model's own rows of W, after each feature is multiplied by its `stretch`."""

    def rescaled(self, W: Array, change: Rescaling) -> Floats:
        log_det = W[LOG_DET] + 2 * np.log(change.stretch).sum()
        means, spreads = np.split(W[MEAN:], [self.features])
        return np.vstack([W[:LOG_DET], log_det, change.apply(means), self.stretched(spreads, change.stretch)])

    def encode(self, a: Array) -> tuple[Array, Ints]:
        x = np.clip(a, -_FARTHEST, _FARTHEST, dtype=np.float64, order="C")
        marks = np.full(len(a), NO_WINNER)
        marks[np.flatnonzero(x != a) // self.features] = OUT_OF_RANGE
        return x, marks

    def f0(self, a: Array) -> Floats:
        return a.astype(np.float64)

    def offset(self, a: Array, column: Array) -> Floats:
        """x − μ. The uncommitted node would put its mean on the input."""
        return np.asarray(a - self.top_down(column)[0]) if column.size else np.zeros(self.features)

    def deviations(self, a: Array, column: Array) -> Floats:
        """The vector z with |z|² = D."""
        offset = self.offset(a, column)
        return self.standardised(column, offset) if column.size else offset

    def distance(self, a: Array, column: Array) -> float:
        return float(np.sum(self.deviations(a, column) ** 2))

    def compare(self, a: Array, column: Array, rho: float) -> Comparison:
        z = self.deviations(a, column)
        fit, (away, reach) = np.exp(-(z**2) / 2), self._in_sigmas(z, rho)
        return Comparison(
            fit,
            unmatched=1 - fit,
            ratio=f"{away} away",
            segments=None,
            matched=f"fit {short(math.exp(-np.mean(z**2) / 2))}",
            missed=f"{away} off" if z.any() else "",
            demand=f"allows {reach}, is at {away}",
            clause=f"has its mean <b>{away}</b> from" if column.size else "would put its mean on",
        )

    def top_down(self, W: Array) -> Floats:
        return W[MEAN : MEAN + self.features].T

    def size_text(self, vector: Floats) -> str:
        if vector.size > 3:
            return f"mean {short(vector.mean(), 2)}"
        return f"({', '.join(short(value, 2) for value in vector.ravel())})"

    def present_clause(self, a: Array) -> str:
        return "enters F0 and rises to F1 as it is. Each category measures its distance in its own spread, σ"

    def expect_clause(self, column: Array) -> str:
        if not column.size:
            return "has no mean yet, so it sends nothing down and F1 keeps the input"
        return f"sends its mean down to F1, with a spread of <b>{short(self._spread(column))}</b> around it"

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        if not before.size:
            return f"its mean is the input, with a spread of γ = <b>{short(self.constants.gamma)}</b>"
        old, new = told_apart(self._spread(before), self._spread(after), 3)
        spread = f"stays <b>{old}</b>" if old == new else f"goes from <b>{old}</b> to <b>{new}</b>"
        return f"its mean moves <b>1/{after[COUNT, 0]:.0f}</b> of the way there, and its spread {spread}"

    def vigilance_note(self, rho: float) -> str:
        return f"within {math.sqrt(max(0.0, self._limit(rho))):.2f}σ" if rho else "any distance"

    def match_formula(self, D: float) -> str:
        return rf"M = e^{{-D/2d}} = e^{{-{short(D)}/{2 * self.features}}}"

    def outlines(self, W: Array, axes: Axes) -> Outlines:
        polygons = ellipses(in_plane(self.top_down(W), axes), self.covariances(W, axes))
        return Outlines("ellipse", polygons, np.zeros(W.shape[1], bool))

    def acceptance(self, column: Array, a: Array, axes: Axes, rho: float) -> Region:
        rows = self.standardised(column, np.vstack([self.offset(a, column), self.unit_vectors(axes)]))
        away, reach = self._in_sigmas(rows[0], rho)
        return Region(
            section(a, axes, rows[0], rows[1:].T, self._limit(rho)),
            f"points within {reach} of its mean" if rho else "every point, at vigilance 0",
            f"its reach is {reach}, the point is {away} away",
        )

    def unit_vectors(self, axes: Axes) -> Floats:
        return np.equal.outer(axes, np.arange(self.features)).astype(np.float64)

    def _limit(self, rho: float) -> float:
        """The largest D that passes."""
        return -2 * self.features * self.as_level(rho)

    def _in_sigmas(self, z: Floats, rho: float) -> tuple[str, str]:
        """How far the input is, and how far vigilance allows."""
        away, reach = told_apart(math.hypot(*z), math.sqrt(max(0.0, self._limit(rho))))
        return f"{away}σ", f"{reach}σ" if rho else "any distance"

    def _spread(self, column: Array) -> float:
        """The geometric mean of the ellipsoid's semi-axes."""
        return math.exp(column[LOG_DET, 0] / (2 * self.features))
