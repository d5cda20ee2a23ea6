"""The Gaussian models, whose distances are in standard deviations."""

import math

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.numbers import format_distinct, short
from artsim.models.display.gaussian import GaussianDisplay
from artsim.models.gaussian.base import COUNT, LOG_DET
from artsim.models.gaussian.diagonal import DiagonalGaussian
from artsim.models.gaussian.mahalanobis import FullGaussian
from artsim.narration.wording.base import Caption, MatchWords, RegionWords, Wording, wording_of
from artsim.narration.wording.latex import Formula, Formulas, latex_fraction
from artsim.narration.wording.plain import vector_caption


class GaussianWording(Wording[GaussianDisplay]):
    def size_caption(self, vector: Floats) -> Caption:
        return vector_caption(vector)

    def present_clause(self, a: Array) -> str:
        return "enters F0 and rises to F1 as it is. Each category measures its distance in its own spread, σ"

    def expect_clause(self, column: Array) -> str:
        if not column.size:
            return "has no mean yet, so it sends nothing down and F1 keeps the input"
        spread = short(self.display.spread(column))
        return f"sends its mean down to F1, with a spread of <b>{spread}</b> around it"

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        if not before.size:
            gamma = short(self.display.model.constants.gamma)
            return f"its mean is the input, with a spread of γ = <b>{gamma}</b>"
        old, new = format_distinct(self.display.spread(before), self.display.spread(after), 3)
        spread = f"stays <b>{old}</b>" if old == new else f"goes from <b>{old}</b> to <b>{new}</b>"
        return f"its mean moves <b>1/{after[COUNT, 0]:.0f}</b> of the way there, and its spread {spread}"

    def vigilance_note(self, rho: float) -> str:
        return f"within {math.sqrt(self.display.largest_distance(rho)):.2f}σ" if rho else "any distance"

    def match_words(self, a: Array, column: Array, rho: float) -> MatchWords:
        z = self.display.deviations(a, column)
        away, reach = self._in_sigmas(z, rho)
        return MatchWords(
            ratio=f"{away} away",
            matched=Caption(f"fit {short(math.exp(-np.mean(z**2) / 2))}", ""),
            missed=Caption.amount(away, "off") if z.any() else None,
            demand=Caption.demand(self.allows(reach) if rho else f"allows {reach}", f"is at {away}"),
            clause=f"has its mean <b>{away}</b> from" if column.size else "would put its mean on",
        )

    def region_words(self, a: Array, column: Array, rho: float) -> RegionWords:
        away, reach = self._in_sigmas(self.display.deviations(a, column), rho)
        return RegionWords(
            f"points {self.within(reach)} its mean" if rho else "every point, at vigilance 0",
            f"its reach is {reach}, the point is {away} away",
        )

    def _in_sigmas(self, z: Floats, rho: float) -> tuple[str, str]:
        """How far the input is, and how far vigilance allows."""
        away, reach = format_distinct(math.hypot(*z), math.sqrt(self.display.largest_distance(rho)))
        return f"{away}σ", f"{reach}σ" if rho else "any distance"

    def _distance(self, a: Array, column: Array) -> str:
        return short(float(np.sum(self.display.deviations(a, column) ** 2)))

    def _match_formula(self, D: str) -> Formula:
        return Formula("M = e^{-D/2d}", f"e^{{-{D}/{2 * self.display.model.features}}}")


@wording_of.register(DiagonalGaussian)
class DiagonalWording(GaussianWording):
    def formulas(self, a: Array, column: Array) -> Formulas:
        model = self.display.model
        D = self._distance(a, column)
        if column.size:
            log_det = float(column[LOG_DET, 0])
            half = latex_fraction(f"{D} {'-' if log_det < 0 else '+'} {short(abs(log_det))}", "2")
            filled = rf"\ln {latex_fraction(short(column[COUNT, 0]), 'N')} - {half}"
            choice = Formula(r"T = \ln \frac{n}{N} - \frac{D + \sum \ln s_i}{2}", filled)
        else:
            choice = Formula(
                r"T = -d \ln \gamma", rf"-{model.features} \ln {short(model.constants.gamma, 6)}"
            )
        return Formulas(
            choice,
            self._match_formula(D),
            r"\mu \leftarrow \mu + \frac{x - \mu}{n}, \quad "
            r"s_i \leftarrow s_i + \frac{(x_i - \mu_i)^2 - s_i}{n}",
        )


@wording_of.register(FullGaussian)
class MahalanobisWording(GaussianWording):
    def formulas(self, a: Array, column: Array) -> Formulas:
        D = self._distance(a, column)
        return Formulas(
            Formula(r"T = -D = -(x - \mu)^\top Q (x - \mu)", f"-({D})"),
            self._match_formula(D),
            r"e = x - \mu, \quad \mu \leftarrow \mu + \frac{e}{n}, \quad "
            r"Q \leftarrow \frac{n}{n - 1} \left(Q - \frac{Q e e^\top Q}{n + D}\right)",
        )
