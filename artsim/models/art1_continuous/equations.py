"""ART1's differential equations.

    outputs     s_i = [x_i > 0.01]     o_j = [y_j > 0.5]     G = Σ_j o_j
    F1          0.1  dx_i/dt  = −x_i + (1 − x_i)(I_i + Σ_j o_j t_ji) − (1.5 + x_i) G
    F2          0.5  dy_j/dt  = −y_j + (1 − y_j)(E_j + g(y_j)) − (1 + y_j) Σ_{k≠j} g(y_k)
                E_j = 1 + Σ_i b_ji s_i / K − 1e-7 j          g(y) = 50 max(y, 0)²
    orienting   0.05 dr/dt    = −r + (1 − r) G ρ|I| − (1 + r)|s|
    outstar     0.25 dt_Ji/dt = s_i − t_Ji
    instar      0.25 db_Ji/dt = K s_i − b_Ji (α s_i + |s|)

The competition lets at most one node J be on.
"""

import math
from typing import NamedTuple

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import NO_WINNER, TOLERANCE
from artsim.core.kernel import kernel
from artsim.models.art1 import Constants
from artsim.models.vectors import total

STEP = 0.005
TAU_F1, TAU_F2, TAU_ORIENTING, TAU_LEARNING = 0.1, 0.5, 0.05, 0.25
F1_THRESHOLD, F2_THRESHOLD = 0.01, 0.5
TIE_BIAS = 1e-7  # lets the lower number win among equals

# The 2/3 rule. With a node on, an input bit's x tends to (t − 0.5) / (3 + t), so it stays on above this t.
EXPECTED = (0.5 + 3 * F1_THRESHOLD) / (1 - F1_THRESHOLD)

# The floor of ρ|I|. Any value up to 1 requires one bit, but with less r would rise too slowly to reset.
MIN_REQUIRED_BITS = 0.01

# With more nodes, equal inputs are a stable state of F2, and none would win.
MOST_NODES = 60


class Circuit(NamedTuple):
    """Views of the input's row and of W."""

    I: Floats
    x: Floats
    s: Floats
    t: Array  # components × nodes
    b: Array
    y: Floats
    E: Floats
    m: Floats  # the latches: 0 once a node has been reset


@kernel
def relax(v: float, P: float, decay: float, span: float) -> float:
    """The exact solution of τ dv/dt = P − decay · v, after `span` times τ."""
    return P / decay + (v - P / decay) * math.exp(-decay * span) if decay else v


@kernel
def shunt(v: float, excitation: float, inhibition: float, floor: float, tau: float) -> float:
    """One step of τ dv/dt = −v + (1 − v) excitation − (floor + v) inhibition."""
    return relax(v, excitation - floor * inhibition, 1 + excitation + inhibition, STEP / tau)


@kernel
def read_outputs(c: Circuit) -> int:
    """Sets s, and returns the node that is on."""
    for i in range(len(c.x)):
        c.s[i] = c.x[i] > F1_THRESHOLD
    for j in range(len(c.y)):
        if c.y[j] > F2_THRESHOLD:
            return j
    return NO_WINNER


@kernel
def advance_f1(c: Circuit, J: int) -> None:
    G = 1.0 if J >= 0 else 0.0
    for i in range(len(c.x)):
        c.x[i] = shunt(c.x[i], c.I[i] + (c.t[i, J] if G else 0.0), G, 1.5, TAU_F1)


@kernel
def g(y: float) -> float:
    return 50 * y * y if y > 0 else 0.0


@kernel
def filter_up(s: Floats, b: Array, nodes: int, T: Floats) -> None:
    """T_j = Σ_i b_ji s_i"""
    for j in range(nodes):
        T[j] = 0.0
    for i in range(len(s)):
        if s[i]:
            for j in range(nodes):
                T[j] += b[i, j]


@kernel
def advance_f2(c: Circuit, p: Constants) -> None:
    nodes = len(c.y)
    feedback = 0.0
    filter_up(c.s, c.b, nodes, c.E)
    for j in range(nodes):
        c.E[j] = 1 + c.E[j] / p.K - TIE_BIAS * (j + 1)
        feedback += g(c.y[j])
    for j in range(nodes):
        if c.m[j]:
            own = g(c.y[j])
            c.y[j] = shunt(c.y[j], c.E[j] + own, feedback - own, 1.0, TAU_F2)


@kernel
def advance_orienting(c: Circuit, J: int, r: float, rho: float) -> float:
    required = max(rho * total(c.I), MIN_REQUIRED_BITS) if rho > TOLERANCE else 0.0
    return shunt(r, required if J >= 0 else 0.0, total(c.s), 1.0, TAU_ORIENTING)


@kernel
def adapt(s: Floats, t: Array, b: Array, J: int, p: Constants, steps: int) -> float:
    """Both learning laws, over steps in which s stays as it is. Returns the largest change of a weight."""
    size = total(s)
    span = steps * STEP / TAU_LEARNING
    change = 0.0
    for i in range(len(s)):
        t_before, b_before = t[i, J], b[i, J]
        t[i, J] = relax(t_before, s[i], 1.0, span)
        b[i, J] = relax(b_before, p.K * s[i], p.alpha * s[i] + size, span)
        change = max(change, abs(t[i, J] - t_before), abs(b[i, J] - b_before))
    return change
