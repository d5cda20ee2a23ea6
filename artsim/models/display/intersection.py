"""The models that match by intersection: M = |I∧w| / |I|."""

from dataclasses import replace

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.display import Comparison, Display, Dynamics, Legend, M, Symbols, display_of
from artsim.core.geometry import Axes, Outlines
from artsim.core.search import Search
from artsim.models import art1
from artsim.models.art1_continuous.equations import EXPECTED
from artsim.models.art1_continuous.model import ContinuousArt1
from artsim.models.art1_given import GivenArt1
from artsim.models.art1_wrong_match import WrongMatchArt1
from artsim.models.display import boxes
from artsim.models.display.trial_charts import trial_charts
from artsim.models.fuzzy_art import FuzzyArt

_EXPECTS = "what each category expects"
# For each book of ART1: its symbols, and its names of the top-down and the bottom-up weights.
_BOOKS = {
    "slides": (Symbols(input="x", template="t", choice="y"), "t", "b"),
    "fausett": (Symbols(input="s", template="t", choice="y"), "t", "b"),
    "hagan": (Symbols(input="p", template="w", choice="n"), "W2:1", "W1:2"),
}


class IntersectionDisplay(Display[M]):
    intersects = True
    counts_bits = True
    top_down_legend = Legend("w", _EXPECTS)
    bottom_up_legend = Legend("", "w / (α + |w|)")

    def expectation(self, a: Array, column: Array) -> Floats:
        """The uncommitted node takes any input whole, even one outside the unit cube."""
        return self.model.top_down(column).ravel() if column.size else np.maximum(self.model.f0(a), 1)

    def compare(self, a: Array, column: Array) -> Comparison:
        I = self.model.f0(a)
        f1 = np.minimum(I, self.expectation(a, column))
        return Comparison(f1, I - f1, segments=int(I.sum()) if self.counts_bits else None)

    def sizes(self, a: Array, column: Array) -> tuple[float, float]:
        """|I∧w| and |I|."""
        return float(self.compare(a, column).f1.sum()), float(self.model.f0(a).sum())


def _bottom_up_rule(p: art1.Constants, t: str) -> str:
    return f"{'' if p.K == 1 else f'{p.K:g} '}{t} / ({p.alpha:g} + |{t}|)"


@display_of.register(art1.Art1)
class Art1Display(IntersectionDisplay[art1.Art1]):
    def __init__(self, model: art1.Art1) -> None:
        super().__init__(model)
        self.symbols, down, up = _BOOKS[model.parameters.preset]
        self.top_down_legend = Legend(down, _EXPECTS)
        self.bottom_up_legend = Legend(up, f"= {_bottom_up_rule(model.constants, self.symbols.template)}")

    def largest_bottom_up(self, W: Array) -> float:
        K, alpha, b0 = self.model.constants
        return float((K / (alpha + W[-1][W[-1] > 0])).max(initial=b0))


@display_of.register(GivenArt1)
class GivenArt1Display(Art1Display):
    def __init__(self, model: art1.Art1) -> None:
        super().__init__(model)
        symbol, rule = self.bottom_up_legend
        self.bottom_up_legend = Legend(symbol, f"becomes {rule.removeprefix('= ')}")

    def expectation(self, a: Array, column: Array) -> Floats:
        return (super().expectation(a, column) > art1.EXPECTED).astype(np.float64)

    def largest_bottom_up(self, W: Array) -> float:
        return Display.largest_bottom_up(self, W)


@display_of.register(WrongMatchArt1)
class WrongMatchDisplay(Art1Display):
    def compare(self, a: Array, column: Array) -> Comparison:
        found = super().compare(a, column)
        return replace(found, segments=int(column[-1, 0])) if column.size else found

    def sizes(self, a: Array, column: Array) -> tuple[float, float]:
        shared, size = super().sizes(a, column)
        return shared, float(column[-1, 0]) if column.size else size


@display_of.register(ContinuousArt1)
class ContinuousDisplay(IntersectionDisplay[ContinuousArt1]):
    symbols = Symbols(input="I", template="t", choice="T")
    top_down_legend = Legend("t", _EXPECTS)
    has_dynamics = True

    def __init__(self, model: ContinuousArt1) -> None:
        super().__init__(model)
        self.bottom_up_legend = Legend("b", f"tends to {_bottom_up_rule(model.constants.choice, 't')}")

    def expectation(self, a: Array, column: Array) -> Floats:
        return (super().expectation(a, column) > EXPECTED).astype(np.float64)

    def dynamics(self, a: Array, W: Array, search: Search) -> Dynamics | None:
        return trial_charts(self.model, self.model.constants, a, W, search)


@display_of.register(FuzzyArt)
class FuzzyDisplay(IntersectionDisplay[FuzzyArt]):
    counts_bits = False

    def largest_bottom_up(self, W: Array) -> float:
        peaks = W[:-1].max(axis=0) / (self.model.alpha + W[-1])
        return float(peaks.max(initial=self.model.uncommitted()[1][0]))

    def outlines(self, W: Array, axes: Axes) -> Outlines:
        shapes = boxes.boxes if self.model.complement_coded else boxes.corners
        return shapes(self.model.top_down(W), axes)

    def box_ends(self, W: Array) -> tuple[Floats, Floats] | None:
        return boxes.sides(self.model.top_down(W)) if self.model.complement_coded else None

    def acceptance(self, column: Array, a: Array, axes: Axes, rho: float) -> Floats:
        region = boxes.octagon if self.model.complement_coded else boxes.corner_region
        return region(self.model.top_down(column)[0], a, axes, rho)
