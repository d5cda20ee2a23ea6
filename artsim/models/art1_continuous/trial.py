"""One presentation in time: the kernels that let the equations search and learn.

An input's row is I, then room for x and s. W holds t, then b, then the scratch rows named below.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import NO_WINNER, TOLERANCE, Rules, Workspace
from artsim.core.kernel import Kernels, kernel
from artsim.models import art1
from artsim.models.art1_continuous.equations import (
    EXPECTED,
    STEP,
    TIE_BIAS,
    Circuit,
    adapt,
    advance_f1,
    advance_f2,
    advance_orienting,
    filter_up,
    read_outputs,
)
from artsim.models.vectors import total

WAVE = 60  # steps for which a reset holds F2 silent, while F1 recovers the input
GATE = 120  # steps for which a node must stay on before it learns
MAX_COMPETITION_STEPS = 40_000  # steps after which a competition without a winner is given up

SCRATCH_ROWS = 5
Y, E, LATCH, CAME_ON, JUDGED = range(-SCRATCH_ROWS, 0)


class Recording(NamedTuple):
    """The variables of a trial, sampled for the charts."""

    stride: int  # steps from one sample to the next
    learner: int  # the node whose weights are recorded
    bits: Ints  # the components that are recorded
    components: Floats  # samples × bits × (x, t, b)
    y: Floats  # samples × nodes
    signals: Floats  # samples × (time, G, r, wave)


def empty_recording(
    samples: int = 0, nodes: int = 0, bits: Sequence[int] = (), stride: int = 1, learner: int = 0
) -> Recording:
    shapes = (samples, len(bits), 3), (samples, nodes), (samples, 4)
    return Recording(stride, learner, np.array(bits, np.int64), *map(np.zeros, shapes))


class Constants(NamedTuple):
    choice: art1.Constants
    learning_steps: int
    recording: Recording  # without samples, except for the charts


@kernel
def record_sample(recording: Recording, step: int, c: Circuit, J: int, r: float, in_wave: bool) -> None:
    k = min(-(-step // recording.stride), len(recording.y) - 1)
    signals = recording.signals[k]
    signals[0], signals[1], signals[2], signals[3] = step * STEP, J >= 0, r, in_wave
    for j in range(len(c.y)):
        recording.y[k, j] = c.y[j]
    for place in range(len(recording.bits)):
        i = recording.bits[place]
        values = recording.components[k, place]
        values[0], values[1], values[2] = c.x[i], c.t[i, recording.learner], c.b[i, recording.learner]


@kernel
def initialise_node(W: Array, n: int, J: int, p: Constants) -> None:
    for i in range(n):
        W[i, J] = 1.0
        W[n + i, J] = p.choice.b0


@kernel
def decide(
    row: Array, W: Array, count: int, p: Constants, rules: Rules, space: Workspace, target: int
) -> tuple[int, int]:
    """Integrate until the gate opens or every node is reset. A recorded trial also learns, in W."""
    n = len(row) // 3
    nodes = count + (count < rules.capacity)
    is_recorded = len(p.recording.y) > 0
    initialise_node(W, n, count, p)
    c = Circuit(
        row[:n], row[n : 2 * n], row[2 * n :], W[:n], W[n:], W[Y, :nodes], W[E, :nodes], W[LATCH, :nodes]
    )
    for i in range(n):
        c.x[i] = 0.0
    for j in range(nodes):
        c.y[j] = 0.0
        c.m[j] = 1.0

    rho = rules.rho
    if rules.strict:  # r cannot sense a margin as small as rounding, so ask for half a bit more
        rho = (math.floor(rho * total(c.I)) + 0.5) / total(c.I)

    r = 0.0
    step = 0
    wave_ends = WAVE
    resets = 0
    age = 0
    while True:
        J = read_outputs(c)
        if is_recorded:
            record_sample(p.recording, step, c, J, r, step < wave_ends)
        if J >= 0 and age <= GATE:
            W[CAME_ON, J] = step - age
            W[JUDGED, J] = step
        if J >= 0 and r > TOLERANCE:
            c.m[J] = 0.0
            space.tried[resets] = J
            J = NO_WINNER
            resets += 1
            wave_ends = step + WAVE
            for j in range(nodes):
                c.y[j] = 0.0
        if J >= 0 and age == GATE + p.learning_steps * is_recorded:
            space.lowest[0] = min(space.lowest[0], space.M[J])
            break
        if J < 0 and (resets == nodes or step > wave_ends + MAX_COMPETITION_STEPS):
            break

        r = advance_orienting(c, J, r, rho if J < count else min(rho, 1.0))  # a new node passes any test
        advance_f1(c, J)
        if step >= wave_ends:
            advance_f2(c, p.choice)
        if J >= 0 and age >= GATE:
            adapt(c.s, c.t, c.b, J, p.choice, 1)
        step += 1
        age = age + 1 if J >= 0 else 0
    space.tried[resets] = -1
    return J, resets


@kernel
def learn(row: Array, W: Array, J: int, p: Constants) -> float:
    """Once the gate opens F1 no longer changes, so all of the learning is one exact step."""
    n = len(row) // 3
    s = row[2 * n :]
    for i in range(n):
        s[i] = row[i] if W[i, J] > EXPECTED else 0.0
    return adapt(s, W[:n], W[n:], J, p.choice, p.learning_steps)


@kernel
def commit(row: Array, W: Array, J: int, p: Constants) -> None:
    initialise_node(W, len(row) // 3, J, p)
    learn(row, W, J, p)


@kernel
def rounded(T: float) -> float:
    """Round a choice value. Weights only approach their limits, and the remainder must not break a tie."""
    return math.floor(T / TIE_BIAS + 0.5) * TIE_BIAS


@kernel
def activate(row: Array, W: Array, count: int, p: Constants, T: Floats, M: Floats) -> None:
    """The choice and match that the equations tend to: for the narration, and for prediction."""
    n = len(row) // 3
    I = row[:n]
    filter_up(I, W[n:], count, T)
    size = total(I)
    for j in range(count):
        T[j] = rounded(T[j])
        shared = 0.0
        for i in range(n):
            shared += I[i] if W[i, j] > EXPECTED else 0.0
        M[j] = shared / size


@kernel
def uncommitted_choice(row: Array, p: Constants) -> float:
    return rounded(p.choice.b0 * total(row[: len(row) // 3]))


KERNELS = Kernels(activate, uncommitted_choice, commit, learn, decide)
