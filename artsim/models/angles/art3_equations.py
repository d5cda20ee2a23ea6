"""ART3 (after Carpenter and Grossberg 1990): a search made by transmitter, with no latch on a reset node.

    activity    x_j = Σ_i v_ji + Φ [j is active]
    release     R_ji = 0.3 (x_j + 1) S_i
    stored      du_ji/dt = (z_ji − u_ji) − R_ji u_ji
    released    dv_ji/dt = −v_ji + R_ji u_ji
    match       M_j = S·N(z_j)
    reset       every v = 0, and u is not restored
    learning    z_J += β (S − z_J)

A column holds z and ‖z‖, and during a trial u, v and Σv.
"""

import math
from typing import Any, NamedTuple

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import NO_WINNER, Rules, Workspace, best_passing, passes
from artsim.core.kernel import kernel
from artsim.models.vectors import blend, dot_products, length, total

RELEASE = 0.3
STEPS_TO_TEST = 4  # from a node's activation
STEPS_PER_NODE = 50  # the limit of a search, which may otherwise cycle for ever


class Constants(NamedTuple):
    n: int
    kappa: float
    beta: float
    z0: float  # each weight of the uncommitted node


class Synapses(NamedTuple):
    """A column per node of F2."""

    z: Array
    u: Array
    v: Array
    released: Floats  # Σ_i v_ji
    nodes: int
    dt: float
    feedback: float  # Φ


@kernel
def pace(count: int, p: Constants) -> tuple[float, float]:
    """dt and Φ. dt shrinks as the network grows, or early nodes would recover before the last is tried."""
    dt = 0.02 / max(4, count + 1)
    return dt, p.kappa * math.sqrt(p.n) / (RELEASE * STEPS_TO_TEST * dt)


@kernel
def at_rest(W: Array, nodes: int, count: int, p: Constants) -> Synapses:
    """Start a trial with u = z and v = 0."""
    n = p.n
    dt, feedback = pace(count, p)
    F2 = Synapses(W[:n], W[n + 1 : 2 * n + 1], W[2 * n + 1 : 3 * n + 1], W[3 * n + 1], nodes, dt, feedback)
    for i in range(n):
        for j in range(nodes):
            F2.u[i, j] = F2.z[i, j]
    inactivate(F2)
    return F2


@kernel
def inactivate(F2: Synapses) -> None:
    for j in range(F2.nodes):
        F2.released[j] = 0.0
        for i in range(len(F2.v)):
            F2.v[i, j] = 0.0


@kernel
def exchange(z: Any, u: Any, v: Any, R: Any, u_decay: Any, decay: float) -> tuple[Any, Any]:
    """u and v a step later, for numbers or arrays. The decays are exp(−(1 + R) dt) and exp(−dt)."""
    rest = z / (1 + R)
    stored = rest + (u - rest) * u_decay
    return stored, z + (u + v - z) * decay - stored


@kernel
def transmit(S: Array, F2: Synapses, J: int) -> None:
    """Advance u and v by dt with node J active. The step is exact while R stays as it is."""
    z = F2.z
    u = F2.u
    v = F2.v
    decay = math.exp(-F2.dt)
    for j in range(F2.nodes):
        x = F2.released[j] + F2.feedback * (j == J)
        released = 0.0
        for i in range(len(S)):
            R = RELEASE * (x + 1) * S[i]
            u[i, j], v[i, j] = exchange(z[i, j], u[i, j], v[i, j], R, math.exp(-(1 + R) * F2.dt), decay)
            released += v[i, j]
        F2.released[j] = released


@kernel
def step(S: Array, M: Floats, rho: float, F2: Synapses, J: int, age: int) -> tuple[int, int]:
    """Advance one step. Returns the active node, and for how many steps it has been active."""
    transmit(S, F2, J)
    if J == NO_WINNER:
        return best_passing(F2.released, M, F2.nodes, -math.inf), 0
    if age + 1 >= STEPS_TO_TEST and not passes(M[J], rho):
        inactivate(F2)
        return NO_WINNER, 0
    return J, age + 1


@kernel
def decide(
    S: Array, W: Array, count: int, p: Constants, rules: Rules, space: Workspace, target: int
) -> tuple[int, int]:
    """Run a trial until a node passes vigilance. Returns that node and the number of resets."""
    for i in range(p.n):
        W[i, count] = p.z0
    F2 = at_rest(W, count + (count < rules.capacity), count, p)
    J = NO_WINNER
    age = 0
    resets = 0
    winner = NO_WINNER
    for _ in range(STEPS_PER_NODE * (count + 1)):
        active = J
        J, age = step(S, space.M, rules.rho, F2, J, age)
        if J == NO_WINNER:
            space.tried[resets] = active
            resets += 1
        elif age == STEPS_TO_TEST:
            winner = J
            break
    space.tried[resets] = -1
    if 0 <= winner < count:
        space.lowest[0] = min(space.lowest[0], space.M[winner])
    return winner, resets


@kernel
def activate(S: Array, W: Array, count: int, p: Constants, T: Floats, M: Floats) -> None:
    """T is the choice value at rest, S·z."""
    dot_products(S, W, count, T)
    for j in range(count):
        M[j] = T[j] / W[p.n, j]


@kernel
def uncommitted_choice(S: Array, p: Constants) -> float:
    return p.z0 * total(S)


@kernel
def learn(S: Array, W: Array, J: int, p: Constants) -> float:
    change = blend(W[: p.n, J], S, p.beta)
    W[p.n, J] = length(W[: p.n, J])
    return change


@kernel
def commit(S: Array, W: Array, J: int, p: Constants) -> None:
    for i in range(p.n):
        W[i, J] = 0.0
    learn(S, W, J, p)
