"""What can be said of any model, from its match and its weights alone."""

from typing import Any

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.numbers import counted, match_text, short, vigilance_text
from artsim.models.display.plain import PlainDisplay
from artsim.models.vector_model import VectorModel
from artsim.narration.wording.base import Caption, MatchWords, RegionWords, Wording, wording_of
from artsim.narration.wording.latex import Formula, Formulas

_MOST_LISTED = 3


def vector_caption(vector: Floats) -> Caption:
    if vector.size > _MOST_LISTED:
        return Caption.named("mean", short(vector.mean(), 2))
    return Caption(f"({', '.join(short(value, 2) for value in vector.ravel())})", "")


def vector_text(vector: Floats) -> str:
    return vector_caption(vector).full


@wording_of.register(VectorModel)
class PlainWording(Wording[PlainDisplay[Any]]):
    def size_caption(self, vector: Floats) -> Caption:
        return vector_caption(vector)

    def present_clause(self, a: Array) -> str:
        coding = "gains its complement in F0" if self.display.model.complement_coded else "enters F0"
        return f"{coding} and rises to F1. Every category now works out its choice value"

    def expect_clause(self, column: Array) -> str:
        if not column.size:
            return "has no weights yet, so it sends nothing down"
        return f"sends its weights, <b>{vector_text(column)}</b>, down to F1"

    def match_words(self, a: Array, column: Array, rho: float) -> MatchWords:
        M = self.display.match(a, column)
        text = match_text(M, rho)
        lack = short(1 - M)
        return MatchWords(
            ratio="",
            matched=Caption(f"match {text}", text),
            missed=Caption.amount(lack, "short of 1") if lack != "0" else None,
            demand=Caption.demand(self.needs(vigilance_text(rho)), f"has {text}"),
            clause="is compared with" if column.size else "fits",
        )

    def region_words(self, a: Array, column: Array, rho: float) -> RegionWords:
        accepts = f"points with a match of {self.or_more(vigilance_text(rho))}"
        return super().region_words(a, column, rho)._replace(accepts=accepts)

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        if not before.size:
            return f"its weights start as <b>{vector_text(after)}</b>"
        moves = np.abs(after - before)
        weights = counted(int(np.count_nonzero(moves)), "weight")
        return f"it changes <b>{weights}</b>, by up to <b>{moves.max():.2g}</b>"

    def formulas(self, a: Array, column: Array) -> Formulas:
        learning = r"\mathrm{learn}(x, w)" if column.size else r"\mathrm{new}(x)"
        return Formulas(
            Formula(r"T = \mathrm{choice}(x, w)"),
            Formula(r"M = \mathrm{match}(x, w)"),
            rf"w \leftarrow {learning}",
        )
