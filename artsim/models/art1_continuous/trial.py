"""One presentation in time: the kernels that let the equations search and learn.

An input's row is I, then room for x and s. W holds t, then b, then the scratch rows named below.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import NO_WINNER, TOLERANCE, Board, Rules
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
PATIENCE = 40_000  # steps after which a competition without a winner is given up

SCRATCH_ROWS = 5
Y, E, LATCH, CAME_ON, JUDGED = range(-SCRATCH_ROWS, 0)


class Tape(NamedTuple):
    """Where a trial that is watched writes its variables, a row for each sample."""

    stride: int  # steps from one sample to the next
    learner: int  # whose weights to write
    bits: Ints  # the components to write
    components: Floats  # samples × bits × (x, t, b)
    y: Floats  # samples × nodes
    signals: Floats  # samples × (time, G, r, wave)


def blank_tape(
    samples: int = 0, nodes: int = 0, bits: Sequence[int] = (), stride: int = 1, learner: int = 0
) -> Tape:
    shapes = (samples, len(bits), 3), (samples, nodes), (samples, 4)
    return Tape(stride, learner, np.array(bits, np.int64), *map(np.zeros, shapes))


class Constants(NamedTuple):
    choice: art1.Constants
    learning_steps: int
    tape: Tape  # without samples, except for the charts


@kernel
def write(tape: Tape, step: int, c: Circuit, J: int, r: float, in_wave: bool) -> None:
    k = min(-(-step // tape.stride), len(tape.y) - 1)
    signals = tape.signals[k]
    signals[0], signals[1], signals[2], signals[3] = step * STEP, J >= 0, r, in_wave
    for j in range(len(c.y)):
        tape.y[k, j] = c.y[j]
    for place in range(len(tape.bits)):
        i, values = tape.bits[place], tape.components[k, place]
        values[0], values[1], values[2] = c.x[i], c.t[i, tape.learner], c.b[i, tape.learner]


@kernel
def recruit(W: Array, n: int, J: int, p: Constants) -> None:
    for i in range(n):
        W[i, J], W[n + i, J] = 1.0, p.choice.b0


@kernel
def decide(
    row: Array, W: Array, count: int, p: Constants, rules: Rules, board: Board, target: int
) -> tuple[int, int]:
    """Integrate until the gate opens or every node is reset. A watched trial goes on, and learns in W."""
    n, nodes, is_watched = len(row) // 3, count + (count < rules.capacity), len(p.tape.y) > 0
    recruit(W, n, count, p)
    c = Circuit(
        row[:n], row[n : 2 * n], row[2 * n :], W[:n], W[n:], W[Y, :nodes], W[E, :nodes], W[LATCH, :nodes]
    )
    for i in range(n):
        c.x[i] = 0.0
    for j in range(nodes):
        c.y[j], c.m[j] = 0.0, 1.0

    r, step, wave_ends, resets, age = 0.0, 0, WAVE, 0, 0
    while True:
        J = read_outputs(c)
        if is_watched:
            write(p.tape, step, c, J, r, step < wave_ends)
        if J >= 0 and age <= GATE:
            W[CAME_ON, J], W[JUDGED, J] = step - age, step
        if J >= 0 and r > TOLERANCE:
            c.m[J], board.tried[resets], J = 0.0, J, NO_WINNER
            resets, wave_ends = resets + 1, step + WAVE
            for j in range(nodes):
                c.y[j] = 0.0
        if J >= 0 and age == GATE + p.learning_steps * is_watched:
            board.lowest[0] = min(board.lowest[0], board.M[J])
            break
        if J < 0 and (resets == nodes or step > wave_ends + PATIENCE):
            break

        r = advance_orienting(c, J, r, rules.rho)
        advance_f1(c, J)
        if step >= wave_ends:
            advance_f2(c, p.choice)
        if J >= 0 and age >= GATE:
            adapt(c.s, c.t, c.b, J, p.choice, 1)
        step, age = step + 1, age + 1 if J >= 0 else 0
    board.tried[resets] = -1
    return J, resets


@kernel
def learn(row: Array, W: Array, J: int, p: Constants) -> float:
    """F1 is at rest once the gate opens, and learning keeps it there, so one exact step does it all."""
    n = len(row) // 3
    s = row[2 * n :]
    for i in range(n):
        s[i] = row[i] if W[i, J] > EXPECTED else 0.0
    return adapt(s, W[:n], W[n:], J, p.choice, p.learning_steps)


@kernel
def commit(row: Array, W: Array, J: int, p: Constants) -> None:
    recruit(W, len(row) // 3, J, p)
    learn(row, W, J, p)


@kernel
def rounded(T: float) -> float:
    """Weights only tend to their limits, and the little that is left must not break a tie."""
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
