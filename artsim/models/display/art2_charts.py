"""ART2's F1 sweep by sweep: it settles, meets each template, and resonates with the winner."""

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.display import Chart, Curve, Dynamics
from artsim.core.numbers import subscript
from artsim.core.search import Search
from artsim.models.angles.art2_equations import SUBLAYERS, Constants, field, read_out, resonate, sweep

_MOST_COMPONENTS = 8
_SETTLING_SWEEPS = 3
_RESONATING_SWEEPS = 8
_CAPTIONS = {
    "w": ("I + A u", "The input, with the settled pattern fed back."),
    "x": ("N(w)", "Components below the dashed threshold θ are noise, and go no further."),
    "v": ("f(x) + B f(q)", "What passes the threshold, from below and from above."),
    "u": ("N(v)", "The pattern without its noise. It chooses a category."),
    "p": ("u + δ z", "The active category adds its template here."),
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


def f1_dynamics(row: Array, z: Floats, search: Search, shown: Ints, const: Constants) -> Dynamics:
    """`z` has a row for each attempt's template. Resonance changes the last."""
    F1 = field(row, const.n)
    silence = np.zeros(const.n)
    history: list[Floats] = []

    def record() -> float:
        history.append(row.reshape(-1, const.n)[1:, shown])
        return len(history) - 1.0

    record()
    for _ in range(_SETTLING_SWEEPS):
        sweep(F1, silence, 0.0, const)
        record()
    attempts = []
    for attempt, template in enumerate(z):
        read_out(F1, template, const.delta)
        attempts.append((record(), record()))
        if attempt < len(search.resets):
            read_out(F1, template, 0.0)
            record()
    if search.winner >= 0:
        rates = const if search.rules.capacity else const._replace(h=0.0)  # a probe learns nothing
        for _ in range(min(const.k, _RESONATING_SWEEPS)):
            resonate(F1, z[-1], np.zeros(const.n), rates)
            record()

    charts = tuple(
        Chart(
            f"{name} = {_CAPTIONS[name][0]}",
            _CAPTIONS[name][1],
            tuple(Curve(name + subscript(i + 1), values) for i, values in zip(shown, layer, strict=True)),
            const.theta if name in "xq" and const.theta else None,
        )
        for name, layer in zip(SUBLAYERS, np.stack(history, axis=-1), strict=True)
    )
    return Dynamics("sweep", np.arange(len(history), dtype=float), charts, tuple(attempts))
