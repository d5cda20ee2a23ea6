"""Simplified ART. A category's shape is the region in which it passes."""

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import NO_WINNER, passes
from artsim.core.display import Comparison, Display, Legend, Symbols, display_of
from artsim.core.geometry import Axes, Outlines
from artsim.core.separation import Compared, Separation
from artsim.models.display.contours import contour, traced_outlines
from artsim.models.sart import SimplifiedArt
from artsim.models.vectors import angles


@display_of.register(SimplifiedArt)
class SimilarityDisplay(Display[SimplifiedArt]):
    symbols = Symbols(input="I", template="w", choice="V")
    top_down_legend = Legend("w", "each category's prototype, the mean of its members")
    bottom_up_legend = Legend("w", "the same weights")
    lowest_vigilance = 0.01

    def __init__(self, model: SimplifiedArt) -> None:
        super().__init__(model)
        self.compares = Compared.COMPONENTS if model.is_fuzzy else Compared.DIRECTIONS

    def factors(self, I: Floats, w: Floats) -> tuple[Floats, Floats]:
        """The two factors of V, for whole tables of rows."""
        I_size, w_size = (np.maximum(self.model.sizes(rows), 1e-300) for rows in (I, w))
        if self.model.is_fuzzy:
            shared = np.maximum(np.minimum(I, w).sum(axis=-1), 0)
            return shared / I_size, shared / w_size
        return np.minimum(I_size, w_size) / np.maximum(I_size, w_size), 1 - angles(I, w) / np.pi

    def vectors(self, a: Array, column: Array) -> tuple[Floats, Floats]:
        """I and w. The uncommitted node would copy the input."""
        I = self.model.f0(a)
        return I, self.model.top_down(column)[0] if column.size else I

    def compare(self, a: Array, column: Array) -> Comparison:
        f1, top = np.clip(np.sort(self.vectors(a, column), axis=0), 0, 1)
        return Comparison(f1, top - f1)  # an excess counts the same as a shortfall

    def separation(self, a: Array, column: Array, rho: float) -> Separation:
        """The angle that passes is what the ratio of the lengths leaves."""
        I, w = self.vectors(a, column)
        alike = float(self.factors(I, w)[0])
        ratio = float(self.model.sizes(w) / self.model.sizes(I))
        return Separation(float(np.degrees(angles(I, w))), max(0, 180 * (1 - rho / alike)), ratio, "°")

    def _passes(self, rows: Floats, w: Floats, rho: float) -> Array:
        I, marks = self.model.encode(rows)
        return np.asarray((marks == NO_WINNER) & passes(np.multiply(*self.factors(I, w)), rho))

    def outlines(self, W: Array, axes: Axes) -> Outlines:
        w = self.model.top_down(W)
        rho = self.model.parameters.rho
        polygons = traced_outlines(
            lambda rows: self._passes(rows, w[:, None], rho), w[:, : self.model.features], axes
        )
        return Outlines("region", polygons, np.zeros(len(w), bool))

    def acceptance(self, column: Array, a: Array, axes: Axes, rho: float) -> Floats:
        w = self.model.top_down(column)[0]
        return contour(lambda rows: self._passes(rows, w, rho), a, w[: self.model.features], axes)
