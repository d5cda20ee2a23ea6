"""The Gaussian models. A category is its ellipse of one standard deviation, and distance is √D: so many σ."""

import math

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.display import Comparison, Display, Legend, Symbols, display_of
from artsim.core.geometry import Axes, Outlines, in_plane
from artsim.core.separation import Compared, Separation
from artsim.models.display.ellipses import ellipses, section
from artsim.models.gaussian.base import LOG_DET, Gaussian
from artsim.models.gaussian.mahalanobis import FullGaussian
from artsim.models.vectors import unit_vectors


@display_of.register(Gaussian)
class GaussianDisplay(Display[Gaussian]):
    symbols = Symbols(input="x", template="μ", choice="T")
    top_down_legend = Legend("μ", "each category's mean")
    bottom_up_legend = Legend("1/σ²", "each feature's precision")
    compares = Compared.DISTANCE

    def deviations(self, a: Array, column: Array) -> Floats:
        """The vector z with |z|² = D. The uncommitted node would put its mean on the input."""
        if not column.size:
            return np.zeros(self.model.features)
        return self.model.standardised(column, a - self.model.top_down(column)[0])

    def largest_distance(self, rho: float) -> float:
        """The largest D that passes."""
        return max(0.0, -2 * self.model.features * self.model.as_level(rho))

    def spread(self, column: Array) -> float:
        """The geometric mean of the ellipsoid's semi-axes."""
        return math.exp(column[LOG_DET, 0] / (2 * self.model.features))

    def compare(self, a: Array, column: Array) -> Comparison:
        fit = np.exp(-(self.deviations(a, column) ** 2) / 2)
        return Comparison(fit, 1 - fit)

    def separation(self, a: Array, column: Array, rho: float) -> Separation:
        allowed = math.sqrt(self.largest_distance(rho)) if rho else None
        return Separation(math.hypot(*self.deviations(a, column)), allowed, 1, "σ")

    def bar_heights(self, T: Floats) -> Floats:
        """Each category's share of the evidence."""
        evidence = np.exp(T - T.max(initial=-np.inf))
        return np.asarray(evidence / evidence.sum())

    def outlines(self, W: Array, axes: Axes) -> Outlines:
        polygons = ellipses(in_plane(self.model.top_down(W), axes), self.model.covariances(W, axes))
        return Outlines("ellipse", polygons, np.zeros(W.shape[1], bool))

    def means_and_sigmas(self, W: Array) -> tuple[Floats, Floats]:
        return self.model.top_down(W), self.model.bottom_up(W) ** -0.5

    def acceptance(self, column: Array, a: Array, axes: Axes, rho: float) -> Floats:
        moves = self.model.standardised(column, unit_vectors(axes, self.model.features))
        return section(a, axes, self.deviations(a, column), moves.T, self.largest_distance(rho))


@display_of.register(FullGaussian)
class MahalanobisDisplay(GaussianDisplay):
    bottom_up_legend = Legend("Q", "the diagonal of the inverse covariance")

    def bar_heights(self, T: Floats) -> Floats:
        """The matches."""
        return np.exp(T / (2 * self.model.features))

    def means_and_sigmas(self, W: Array) -> tuple[Floats, Floats]:
        covariances = self.model.covariances(W, tuple(range(self.model.features)))
        return self.model.top_down(W), np.sqrt(covariances.diagonal(axis1=1, axis2=2))
