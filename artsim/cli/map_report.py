"""The vigilance map as text and as JSON."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from artsim.core.numbers import counted, told_apart, vigilance_text
from artsim.sim.analysis.vigilance_map import Measure, VigilanceMap

_MOST_LINES = 40


def map_json(found: VigilanceMap) -> dict[str, Any]:
    columns = found.low.tolist(), found.high.tolist(), found.values[Measure.CATEGORIES].astype(int).tolist()
    intervals = [
        dict(zip(("from", "to", "categories"), row, strict=True)) for row in zip(*columns, strict=True)
    ]
    for k in np.flatnonzero(found.at_least):
        intervals[k]["at_least"] = True
    return {"exact": found.exact, "intervals": intervals}


def map_lines(found: VigilanceMap) -> Iterator[str]:
    counts = found.values[Measure.CATEGORIES].astype(int)
    firsts = np.flatnonzero(np.diff(counts, prepend=-1))
    lows, highs = found.low[firsts], np.append(found.low[firsts[1:]], 1)
    shown = np.sort(np.argsort(lows - highs, kind="stable")[:_MOST_LINES])
    yield f"{'Exact' if found.exact else 'Sampled'} map of {counted(len(counts), 'interval')}."
    yield ""
    yield f"{'Above':>8}  {'Up to':>8}  Categories"
    for k in shown.tolist():
        count = f"{'≥ ' * bool(found.at_least[firsts[k]])}{counts[firsts[k]]:,}"
        yield "{:>8}  {:>8}  {:>10}".format(*told_apart(lows[k], highs[k], 4), count)
    if len(shown) < len(firsts):
        yield f"These are the {len(shown)} widest of {len(firsts):,} ranges; --json lists every interval."
    if plateaus := found.plateaus():
        yield ""
        yield "Widest plateaus (width alone does not make one right):"
        for plateau in plateaus:
            low, high = told_apart(plateau.low, plateau.high, 3)
            yield (
                f"  {plateau.categories:,} categories from {low} to {high}, "
                f"such as --rho {vigilance_text(plateau.rho)}"
            )
