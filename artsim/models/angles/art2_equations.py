"""ART2 (Carpenter and Grossberg 1987). The paper's a, b and d are A, B and δ here, and its e is 0.

    sweep       w = I + A u;  x = N(w);  p = u + δ z;  q = N(p);  v = f(x) + B f(q);  u ← N(v)
    choice      T_j = u·b_j,  with the u on which F1 settles while F2 is silent
    match       M_j = ‖r‖,  r = (u + c p) / (‖u‖ + c ‖p‖),  p = u + δ z_j
    learning    k times:  sweep;  z_J += h δ (p − z_J);  b_J += h δ (p − b_J)

Fausett's learning differs: b moves as z does, w ← h δ u + (1 + h δ (δ − 1)) w, before u follows.

A row holds I and then F1's sublayers. A column holds z, b and ‖z‖.
"""

from typing import Any, NamedTuple

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.kernel import kernel, non_inlined_kernel
from artsim.models.angles.coding import f
from artsim.models.vectors import blend, dot_products, length, normalise

SUBLAYERS = "wxvupq"


class Constants(NamedTuple):
    n: int
    A: float
    B: float
    c: float
    delta: float
    theta: float
    b0: Floats  # the bottom-up weights of the uncommitted node
    is_fast: bool
    h: float
    k: int
    is_fausett: bool


class Field(NamedTuple):
    I: Array
    w: Array
    x: Array
    v: Array
    u: Array
    p: Array
    q: Array


@kernel
def field(row: Array, n: int) -> Field:
    I, w, x, v = row[:n], row[n : 2 * n], row[2 * n : 3 * n], row[3 * n : 4 * n]
    return Field(I, w, x, v, row[4 * n : 5 * n], row[5 * n : 6 * n], row[6 * n :])


@kernel
def read_out(F1: Field, z: Array, g: float) -> None:
    """F2's signal g is δ while the node with template z is active, and otherwise 0."""
    for i in range(len(z)):
        F1.p[i] = F1.u[i] + g * z[i]


@kernel
def feed_v(F1: Field, z: Array, g: float, const: Constants) -> None:
    """A sweep up to v, with u as it was."""
    I, w, x, v, u, p, q = F1
    for i in range(const.n):
        w[i] = I[i] + const.A * u[i]
    normalise(w, x)
    read_out(F1, z, g)
    normalise(p, q)
    for i in range(const.n):
        v[i] = f(x[i], const.theta) + const.B * f(q[i], const.theta)


@non_inlined_kernel
def sweep(F1: Field, z: Array, g: float, const: Constants) -> None:
    feed_v(F1, z, g, const)
    normalise(F1.v, F1.u)
    read_out(F1, z, g)


@non_inlined_kernel
def settle(F1: Field, const: Constants) -> None:
    """From rest, the first sweep gives u = N(f(I)), and further sweeps keep it."""
    for i in range(const.n):
        F1.u[i] = 0.0
    sweep(F1, F1.u, 0.0, const)


@kernel
def r_length(u_dot_z: Any, z_length: Any, const: Constants) -> Any:
    """‖r‖ multiplied out, with ‖u‖ = 1. It takes numbers or arrays."""
    c = const.c
    along = const.delta * u_dot_z
    top_down = const.delta * z_length
    u_dot_p = 1 + along
    p_squared = 1 + 2 * along + top_down * top_down
    return np.sqrt(1 + 2 * c * u_dot_p + c * c * p_squared) / (1 + c * np.sqrt(p_squared))


@kernel
def activate(row: Array, W: Array, count: int, const: Constants, T: Floats, M: Floats) -> None:
    """The match is tested before any sweep with F2 on, which would pull u onto the template."""
    n = const.n
    F1 = field(row, const.n)
    settle(F1, const)
    dot_products(F1.u, W[n:], count, T)
    dot_products(F1.u, W, count, M)
    for j in range(count):
        M[j] = r_length(M[j], W[2 * n, j], const)


@kernel
def uncommitted_choice(row: Array, const: Constants) -> float:
    u = field(row, const.n).u
    T = 0.0
    for i in range(const.n):
        T += const.b0[i] * u[i]
    return T


@non_inlined_kernel
def resonate_as_fausett(F1: Field, z: Array, b: Array, const: Constants) -> float:
    feed_v(F1, z, const.delta, const)
    rate = const.h * const.delta
    change = 0.0
    for i in range(const.n):
        z_step = rate * (F1.u[i] + (const.delta - 1) * z[i])
        b_step = rate * (F1.u[i] + (const.delta - 1) * b[i])
        z[i] += z_step
        b[i] += b_step
        change = max(change, abs(z_step), abs(b_step))
    normalise(F1.v, F1.u)
    read_out(F1, z, const.delta)
    return change


@kernel
def resonate(F1: Field, z: Array, b: Array, const: Constants) -> float:
    """One sweep of learning. Returns the largest change of a weight."""
    if const.is_fausett:
        return resonate_as_fausett(F1, z, b, const)
    sweep(F1, z, const.delta, const)
    return max(blend(z, F1.p, const.h * const.delta), blend(b, F1.p, const.h * const.delta))


@kernel
def learn_fast(F1: Field, z: Array, b: Array, const: Constants) -> float:
    """The limit of many sweeps: z = b = N(I on Ω) / (1 − δ), where Ω = {i : u_i > 0 and q_i ≥ θ}."""
    read_out(F1, z, const.delta)
    normalise(F1.p, F1.q)
    kept = F1.v
    for i in range(const.n):
        kept[i] = F1.u[i] * (f(F1.q[i], const.theta) > 0)
    size = length(kept)
    change = 0.0
    for i in range(const.n if size else 0):
        limit = kept[i] / size / (1 - const.delta)
        change = max(change, abs(limit - z[i]))
        z[i] = b[i] = limit
    return change


@non_inlined_kernel
def learn(row: Array, W: Array, J: int, const: Constants) -> float:
    n = const.n
    F1 = field(row, const.n)
    change = 0.0
    z, b = W[:n, J], W[n : 2 * n, J]
    settle(F1, const)
    if const.is_fast:
        change = learn_fast(F1, z, b, const)
    else:
        for _ in range(const.k):
            change = max(change, resonate(F1, z, b, const))
    W[2 * n, J] = length(z)
    return change


@kernel
def commit(row: Array, W: Array, J: int, const: Constants) -> None:
    for i in range(const.n):
        W[i, J] = 0.0
        W[const.n + i, J] = const.b0[i]
    learn(row, W, J, const)
