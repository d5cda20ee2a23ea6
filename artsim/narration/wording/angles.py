"""The models that match by angle."""

from typing import Any, TypeVar

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.numbers import counted, format_distinct, short
from artsim.models.angles.art2 import Art2
from artsim.models.angles.art2a import Art2A
from artsim.models.angles.art3 import Art3
from artsim.models.display.angles import AngleDisplay, Art2Display, Art3Display
from artsim.models.vectors import angles, length, lengths
from artsim.narration.wording.base import Caption, MatchWords, RegionWords, Wording, wording_of
from artsim.narration.wording.latex import Formula, Formulas, latex_fraction

D = TypeVar("D", bound=AngleDisplay[Any])

_MOST_LISTED = 4


def _cosine(x: Floats, y: Floats) -> str:
    return rf"\cos {np.degrees(angles(x, y)):.1f}^\circ"


class AngleWording(Wording[D]):
    def match_words(self, a: Array, column: Array, rho: float) -> MatchWords:
        model = self.display.model
        noise = self.display.suppressed(a)
        suppressed = f", {noise} suppressed" if noise else ""
        if not self._has_direction(column):
            matched = Caption(f"all matched{suppressed}", "all")
            anything = Caption("takes any direction", "")
            clause = "has no direction yet, and so fits"
            return MatchWords("no direction yet", matched, None, anything, clause)
        apart, allowed = format_distinct(*self.display.degrees(a, column, rho), 1)
        aim = f"points <b>{apart}°</b> away from" if float(apart) else "points straight at"
        return MatchWords(
            ratio=f"{apart}° apart",
            matched=Caption(f"cosine {short(model.signal(a) @ model.templates(column)[0])}{suppressed}", ""),
            missed=Caption.amount(f"{apart}°", "off") if float(apart) else None,
            demand=Caption.demand(self.allows(f"{allowed}°"), f"is {apart}° off"),
            clause=f"{aim} the denoised" if noise else aim,
        )

    def _has_direction(self, column: Array) -> bool:
        """The uncommitted node has none, nor has a category that was given a template of zeros."""
        return bool(self.display.model.top_down(column).any())

    def region_words(self, a: Array, column: Array, rho: float) -> RegionWords:
        apart, allowed = format_distinct(*self.display.degrees(a, column, rho), 1)
        noun = "lifted points" if self.display.model.complement_coded else "directions"
        return RegionWords(
            f"{noun} {self.within(f'{allowed}°')} its template",
            f"it {self.allows(f'{allowed}°')}, the point is {apart}° away",
        )

    def size_caption(self, vector: Floats) -> Caption:
        return Caption.named("length", short(float(lengths(vector)), 2))

    def present_clause(self, a: Array) -> str:
        scaled = f"is divided by its length, <b>{lengths(self.display.model.lifted(a)):.4g}</b>"
        if self.display.model.complement_coded:
            return f"gains its complement and {scaled}, so that its direction tells its place"
        theta = short(self.display.model.theta)
        if noise := self.display.suppressed(a):
            weak = f"<b>{counted(noise, 'component')}</b> below θ = <b>{theta}</b>"
            return f"{scaled}, and loses {weak} as noise"
        return f"{scaled}: only its direction counts. The threshold θ = {theta} removes nothing"

    def expect_clause(self, column: Array) -> str:
        if not self._has_direction(column):
            return "has no template to send down, so F1 stays as it is"
        reach = np.degrees(self.display.reach(column, self.display.model.parameters.rho)[0])
        near = self.within(f"<b>{reach:.1f}°</b>")
        return f"sends its template down to F1: it expects a direction {near} its own"

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        model = self.display.model
        old_length, new_length = (self.size_text(model.bottom_up(W).ravel()) for W in (before, after))
        if not self._has_direction(before):
            return f"its weights take the input's direction, with <b>{new_length}</b>"
        new = model.templates(after)[0]
        turn, left = np.degrees(angles(new, np.vstack([model.templates(before), model.signal(a)])))
        moves = f"turns <b>{short(turn, 2)}°</b>" if turn >= 0.005 else "keeps its direction"
        aim = f"lies <b>{short(left, 2)}°</b> from" if left >= 0.005 else "points straight at"
        growth = f"; its weights now have <b>{new_length}</b>" if new_length != old_length else ""
        return f"its template {moves} and {aim} the input{growth}"

    def vigilance_note(self, rho: float) -> str:
        return f"{np.degrees(np.arccos(rho)):.1f}°"


@wording_of.register(Art2A)
class Art2AWording(AngleWording[AngleDisplay[Art2A]]):
    def formulas(self, a: Array, column: Array) -> Formulas:
        I = self.display.model.signal(a)
        _, alpha, beta, _ = self.display.model.constants
        if not column.size:
            choice = Formula(r"T = \alpha \sum I_i", rf"{short(alpha)} \cdot {short(I.sum())}")
            return Formulas(choice, Formula("M"), r"w \leftarrow I")
        cosine = _cosine(I, column[:, 0])
        learning = rf"w \leftarrow N({beta:g} N(\Psi) + {1 - beta:g} w)"
        return Formulas(Formula(r"T = I \cdot w", cosine), Formula(r"M = I \cdot w", cosine), learning)


@wording_of.register(Art2)
class Art2Wording(AngleWording[Art2Display]):
    def vigilance_note(self, rho: float) -> str:
        """For a template of full length."""
        return f"{np.degrees(self.display.reach(np.array([[self.display.model.full_length]]), rho)[0]):.1f}°"

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        """In Fausett's rule b fades slowly from b(0), so it does not point where t does."""
        const = self.display.model.constants
        if const.is_fast or not const.is_fausett:
            return super().learning_clause(a, before, after)
        t, b = (self._vector_text(weights) for weights in self.display.weights_of(after))
        return f"after {counted(const.k, 'update')} towards u, t has <b>{t}</b> and b has <b>{b}</b>"

    def _vector_text(self, vector: Floats) -> str:
        return f"({', '.join(map(short, vector))})" if len(vector) <= _MOST_LISTED else self.size_text(vector)

    def formulas(self, a: Array, column: Array) -> Formulas:
        const = self.display.model.constants
        u = self.display.model.signal(a)
        z, b = self.display.weights_of(column)
        p = u + const.delta * z
        filled = latex_fraction(short(length(u + const.c * p), 4), short(1 + const.c * length(p), 4))
        fast = latex_fraction(r"N(I_\Omega)", rf"1 - {const.delta:g}")
        _, t, T = self.display.symbols
        rate = const.h * const.delta
        slow = f"{t} + {rate:g} (p - {t})"
        if const.is_fausett:
            slow = f"{rate:g} u + {1 + rate * (const.delta - 1):g} {t}"
        return Formulas(
            Formula(rf"{T} = u \cdot b", f"{short(length(b))} {_cosine(u, b)}"),
            Formula(r"\|r\| = \frac{\|u + c p\|}{\|u\| + c \|p\|}", filled),
            rf"{t} \leftarrow {fast if const.is_fast else slow}",
        )


@wording_of.register(Art3)
class Art3Wording(AngleWording[Art3Display]):
    def formulas(self, a: Array, column: Array) -> Formulas:
        beta = self.display.model.constants.beta
        _, z = self.display.weights_of(column)
        cosine = _cosine(self.display.model.signal(a), z)
        choice = Formula(r"T = S \cdot z", f"{short(length(z))} {cosine}")
        if not column.size:
            return Formulas(choice, Formula("M"), rf"z \leftarrow {beta:g} S")
        return Formulas(choice, Formula(r"M = S \cdot N(z)", cosine), rf"z \leftarrow z + {beta:g} (S - z)")
