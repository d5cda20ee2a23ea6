"""Charts of ART3's transmitter. Nodes interact only through who is active, so a few can be replayed alone."""

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import NO_WINNER
from artsim.core.display import Chart, Curve, Dynamics
from artsim.core.search import Search
from artsim.models.angles.art3_equations import STEPS_TO_TEST, Synapses, inactivate, transmit

_MOST_NODES = 8
_CAPTIONS = (
    ("Effective choice S·u", "It starts at S·z, collapses while the node is active, and recovers slowly."),
    ("Stored transmitter Σu", "An active node spends its store, and a reset does not give it back."),
    ("Released transmitter Σv", "The node with the most becomes active. A reset sets all of it to 0."),
    ("Inactivated transmitter", "What the resets have discarded so far."),
)


def nodes_to_chart(search: Search) -> list[int]:
    """The last node that was tried, the earlier ones, and then the strongest of the rest."""
    tried = [attempt.category for attempt in search]
    rivals = np.argsort(-search.T, kind="stable")[:_MOST_NODES].tolist()
    return sorted(list(dict.fromkeys(tried[-1:] + tried + rivals))[:_MOST_NODES])


def transmitter_dynamics(S: Array, F2: Synapses, shown: list[int], search: Search) -> Dynamics:
    """`F2` holds the nodes that are shown, at rest. A reset has two samples at one time: before and after."""
    steps = 0
    inactivated = np.zeros(len(shown))
    times: list[float] = []
    history: list[Floats] = []

    def record() -> float:
        times.append(steps * F2.dt)
        history.append(np.array([S @ F2.u, F2.u.sum(axis=0), F2.released, inactivated]))
        return times[-1]

    record()
    attempts = []
    for number, (j, *_) in enumerate(search):
        for active in [NO_WINNER] + [shown.index(j) if j in shown else NO_WINNER] * STEPS_TO_TEST:
            transmit(S, F2, active)
            steps += 1
            record()
        attempts.append((times[-1 - STEPS_TO_TEST], times[-1]))
        if number < len(search.resets):
            inactivated += F2.released
            inactivate(F2)
            record()

    labels = ["uncommitted" if j == search.count else f"category {j + 1}" for j in shown]
    charts = tuple(
        Chart(title, explanation, tuple(map(Curve, labels, curves, shown)))
        for (title, explanation), curves in zip(_CAPTIONS, np.stack(history, axis=-1), strict=True)
    )
    return Dynamics("time", np.array(times), charts, tuple(attempts))
