"""The two weight matrices on paper."""

from collections.abc import Sequence

import numpy as np

from artsim.core.arrays import Floats
from artsim.core.display import display_of
from artsim.files.solution.blocks import Beside, Block, Tone
from artsim.files.solution.content import Solution, Weights
from artsim.files.solution.limits import MOST_CATEGORIES, how_many_fit
from artsim.files.solution.vectors import decimal, vectors
from artsim.sim.frame import Frame

_MOST_REDUCED = 4  # fractions in a caption


def matrices(
    solution: Solution, weights: Weights, labels: Sequence[str] = (), changed: int | None = None
) -> Beside:
    if not len(weights.categories):
        return Beside([])
    data = solution.end.data
    display = display_of(solution.end.model)
    labels = labels or [str(j + 1) for j in weights.categories]
    tones = [Tone.CHANGED if j == changed else Tone.PLAIN for j in weights.categories]
    top_down, bottom_up = display.top_down_legend.symbol, display.bottom_up_legend.symbol
    if top_down == bottom_up and np.array_equal(weights.top_down, weights.bottom_up):
        return Beside([vectors(data, f"Weights {top_down}", labels, weights.top_down, tones=tones)])

    def write(weight: float) -> str:
        return solution.weight_fraction(weight).partition(" = ")[0] or decimal(weight)

    caption = f"Bottom-up {bottom_up}".rstrip()
    if reduced := _reduced(solution, weights.bottom_up):
        caption += f", where {', '.join(reduced)}"
    both: list[Block] = [
        vectors(data, f"Top-down {top_down}", labels, weights.top_down, tones=tones),
        vectors(data, caption, labels, weights.bottom_up, write, tones),
    ]
    return Beside(both)


def categories_that_fit(solution: Solution, frame: Frame, total: int) -> int:
    return how_many_fit(total, MOST_CATEGORIES, matrices(solution, Weights.of(frame, np.arange(1))))


def _reduced(solution: Solution, weights: Floats) -> list[str]:
    """Each weight that the model writes as a fraction other than in lowest terms, if they are few."""
    values = np.unique(weights[weights != 0])[::-1].tolist()
    written = map(solution.weight_fraction, values) if len(values) <= _MOST_REDUCED else ()
    return [text for text in written if "=" in text]
