"""The models that match by intersection: what they share, and those that take real values."""

import math
from typing import Any, TypeVar

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.numbers import counted, format_distinct, places_apart, short
from artsim.models.display.boxes import box_distances, box_reach
from artsim.models.display.intersection import FuzzyDisplay, IntersectionDisplay
from artsim.models.fuzzy_art import FuzzyArt
from artsim.narration.wording.base import Caption, MatchWords, RegionWords, Wording, wording_of
from artsim.narration.wording.latex import Formula, Formulas, latex_fraction

D = TypeVar("D", bound=IntersectionDisplay[Any])


class IntersectionWording(Wording[D]):
    def present_clause(self, a: Array) -> str:
        coding = "gains its complement in F0" if self.display.model.complement_coded else "enters F0"
        size = f"|{self.display.symbols.input}| = <b>{short(self.display.model.f0(a).sum())}</b>"
        return f"{coding} and rises to F1, with {size}. Gain control is on, so F1 copies it"

    def expect_clause(self, column: Array) -> str:
        sent = "weights (<b>all 1</b>)"
        if column.size:
            sent = f"template (<b>{self.size_text(self.display.model.top_down(column))}</b>)"
        return f"sends its {sent} down to F1. Gain control turns off, so F1 will keep only what both have"

    def match_formula(self, a: Array, column: Array) -> Formula:
        I, w, _ = self.display.symbols
        rule = rf"M = \frac{{|{I} \wedge {w}|}}{{|{I}|}}"
        return Formula(rule, latex_fraction(*map(short, self.display.sizes(a, column))))

    def formulas(self, a: Array, column: Array) -> Formulas:
        """For a model with one set of weights."""
        alpha, beta = self.display.model.alpha, self.display.model.beta
        shared, _ = self.display.sizes(a, column)
        size = self.display.expectation(a, column).sum()
        filled = latex_fraction(short(shared), f"{short(alpha, 12)} + {short(size)}")
        slow = rf"{beta:g} (I \wedge w) + {1 - beta:g} w"
        return Formulas(
            Formula(r"T = \frac{|I \wedge w|}{\alpha + |w|}", filled),
            self.match_formula(a, column),
            r"w \leftarrow " + (slow if beta < 1 else r"I \wedge w"),
        )


@wording_of.register(FuzzyArt)
class FuzzyWording(IntersectionWording[FuzzyDisplay]):
    def size_caption(self, vector: Floats) -> Caption:
        return Caption.named("sum", short(vector.sum(), 2))

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        model = self.display.model
        if not before.size:
            how = "a copy of" if model.constants.first_beta == 1 else "part of the way from all 1 to"
            return f"its weights are now {how} the input, with |w| = <b>{short(after[-1, 0])}</b>"
        moved = int((before[:-1] != after[:-1]).sum())
        old, new = format_distinct(before[-1, 0], after[-1, 0], 3)
        fall = f"<b>{counted(moved, 'weight')}</b> {'falls' if moved == 1 else 'fall'}"
        effect = ", which stretches its box" if model.complement_coded else ""
        return f"{fall} and |w| goes from <b>{old}</b> to <b>{new}</b>{effect}"

    def match_words(self, a: Array, column: Array, rho: float) -> MatchWords:
        shared, total = self.display.sizes(a, column)
        least_places = max(3, 2 - math.floor(math.log10(total)))
        places = places_apart(shared, rho * total, least_places)
        has, needed, whole, missed = (short(x, places) for x in (shared, rho * total, total, total - shared))
        needed = has if abs(shared - rho * total) <= TOLERANCE else needed
        return MatchWords(
            ratio=f"{has} / {whole}",
            matched=Caption.amount(has, "matched"),
            missed=Caption.amount(missed, "unmatched") if missed != "0" else None,
            demand=Caption.demand(self.needs(needed), f"has {has}"),
            clause=f"covers <b>{has}</b> of |I| = <b>{whole}</b> in",
            fraction=(has, whole),
        )

    def region_words(self, a: Array, column: Array, rho: float) -> RegionWords:
        if not self.display.model.complement_coded:
            return RegionWords("points with little beyond its corner", "too much lies beyond its corner")
        w = self.display.model.top_down(column)[0]
        R = box_reach(w, rho)
        if R < -TOLERANCE:
            return RegionWords("no point at this vigilance", "its box is too large for this vigilance")
        reach, distance = format_distinct(R if R > TOLERANCE else 0, float(box_distances(w, a).sum()), 3)
        return RegionWords(
            f"points {self.within(reach)} its box (L1 distance)",
            f"its reach is {reach}, the point is {distance} away",
        )
