"""F1 in the models that match by intersection: M = |I∧w| / |I|."""

import math

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.kernel import kernel, padded, popcount
from artsim.core.numbers import counted, over, short, told_apart
from artsim.core.portrait import Comparison, Formulas, Legend, Portrait, Symbols

# These two take four components a pass, which saves reading and writing `shared`.


@kernel
def intersect_bits(I: Array, t: Array, words: int, count: int, shared: Floats) -> None:
    """shared[j] = |I∧t_j|"""
    for quad in range(words // 4):
        i = 4 * quad
        a, b, c, d = I[i], I[i + 1], I[i + 2], I[i + 3]
        for j in range(padded(count)):
            bits = popcount(a & t[i, j]) + popcount(b & t[i + 1, j])
            bits += popcount(c & t[i + 2, j]) + popcount(d & t[i + 3, j])
            shared[j] = bits + (shared[j] if i else 0.0)
    for i in range(words - words % 4, words):
        for j in range(padded(count)):
            shared[j] = popcount(I[i] & t[i, j]) + (shared[j] if i else 0.0)


@kernel
def intersect_amounts(I: Array, w: Array, n: int, count: int, shared: Floats) -> None:
    """shared[j] = |I∧w_j|"""
    for quad in range(n // 4):
        i = 4 * quad
        a, b, c, d = I[i], I[i + 1], I[i + 2], I[i + 3]
        for j in range(padded(count)):
            amount = min(a, w[i, j]) + min(b, w[i + 1, j]) + min(c, w[i + 2, j]) + min(d, w[i + 3, j])
            shared[j] = amount + (shared[j] if i else 0.0)
    for i in range(n - n % 4, n):
        for j in range(padded(count)):
            shared[j] = min(I[i], w[i, j]) + (shared[j] if i else 0.0)


class Intersecting(Portrait):
    """The words that these models share."""

    def expectation(self, a: Array, column: Array) -> Floats:
        """The uncommitted node takes any input whole, even one outside the unit cube."""
        return self.top_down(column).ravel() if column.size else np.maximum(self.f0(a), 1)

    def present_clause(self, a: Array) -> str:
        coding = "gains its complement in F0" if self.complement_coded else "enters F0"
        size = f"|{self.symbols.input}| = <b>{short(self.f0(a).sum())}</b>"
        return f"{coding} and rises to F1, with {size}. Gain control is on, so F1 copies it"

    def expect_clause(self, column: Array) -> str:
        sent = (
            f"template (<b>{self.size_text(self.top_down(column))}</b>)"
            if column.size
            else "weights (<b>all 1</b>)"
        )
        return f"sends its {sent} down to F1. Gain control turns off, so F1 will keep only what both have"

    def match_formula(self, a: Array, column: Array) -> str:
        I, (given, template, *_) = self.f0(a), self.symbols
        filled = over(short(np.minimum(I, self.expectation(a, column)).sum()), short(I.sum()))
        return rf"M = \frac{{|{given} \wedge {template}|}}{{|{given}|}} = {filled}"


class OneWeightSet(Intersecting):
    """T = |I∧w| / (α + |w|), so the bottom-up weights are for show. The last row of W holds |w|."""

    symbols = Symbols(input="I", template="w", choice="T", operator="AND")
    top_down_legend = Legend("w", "what each category expects")
    bottom_up_legend = Legend("", "w / (α + |w|)")
    alpha: float
    beta = 1.0

    def bottom_up(self, W: Array) -> Floats:
        return np.asarray(self.top_down(W) / (self.alpha + W[-1, :, None]))

    def uncommitted(self) -> tuple[Floats, Floats]:
        ones = np.ones(self.components)
        return ones, ones / (self.alpha + len(ones))

    def formulas(self, a: Array, column: Array) -> Formulas:
        w, beta = self.expectation(a, column), self.beta
        filled = over(short(np.minimum(self.f0(a), w).sum()), f"{short(self.alpha, 12)} + {short(w.sum())}")
        slow = rf"{beta:g} (I \wedge w) + {1 - beta:g} w"
        return Formulas(
            rf"T = \frac{{|I \wedge w|}}{{\alpha + |w|}} = {filled}",
            self.match_formula(a, column),
            r"w \leftarrow " + (slow if beta < 1 else r"I \wedge w"),
        )


def compare_bits(I: Floats, expectation: Floats, rho: float, noun: str = "pixel") -> Comparison:
    f1 = np.minimum(I, expectation)
    shared, total = int(f1.sum()), int(I.sum())
    needed = math.ceil((rho - TOLERANCE) * total)
    share = f"{'only ' * (shared < needed)}<b>{shared}</b> of the" if shared < total else "all"
    share = share if shared else "none of the"
    lone = f"{'expects' if shared else 'does not expect'} the one {noun} in"
    return Comparison(
        f1,
        unmatched=I - f1,
        ratio=f"{shared} / {total}",
        segments=total,
        matched=f"{shared} matched",
        missed=f"{total - shared} unmatched" if shared < total else "",
        demand=f"needs {counted(needed, noun)}, has {shared}",
        clause=f"expects {share} <b>{total}</b> {noun}s in" if total > 1 else lone,
    )


def compare_amounts(I: Floats, expectation: Floats, rho: float) -> Comparison:
    f1 = np.minimum(I, expectation)
    shared, total = float(f1.sum()), float(I.sum())
    least_places = max(3, 2 - math.floor(math.log10(total)))
    places = len(told_apart(shared, rho * total, least_places)[0].partition(".")[2])
    has, needed, whole, missed = (short(x, places) for x in (shared, rho * total, total, total - shared))
    return Comparison(
        f1,
        unmatched=I - f1,
        ratio=f"{has} / {whole}",
        segments=None,
        matched=f"{has} matched",
        missed=f"{missed} unmatched" if missed != "0" else "",
        demand=f"needs {has if abs(shared - rho * total) <= TOLERANCE else needed}, has {has}",
        clause=f"covers <b>{has}</b> of |I| = <b>{whole}</b> in",
    )
