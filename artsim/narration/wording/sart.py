"""Simplified ART, whose similarity is a product of two factors."""

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.numbers import counted, match_text, short, vigilance_text
from artsim.models.display.sart import SimilarityDisplay
from artsim.models.sart import SimplifiedArt
from artsim.narration.wording.base import Caption, MatchWords, RegionWords, Wording, wording_of
from artsim.narration.wording.latex import Formula, Formulas, latex_fraction


@wording_of.register(SimplifiedArt)
class SimilarityWording(Wording[SimilarityDisplay]):
    def match_words(self, a: Array, column: Array, rho: float) -> MatchWords:
        I, w = self.display.vectors(a, column)
        first, second = map(float, self.display.factors(I, w))
        if not column.size:
            clause = "has no prototype yet, and so fits"
        elif self.display.model.is_fuzzy:
            clause = f"shares <b>{second:.0%}</b> of itself with <b>{first:.0%}</b> of"
        else:
            clause = f"is <b>{first:.0%}</b> alike in length and <b>{180 * (1 - second):.1f}°</b> away from"
        V = match_text(first * second, rho)
        gap = round(float(self.display.model.sizes(np.abs(I - w))), 3)
        return MatchWords(
            ratio=f"{short(first)} × {short(second)}",
            matched=Caption(f"similarity {V}", ""),
            missed=Caption.amount(short(gap), "apart") if gap else None,
            demand=Caption.demand(self.needs(vigilance_text(rho)), f"has {V}"),
            clause=clause,
        )

    def region_words(self, a: Array, column: Array, rho: float) -> RegionWords:
        accepts = f"points with similarity {self.or_more(vigilance_text(rho))} to its mean"
        return super().region_words(a, column, rho)._replace(accepts=accepts)

    def size_caption(self, vector: Floats) -> Caption:
        model = self.display.model
        return Caption.named("sum" if model.is_fuzzy else "length", short(float(model.sizes(vector)), 2))

    def present_clause(self, a: Array) -> str:
        coding = "gains its complement" if self.display.model.complement_coded else "enters F0"
        size = self.size_text(self.display.model.f0(a))
        return f"{coding} and rises to F1, with <b>{size}</b>. Every prototype is compared with it at once"

    def expect_clause(self, column: Array) -> str:
        if not column.size:
            return "has no prototype to compare"
        members = counted(int(column[-1, 0]), "input")
        size = self.size_text(column[:-2, 0])
        return f"shows its prototype, the mean of <b>{members}</b>, with <b>{size}</b>"

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        if not before.size:
            return "its prototype is a copy of the input"
        model = self.display.model
        count = int(after[-1, 0])
        moved = float(model.sizes(np.abs(after - before)[: model.features, 0]))
        how = f"moves <b>{moved:.2g}</b>, 1/{count} of the way" if moved > 1e-12 else "stays where it is"
        return f"its prototype {how}, and is now the mean of <b>{count:,} inputs</b>"

    def vigilance_note(self, rho: float) -> str:
        return "" if self.display.model.is_fuzzy else f"up to {180 * (1 - rho):.1f}°"

    def formulas(self, a: Array, column: Array) -> Formulas:
        if not column.size:
            return Formulas(Formula("V"), Formula("M"), r"w \leftarrow I")
        first, second = map(float, self.display.factors(*self.display.vectors(a, column)))
        rule = (
            r"\frac{|I \wedge w|}{|I|} \cdot \frac{|I \wedge w|}{|w|}"
            if self.display.model.is_fuzzy
            else r"\frac{\min(\|I\|, \|w\|)}{\max(\|I\|, \|w\|)} (1 - \frac{\varphi}{\pi})"
        )
        filled = rf"{short(first)} \cdot {short(second)}"
        learning = r"w \leftarrow w + " + latex_fraction("I - w", "n")
        return Formulas(Formula(f"V = {rule}", filled), Formula("M = V", filled), learning)
