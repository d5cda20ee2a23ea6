"""ART3 (after Carpenter and Grossberg 1990): a search made by transmitter, with no latch on a reset node.

    activity    x_j = Σ_i v_ji + Φ [j is active]
    release     R_ji = 0.3 (x_j + 1) S_i
    stored      du_ji/dt = (z_ji − u_ji) − R_ji u_ji
    released    dv_ji/dt = −v_ji + R_ji u_ji
    match       M_j = S·N(z_j)
    reset       every v = 0, and u is not restored
    learning    z_J += β (S − z_J)

A column holds z and ‖z‖, and during a trial u, v, Σv and x.
"""

import math
from typing import Any, NamedTuple

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import NO_WINNER, UNDECIDED, Rules, Workspace, best_passing, passes
from artsim.core.kernel import kernel, larger
from artsim.models.angles.art3_bounds import certain_winner
from artsim.models.vectors import blend, dot_products, length, total

RELEASE = 0.3
STEPS_TO_TEST = 4  # from a node's activation
STEPS_PER_NODE = 50  # the limit of a search, which may otherwise cycle for ever
_BRIEF = 1e-3  # up to this t, the series of exp(−t) is exact to the last bit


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
    x: Floats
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
    z, u, v = W[:n], W[n + 1 : 2 * n + 1], W[2 * n + 1 : 3 * n + 1]
    F2 = Synapses(z, u, v, W[3 * n + 1], W[3 * n + 2], nodes, dt, feedback)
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
        for j in range(F2.nodes):
            F2.v[i, j] = 0.0


@kernel
def exchange(z: Any, u: Any, v: Any, R: Any, u_decay: Any, decay: float) -> tuple[Any, Any]:
    """u and v a step later, for numbers or arrays. The decays are exp(−(1 + R) dt) and exp(−dt)."""
    rest = z / (1 + R)
    stored = rest + (u - rest) * u_decay
    return stored, z + (u + v - z) * decay - stored


@kernel
def brief_decay(t: float) -> float:
    """exp(−t) for a small t. Unlike `math.exp`, the compiler can vectorise it."""
    return 1 - t * (1 - t * (1 / 2 - t * (1 / 6 - t * (1 / 24))))


@kernel
def advance(S: Array, F2: Synapses, start: int, stop: int) -> None:
    """Advance the synapses of a range of nodes by dt."""
    dt = F2.dt
    decay = math.exp(-dt)
    x = F2.x[start:stop]
    released = F2.released[start:stop]
    highest = 0.0
    for j in range(len(x)):
        highest = larger(highest, x[j])
        released[j] = 0.0
    is_brief = (1 + RELEASE * (highest + 1)) * dt < _BRIEF  # no S_i is above 1
    for i in range(len(S)):
        S_i = S[i]
        z, u, v = F2.z[i][start:stop], F2.u[i][start:stop], F2.v[i][start:stop]
        for j in range(len(x)):
            R = RELEASE * (x[j] + 1) * S_i
            u_decay = brief_decay((1 + R) * dt) if is_brief else math.exp(-(1 + R) * dt)
            u[j], v[j] = exchange(z[j], u[j], v[j], R, u_decay, decay)
            released[j] += v[j]


@kernel
def transmit(S: Array, F2: Synapses, J: int) -> None:
    """Advance u and v by dt with node J active. The step is exact while R stays as it is."""
    for j in range(F2.nodes):
        F2.x[j] = F2.released[j]
    active = max(J, 0)
    if J != NO_WINNER:
        F2.x[J] += F2.feedback
    # The active node goes alone, since its decay is not brief.
    for start, stop in (0, active), (active, J + 1), (J + 1, F2.nodes):
        advance(S, F2, start, stop)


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
def trial(S: Array, F2: Synapses, count: int, rho: float, space: Workspace) -> tuple[int, int]:
    """Step until a node passes vigilance. Returns that node and the number of resets."""
    J = NO_WINNER
    age = 0
    resets = 0
    for _ in range(STEPS_PER_NODE * (count + 1)):
        active = J
        J, age = step(S, space.M, rho, F2, J, age)
        if J == NO_WINNER:
            space.tried[resets] = active
            resets += 1
        elif age == STEPS_TO_TEST:
            return J, resets
    return NO_WINNER, resets


@kernel
def decide(
    S: Array, W: Array, count: int, p: Constants, rules: Rules, space: Workspace, target: int
) -> tuple[int, int]:
    for i in range(p.n):
        W[i, count] = p.z0
    W[p.n, count] = p.z0 * math.sqrt(p.n)
    nodes = count + (count < rules.capacity)
    J = certain_winner(S, W[p.n], nodes, p.kappa, rules.rho, space) if rules.winner_only else UNDECIDED
    resets = 0
    if J == UNDECIDED:
        J, resets = trial(S, at_rest(W, nodes, count, p), count, rules.rho, space)
    space.tried[resets] = -1
    if 0 <= J < count:
        space.lowest[0] = min(space.lowest[0], space.M[J])
    return J, resets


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
