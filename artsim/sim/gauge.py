"""The vigilance test of a frame, in numbers that never contradict its verdict."""

from typing import NamedTuple

import numpy as np

from artsim.core.numbers import match_text, told_apart, vigilance_text
from artsim.core.search import Search, Verdict


class Gauge(NamedTuple):
    rho: float
    rho_text: str
    match_text: str  # "" without a match
    is_tracked: bool = False  # match tracking has moved vigilance from its baseline


class Inequality(NamedTuple):
    match: str
    sign: str
    rho: str


def read_gauge(baseline: float, search: Search | None = None, resets: int = 0, j: int | None = None) -> Gauge:
    """The gauge for category `j`, once so many of a search's rejections have taken effect."""
    if search is None:
        return Gauge(baseline, vigilance_text(baseline), "")
    earlier = search.resets[:resets]
    raisers = (
        earlier[np.isin(earlier, search.wrong)] if search.rules.tracks and len(search.wrong) else earlier[:0]
    )
    if not len(raisers):
        rho = 0.0 if search.rules.rho == -np.inf else baseline  # a forced prediction takes any match
        return Gauge(rho, vigilance_text(rho), "" if j is None else match_text(float(search.M[j]), rho))

    pair = [raisers[-1] if j is None else j, raisers[-1]]
    match, mark = told_apart(search.M[pair[0]], search.M[pair[1]], 3)
    step = " + ε" if search.rules.epsilon > 0 else " − ε"
    if float(match) == float(mark) == 0 and search.M[pair[1]] != search.levels[pair[1]]:
        # Too small for decimals, so the logarithms tell them apart.
        match, mark = told_apart(search.levels[pair[0]], search.levels[pair[1]])
        match, mark, step = f"exp({match})", f"exp({mark}", f"{step})"
    return Gauge(search.vigilance_after(resets), mark + step, "" if j is None else match, is_tracked=True)


def vigilance_test(search: Search, k: int, baseline: float) -> Inequality:
    """Attempt `k` of a search, as plain text that is true as written."""
    gauge = read_gauge(baseline, search, k, search[k].category)
    return Inequality(gauge.match_text, "<" if search[k].verdict is Verdict.RESET else "≥", gauge.rho_text)
