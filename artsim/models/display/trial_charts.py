"""Charts of continuous ART1's variables. The trial is run again, with a recording."""

from collections.abc import Iterator

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.display import Chart, Curve, Dynamics
from artsim.core.engine import allocate, loop_for
from artsim.core.model import AnyModel
from artsim.core.network import NO_CLOSEST, NO_MATCHES, Record
from artsim.core.search import Search
from artsim.core.sketch import NO_SKETCH
from artsim.models.art1_continuous.equations import EXPECTED, F1_THRESHOLD, F2_THRESHOLD, STEP
from artsim.models.art1_continuous.trial import CAME_ON, JUDGED, Constants, Recording, empty_recording

_MOST_SAMPLES = 4000
_MOST_CURVES = 8
_MOST_NAMED = 4


def trial_charts(model: AnyModel, p: Constants, a: Array, weights: Array, search: Search) -> Dynamics | None:
    is_probe = not search.rules.capacity
    p = p._replace(learning_steps=0) if is_probe else p
    tried = [attempt.category for attempt in search]
    J = search.winner
    n = model.features

    W, found = _run(model, a, weights, search, p)
    if found != tried:  # a probe is ranked without dynamics, which may order a near tie otherwise
        return None
    steps = int(W[JUDGED, tried[-1]]) + p.learning_steps * (J >= 0)
    stride = 1 + steps // _MOST_SAMPLES
    in_f1 = _identical_bits(a, W[:n, tried])
    in_weights = _identical_bits(a, W[:n, J], W[n : 2 * n, J]) if J >= 0 and not is_probe else []
    bits = [group[0] for group in in_f1 + in_weights]
    recording = empty_recording(1 - (-steps // stride), len(search.T), bits, stride, max(J, 0))
    _run(model, a, weights, search, p._replace(recording=recording))

    charts = (*_activities(recording, in_f1, tried), *_learning(recording, in_weights))
    attempts = tuple((float(W[CAME_ON, j] * STEP), float(W[JUDGED, j] * STEP)) for j in tried)
    return Dynamics("time", recording.signals[:, 0], charts, attempts)


def _run(model: AnyModel, a: Array, weights: Array, search: Search, p: Constants) -> tuple[Array, list[int]]:
    """The trial, on a copy of the weights. Returns that copy and the nodes that were tried."""
    count = search.count
    W, space = allocate(model, weights, count + 1)
    rules = search.rules._replace(learning=False, capacity=search.rules.capacity or count)
    winners, resets, events, _ = Record.empty(1)
    inputs = model.encode(a[None])[0]
    no_targets = winners[:0]
    results = winners, resets, events, NO_CLOSEST, *NO_MATCHES, NO_SKETCH
    loop_for(model).search(inputs, no_targets, W, count, p, rules, space, *results)
    return W, [*space.tried[: resets[0]].tolist(), *winners[winners >= 0].tolist()]


def _identical_bits(a: Array, *weights: Floats) -> list[Ints]:
    """Groups of bits whose curves coincide. Of too many, keep the input's bits and the largest groups."""
    traits = np.column_stack([a, *weights]).round(4)
    distinct, kinds, sizes = np.unique(traits, axis=0, return_inverse=True, return_counts=True)
    kept = np.lexsort((-sizes, -distinct[:, 0]))[:_MOST_CURVES]
    return sorted((np.flatnonzero(kinds.ravel() == kind) for kind in kept), key=lambda group: group[0])


def _curves(groups: list[Ints], values: Floats) -> tuple[Curve, ...]:
    def curve(bits: Ints, over_time: Floats) -> Curve:
        if len(bits) > _MOST_NAMED:
            noun, numbers = "bit", f"{bits[0] + 1} and {len(bits) - 1:,} more"
        else:
            noun, numbers = "bits" if len(bits) > 1 else "bit", ", ".join(map(str, bits + 1))
        return Curve(f"{noun} {numbers}", over_time, brief_label=numbers)

    return tuple(map(curve, groups, values.T))


def _activities(recording: Recording, groups: list[Ints], tried: list[int]) -> Iterator[Chart]:
    _, G, r, wave = recording.signals.T
    yield Chart(
        "F1 activity x",
        "A bit is on above the line. While a node is on, it needs both the input and the expectation.",
        _curves(groups, recording.components[:, : len(groups), 0]),
        F1_THRESHOLD,
    )
    shown = sorted({*tried, *np.argsort(-recording.y.max(axis=0), kind="stable")[:_MOST_CURVES].tolist()})
    yield Chart(
        "F2 activity y",
        "Each node excites itself and inhibits the others, so the one with the largest input comes on.",
        tuple(Curve(f"node {j + 1}", recording.y[:, j], j, str(j + 1)) for j in shown),
        F2_THRESHOLD,
    )
    yield Chart(
        "Gain control",
        "It is on while F2 is silent, and lets the input alone keep F1 active.",
        (Curve("gain", 1 - G),),
    )
    yield Chart(
        "Reset",
        "r rises above the line when F1 holds less than ρ of the input. A wave then silences F2.",
        (Curve("r", r), Curve("wave", wave)),
        0.0,
    )


def _learning(recording: Recording, groups: list[Ints]) -> Iterator[Chart]:
    if not groups:
        return
    _, t, b = np.moveaxis(recording.components[:, -len(groups) :], 2, 0)
    yield Chart(
        f"Top-down weights t of node {recording.learner + 1}",
        "Outstar law: each weight moves towards F1's output. Above the line, its bit is still expected.",
        _curves(groups, t),
        EXPECTED,
    )
    yield Chart(
        f"Bottom-up weights b of node {recording.learner + 1}",
        "Instar law: the bits that are on in F1 share the weight, and the others lose theirs.",
        _curves(groups, b),
    )
