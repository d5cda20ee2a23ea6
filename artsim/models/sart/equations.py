"""Simplified ART: one symmetric similarity V is both choice and match, and a prototype is a mean.

    vdm         V = min(‖I‖/‖w‖, ‖w‖/‖I‖) · (1 − φ/π),  with φ the angle between I and w
    fuzzy       V = (|I∧w| / |I|) · (|I∧w| / |w|)
    learning    c_J += 1;  w_J += (I − w_J) / c_J

A column holds w, its size (‖w‖ or |w|) and the count c.
"""

import math
from typing import NamedTuple

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.kernel import kernel
from artsim.models.intersection import intersect_amounts
from artsim.models.vectors import blend, dot_products, length, total


class Constants(NamedTuple):
    is_fuzzy: bool


@kernel
def size(v: Array, p: Constants) -> float:
    return total(v) if p.is_fuzzy else length(v)


@kernel
def vector_degree_of_match(I_dot_w: float, I_size: float, w_size: float) -> float:
    cosine = I_dot_w / I_size / w_size
    phi = 0.0 if cosine > 1 - TOLERANCE else math.acos(max(cosine, -1.0))  # arccos is imprecise near 1
    return min(I_size, w_size) / max(I_size, w_size) * (1 - phi / math.pi)


@kernel
def fuzzy_similarity(shared: float, I_size: float, w_size: float) -> float:
    shared = max(shared, 0.0)  # far outside the unit cube it is negative, which squaring would hide
    return (shared / I_size) * (shared / w_size)


@kernel
def activate(I: Array, w: Array, count: int, p: Constants, T: Floats, M: Floats) -> None:
    n, I_size = len(I), size(I, p)
    if p.is_fuzzy:
        intersect_amounts(I, w, n, count, T)
        for j in range(count):
            T[j] = M[j] = fuzzy_similarity(T[j], I_size, w[n, j])
    else:
        dot_products(I, w, count, T)
        for j in range(count):
            T[j] = M[j] = vector_degree_of_match(T[j], I_size, w[n, j]) if w[n, j] else 0.0


@kernel
def uncommitted_choice(I: Array, p: Constants) -> float:
    return 0.0  # it does not compete


@kernel
def learn(I: Array, w: Array, J: int, p: Constants) -> float:
    n = len(I)
    w[n + 1, J] += 1
    blend(w[:n, J], I, 1 / w[n + 1, J])
    w[n, J] = size(w[:n, J], p)
    return 1.0  # the count has changed, even if the mean has not


@kernel
def commit(I: Array, w: Array, J: int, p: Constants) -> None:
    for i in range(len(w)):
        w[i, J] = 0.0
    learn(I, w, J, p)
