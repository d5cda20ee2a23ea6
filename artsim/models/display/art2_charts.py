"""ART2's F1 sweep by sweep: it settles, meets each template, and resonates with the winner."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.display import Chart, Curve, Dynamics
from artsim.core.numbers import subscript
from artsim.core.search import Search
from artsim.core.sweeps import Sweep
from artsim.models.angles.art2_equations import (
    SUBLAYERS,
    Constants,
    Field,
    field,
    learn,
    read_out,
    resonate,
    sweep,
)
from artsim.models.vectors import directions, length

Weights = tuple[Floats, Floats]  # one node's, top-down and bottom-up

_MOST_COMPONENTS = 8
_SETTLING_SWEEPS = 3
_RESONATING_SWEEPS = 8
CAPTIONS = {
    "w": ("{I} + {A} u", "The input, with the settled pattern fed back."),
    "x": ("N(w)", "Components below the dashed threshold θ are noise, and go no further."),
    "v": ("f(x) + {B} f(q)", "What passes the threshold, from below and from above."),
    "u": ("N(v)", "The pattern without its noise. It chooses a category."),
    "p": ("u + {delta} {z}", "The active category adds its template here."),
    "q": ("N(p)", "In resonance, components below the dashed threshold θ drop out of the template."),
}


def components_to_chart(I: Floats, template: Floats, theta: float) -> Ints:
    """Take in turn the strongest component, the strongest noise, the weakest signal, the least expected."""
    noise = np.flatnonzero((I > 0) & (I < theta))
    signal = np.flatnonzero(I >= max(theta, 1e-300))
    rankings = (
        np.argsort(-I, kind="stable"),
        noise[np.argsort(-I[noise], kind="stable")],
        signal[np.argsort(I[signal], kind="stable")],
        np.argsort(-np.abs(I - template), kind="stable"),
    )
    picks = (i for place in range(_MOST_COMPONENTS) for ranking in rankings for i in ranking[place:][:1])
    return np.sort(list(dict.fromkeys(picks))[:_MOST_COMPONENTS])


class _State(NamedTuple):
    stage: str  # rest, settling, test, reset or update
    attempt: int | None
    F1: Field
    z: Floats
    b: Floats


def _states(row: Array, nodes: list[Weights], search: Search, const: Constants) -> Iterator[_State]:
    """`nodes` has the weights of each attempt's node. A state's arrays hold only until the next."""
    F1 = field(row, const.n)
    z = b = np.zeros(const.n)
    yield _State("rest", None, F1, z, b)
    for _ in range(_SETTLING_SWEEPS):
        sweep(F1, z, 0.0, const)
        yield _State("settling", None, F1, z, b)
    for attempt, (z, b) in enumerate(nodes):
        read_out(F1, z, const.delta)
        yield _State("test", attempt, F1, z, b)
        if attempt < len(search.resets):
            read_out(F1, z, 0.0)
            yield _State("reset", attempt, F1, z, b)
    if search.winner >= 0:
        z, b = z.copy(), b.copy()
        rates = const if search.rules.capacity else const._replace(h=0.0)  # a probe learns nothing
        for _ in range(min(const.k, _RESONATING_SWEEPS)):
            resonate(F1, z, b, rates)
            yield _State("update", len(nodes) - 1, F1, z, b)


def f1_dynamics(
    row: Array, nodes: list[Weights], search: Search, shown: Ints, const: Constants, symbols: dict[str, str]
) -> Dynamics:
    """`symbols` has the book's letter for each of I, A, B, delta and z."""
    history: list[Floats] = []
    attempts = []
    for state in _states(row, nodes, search, const):
        history.append(row.reshape(-1, const.n)[1:, shown])
        if state.stage == "test":  # it lasts one sweep
            history.append(history[-1])
            attempts.append((len(history) - 2.0, len(history) - 1.0))

    charts = tuple(
        Chart(
            f"{name} = {CAPTIONS[name][0].format(**symbols)}",
            CAPTIONS[name][1],
            tuple(Curve(name + subscript(i + 1), values) for i, values in zip(shown, layer, strict=True)),
            const.theta if name in "xq" and const.theta else None,
        )
        for name, layer in zip(SUBLAYERS, np.stack(history, axis=-1), strict=True)
    )
    return Dynamics("sweep", np.arange(len(history), dtype=float), charts, tuple(attempts))


def f1_sweeps(
    row: Array, nodes: list[Weights], search: Search, const: Constants, template: str
) -> Iterator[Sweep]:
    """The first sweeps as numbers, and the weights at which learning ends. `template` is z's symbol."""
    learns = search.winner >= 0 and search.rules.capacity > 0
    counts: Counter[str] = Counter()
    for stage, attempt, F1, z, b in _states(row, nodes, search, const):
        if stage in ("rest", "reset"):
            continue
        counts[stage] += 1
        # In `F1`, q still follows the p of the sweep before.
        layers = {name: getattr(F1, name).copy() for name in SUBLAYERS} | {"q": directions(F1.p)}
        title = f"{'Settling' if attempt is None else 'Resonance'} {counts[stage]}"
        if stage == "test":
            title = f"Test of node {search.tested[attempt] + 1}"
            layers["r"] = (F1.u + const.c * F1.p) / (length(F1.u) + const.c * length(F1.p))
        elif stage == "update" and learns:
            title = f"Update {counts[stage]}"
            layers |= {template: z.copy(), "b": b.copy()}
        yield Sweep(title, attempt, layers)

    if learns and (const.is_fast or const.k > _RESONATING_SWEEPS):
        column = np.concatenate([*nodes[-1], [0.0]])[:, None]
        learn(row, column, 0, const)
        z, b = column[:-1].reshape(2, -1)
        title = "In the limit" if const.is_fast else f"After update {const.k:,}"
        yield Sweep(title, len(nodes) - 1, {template: z, "b": b})
