"""The models that count shared bits: ART1, its differential equations, and ARTMAP."""

import math

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.numbers import counted, short
from artsim.models import art1
from artsim.models.art1 import Art1
from artsim.models.art1_continuous.equations import EXPECTED
from artsim.models.art1_continuous.model import ContinuousArt1
from artsim.models.art1_given import GivenArt1
from artsim.models.art1_wrong_match import WrongMatchArt1
from artsim.models.artmap import CodedArt1
from artsim.models.display.intersection import Art1Display, ContinuousDisplay
from artsim.models.display.thermometer import ThermometerDisplay
from artsim.narration.wording.base import Caption, MatchWords, RegionWords, wording_of
from artsim.narration.wording.intersection import D, IntersectionWording
from artsim.narration.wording.latex import Formula, Formulas, latex_fraction

_MOST_TERMS = 6


class BitWording(IntersectionWording[D]):
    noun = "pixel"

    def size_caption(self, vector: Floats) -> Caption:
        return Caption.amount(str(int(vector.sum())), "on")

    def match_words(self, a: Array, column: Array, rho: float) -> MatchWords:
        shared, total = map(int, self.display.sizes(a, column))
        needed = math.ceil((rho + (TOLERANCE if self.is_strict else -TOLERANCE)) * total)
        if not shared:
            share = "none of the"
        elif shared == total:
            share = "all"
        else:
            share = f"{'only ' if shared < needed else ''}<b>{shared}</b> of the"
        lone = f"{'expects' if shared else 'does not expect'} the one {self.noun} in"
        return MatchWords(
            ratio=f"{shared} / {total}",
            matched=Caption.amount(str(shared), "matched"),
            missed=Caption.amount(str(total - shared), "unmatched") if shared < total else None,
            demand=Caption.demand(f"needs {counted(needed, self.noun)}", f"has {shared}"),
            clause=f"expects {share} <b>{total}</b> {self.noun}s in" if total > 1 else lone,
            fraction=(str(shared), str(total)),
        )


@wording_of.register(Art1)
class Art1Wording(BitWording[Art1Display]):
    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        K, alpha, _ = self.display.model.constants
        kept = int(after[-1, 0])
        weight = self.weight_text(K / (alpha + kept))
        each = f"each with bottom-up weight <b>{weight}</b>"
        if not before.size:
            return f"its template is a copy of the <b>{counted(kept, 'pixel')}</b>, {each}"
        rest = f"keeps <b>{kept}</b>, {each}" if kept else "is now empty"
        if before[-1, 0] == kept:  # only given weights change without a loss
            return f"its template keeps its <b>{counted(kept, 'pixel')}</b>, now {each}"
        return f"its template drops <b>{counted(int(before[-1, 0]) - kept, 'pixel')}</b> and {rest}"

    def weight_text(self, weight: float) -> str | None:
        if not weight:
            return "0"
        return "/".join(self._fraction(weight, 1, weight == self.display.model.constants.b0))

    def choice_text(self, a: Array, column: Array) -> str | None:
        return "/".join(self._choice(a, column))

    def formulas(self, a: Array, column: Array) -> Formulas:
        x, t, y = self.display.symbols
        b = "w^{1:2}" if self.display.model.parameters.preset == "hagan" else "b"
        return Formulas(
            Formula(rf"{y} = {b} \cdot {x}", self._filled_choice(a, column)),
            self.match_formula(a, column),
            rf"{t} \leftarrow {x} \wedge {t}",
        )

    def _filled_choice(self, a: Array, column: Array) -> str:
        return latex_fraction(*self._choice(a, column))

    def _choice(self, a: Array, column: Array) -> tuple[str, str]:
        K, alpha, b0 = self.display.model.constants
        shared, _ = self.display.sizes(a, column)
        weight = K / (alpha + float(column[-1, 0])) if column.size else b0
        return self._fraction(weight, shared, not column.size)

    def _fraction(self, weight: float, times: float, is_initial: bool) -> tuple[str, str]:
        """The numerator and denominator of `times` × `weight`, unreduced as in the textbooks."""
        model = self.display.model
        unit = 1 if is_initial and model.parameters.preset != "hagan" else model.constants.K
        return short(unit * times, 6), short(unit / weight, 6)


@wording_of.register(GivenArt1)
class GivenArt1Wording(Art1Wording):
    """Weights that the book's rule made are fractions as ever. Given ones are decimals."""

    def size_caption(self, vector: Floats) -> Caption:
        return super().size_caption(np.asarray(vector > art1.EXPECTED, float))

    def expect_clause(self, column: Array) -> str:
        t = self._weights(column)[0]
        if np.isin(t, (0, 1)).all():
            return super().expect_clause(column)
        on = counted(int(np.count_nonzero(t > art1.EXPECTED)), "pixel")
        return (
            f"sends its weights down to F1. Each above 0.5 lets its pixel through, so it expects <b>{on}</b>"
        )

    def weight_text(self, weight: float) -> str | None:
        K, alpha, b0 = self.display.model.constants
        size = K / weight - alpha if weight else 0
        is_by_rule = weight == b0 or (
            abs(size - round(size)) < 1e-9 and 0 <= size <= self.display.model.features
        )
        return super().weight_text(weight) if is_by_rule else short(weight, 6)

    def choice_text(self, a: Array, column: Array) -> str | None:
        return super().choice_text(a, column) if self._follows_rule(column) else None

    def _filled_choice(self, a: Array, column: Array) -> str:
        if self._follows_rule(column):
            return super()._filled_choice(a, column)
        terms = self._weights(column)[1][a != 0]
        return " + ".join(short(term, 4) for term in terms) if 1 < len(terms) <= _MOST_TERMS else ""

    def _weights(self, column: Array) -> tuple[Floats, Floats]:
        model = self.display.model
        return (model.top_down(column)[0], model.bottom_up(column)[0]) if column.size else model.uncommitted()

    def _follows_rule(self, column: Array) -> bool:
        constants = self.display.model.constants
        t, b = self._weights(column)
        by_rule = constants.bottom_up(t[None] > art1.EXPECTED) if column.size else constants.b0
        return np.allclose(b, by_rule, rtol=0, atol=TOLERANCE)


@wording_of.register(WrongMatchArt1)
class WrongMatchWording(Art1Wording):
    def match_words(self, a: Array, column: Array, rho: float) -> MatchWords:
        words = super().match_words(a, column, rho)
        if not column.size:
            return words
        shared, size = map(int, self.display.sizes(a, column))
        ignored = int(a.sum()) - shared
        return words._replace(
            missed=Caption.amount(str(ignored), "ignored") if ignored else None,
            clause=f"finds <b>{shared}</b> of its own <b>{counted(size, 'pixel')}</b> in",
        )

    def match_formula(self, a: Array, column: Array) -> Formula:
        x, t, _ = self.display.symbols
        filled = latex_fraction(*map(short, self.display.sizes(a, column)))
        wrong = Formula(rf"M = \frac{{|{x} \wedge {t}|}}{{|{t}|}}", filled)
        return wrong if column.size else super().match_formula(a, column)


@wording_of.register(CodedArt1)
class ArtmapWording(BitWording[ThermometerDisplay]):
    noun = "bit"

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        kept = int(after[-1, 0])
        if not before.size:
            return f"its template is a copy of the <b>{counted(kept, 'bit')}</b>"
        dropped = counted(int(before[-1, 0]) - kept, "bit")
        return f"its template drops <b>{dropped}</b> and keeps <b>{kept}</b>"

    def region_words(self, a: Array, column: Array, rho: float) -> RegionWords:
        shared, total = self.display.sizes(a, column)
        return RegionWords(
            "the cells of its grid that share enough bits with it",
            f"its template lacks {counted(int(total - shared), 'bit')} of the point",
        )


@wording_of.register(ContinuousArt1)
class ContinuousWording(BitWording[ContinuousDisplay]):
    def size_caption(self, vector: Floats) -> Caption:
        return Caption.amount(str(np.count_nonzero(vector > EXPECTED)), "on")

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        expected = self.display.expectation(a, before) > 0
        kept = expected & (a != 0)
        fading = expected & (a == 0)
        t, b = self.display.model.top_down(after)[0], self.display.model.bottom_up(after)[0]
        if not kept.any():
            return f"F1 is empty, so t falls to <b>{short(t.max())}</b> or less on every pixel"
        rise = f"b reaches <b>{short(b[kept].max())}</b> on <b>{counted(int(kept.sum()), 'pixel')}</b>"
        if not fading.any():
            return f"{rise}, and it expects no others"
        left = t[fading].max()
        fall = f"t falls to <b>{short(left)}</b> on {counted(int(fading.sum()), 'other')}"
        return f"{rise}, and {fall}{', too little to drop them all' if left > EXPECTED else ''}"

    def formulas(self, a: Array, column: Array) -> Formulas:
        model = self.display.model
        b = model.bottom_up(column)[0] if column.size else model.uncommitted()[1]
        kept, size = map(short, self.display.sizes(a, column))
        return Formulas(
            Formula(r"T = b \cdot I = |I| \, \bar{b}", rf"{size} \cdot {short(b[a > 0].mean(), 4)}"),
            Formula(r"M = \frac{|s|}{|I|}", latex_fraction(kept, size)),
            r"\tau \dot{t}_i = s_i - t_i, \quad \tau \dot{b}_i = K s_i - b_i (\alpha s_i + |s|)",
        )
