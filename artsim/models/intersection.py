"""F1 in the models that match by intersection: M = |I∧w| / |I|."""

import math

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.kernel import kernel, popcount
from artsim.core.loop import TOLERANCE
from artsim.core.model import Comparison
from artsim.core.numbers import counted, short, told_apart


@kernel
def intersect_bits(I: Array, t: Array, words: int, count: int, shared: Floats) -> None:
    """shared[j] = |I∧t_j|"""
    for j in range(count):
        shared[j] = popcount(I[0] & t[0, j])
    for word in range(1, words):
        for j in range(count):
            shared[j] += popcount(I[word] & t[word, j])


@kernel
def intersect_amounts(I: Array, w: Array, n: int, count: int, shared: Floats) -> None:
    """shared[j] = |I∧w_j|. Taking four components a pass saves reading and writing `shared`."""
    for j in range(count):
        shared[j] = 0.0
    for quad in range(n // 4):
        i = 4 * quad
        a, b, c, d = I[i], I[i + 1], I[i + 2], I[i + 3]
        for j in range(count):
            shared[j] += min(a, w[i, j]) + min(b, w[i + 1, j]) + min(c, w[i + 2, j]) + min(d, w[i + 3, j])
    for i in range(n - n % 4, n):
        for j in range(count):
            shared[j] += min(I[i], w[i, j])


def compare_bits(I: Floats, expectation: Floats, rho: float) -> Comparison:
    f1 = np.minimum(I, expectation)
    shared, total = int(f1.sum()), int(I.sum())
    needed = math.ceil((rho - TOLERANCE) * total)
    share = f"{'only ' * (shared < needed)}<b>{shared}</b> of the" if shared < total else "all"
    return Comparison(
        f1,
        unmatched=I - f1,
        ratio=f"{shared} / {total}",
        segments=total,
        matched=f"{shared} matched",
        missed=f"{total - shared} unmatched" if shared < total else "",
        demand=f"needs {counted(needed, 'pixel')}, has {shared}",
        clause=f"expects {share} <b>{total}</b> pixels in" if total > 1 else _one_pixel(shared),
    )


def _one_pixel(shared: int) -> str:
    return f"{'expects' if shared else 'does not expect'} the one pixel in"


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
