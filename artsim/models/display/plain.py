"""The display of a model that has none of its own. Its shapes are traced from its match."""

from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import passes
from artsim.core.display import Comparison, Display, Legend, Symbols, display_of
from artsim.core.geometry import Axes, Outlines
from artsim.core.separation import Compared
from artsim.models.display.contours import COARSE, Test, contour, traced_outlines
from artsim.models.vector_model import VectorModel

V = TypeVar("V", bound=VectorModel[Any])


@display_of.register(VectorModel)
class PlainDisplay(Display[V]):
    symbols = Symbols(input="x", template="w", choice="T")
    top_down_legend = Legend("w", "what each category expects")
    bottom_up_legend = Legend("w", "the same weights")
    compares = Compared.UNKNOWN

    def __init__(self, model: V) -> None:
        super().__init__(model)
        more = model.state_rows - model.components
        if more < 0:
            self.top_down_legend = Legend("w", f"each category's {model.state_rows:,}, then zeros")
        elif more:
            self.top_down_legend = Legend("w", f"the first {model.components:,} numbers")
            self.bottom_up_legend = Legend("w", _following_words(more, model.components))

    def match(self, a: Array, column: Array) -> float:
        return float(self.model.matches(a[None], column[:, 0])[0]) if column.size else 1.0

    def compare(self, a: Array, column: Array) -> Comparison:
        """The match does not say which components fit, so every component is scaled by it."""
        I = self.model.f0(a).clip(0, 1)
        f1 = I * max(0.0, self.match(a, column))
        return Comparison(f1, I - f1)

    def misfit(self, a: Array, column: Array) -> Floats:
        return np.asarray((self.model.f0(a) - self.model.f0(_centre(self.model, column[:, 0]))) ** 2)

    def outlines(self, W: Array, axes: Axes) -> Outlines:
        polygons = np.array([_outline(self.model, w.tobytes(), axes) for w in W.T]).reshape(
            -1, COARSE.rays, 2
        )
        return Outlines("region", polygons, np.zeros(W.shape[1], bool))

    def acceptance(self, column: Array, a: Array, axes: Axes, rho: float) -> Floats:
        w = column[:, 0]
        return contour(_test(self.model, w, rho), a, _centre(self.model, w), axes, COARSE)


def _following_words(more: int, components: int) -> str:
    if more == 1:
        return "last number, repeated"
    return f"the next {more:,}, then zeros" if more < components else f"the next {components:,}"


def _test(model: VectorModel[Any], w: Floats, rho: float) -> Test:
    """Only inside the unit cube, where a user's equations are meant to hold."""

    def test(rows: Floats) -> Array:
        passed = np.asarray(((rows >= 0) & (rows <= 1)).all(axis=-1))
        passed[passed.copy()] = passes(model.matches(rows[passed], w), rho)
        return passed

    return test


def _centre(model: VectorModel[Any], w: Floats) -> Floats:
    """A likely point of the category: w's first components, or the middle of the box that they begin."""
    start = model.top_down(w[:, None])[0]
    if not model.complement_coded:
        return np.asarray(start.clip(0, 1))
    low, below_one = np.split(start, 2)
    return np.asarray(((low + 1 - below_one) / 2).clip(0, 1))


@lru_cache(maxsize=1024)
def _outline(model: VectorModel[Any], weights: bytes, axes: Axes) -> Floats:
    """Cached, because a step changes at most one category."""
    w = np.frombuffer(weights)
    return np.asarray(
        traced_outlines(_test(model, w, model.parameters.rho), _centre(model, w)[None], axes, COARSE)[0]
    )
