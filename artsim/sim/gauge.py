"""The vigilance test of a frame, in numbers that never contradict its verdict."""

from typing import NamedTuple

import numpy as np

from artsim.core.numbers import format_distinct, match_text, vigilance_text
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


class Notation(NamedTuple):
    power: str = "exp({})"
    plus_step: str = " + ε"
    minus_step: str = " − ε"
    at_least: str = "≥"


_PLAIN = Notation()


def read_gauge(
    baseline: float,
    search: Search | None = None,
    resets: int = 0,
    j: int | None = None,
    notation: Notation = _PLAIN,
) -> Gauge:
    """The gauge for category `j`, after the first `resets` resets of a search."""
    if search is None:
        return Gauge(baseline, vigilance_text(baseline), "")
    causes = search.tracking_resets(resets)
    if not len(causes):
        rho = 0.0 if search.rules.rho == -np.inf else baseline  # a forced prediction takes any match
        return Gauge(rho, vigilance_text(rho), "" if j is None else match_text(float(search.M[j]), rho))

    cause = causes[-1]
    tested = cause if j is None else j
    step = notation.plus_step if search.rules.epsilon > 0 else notation.minus_step
    match, rho_text = format_distinct(search.M[tested], search.M[cause], 3)
    if float(match) == float(rho_text) == 0 and search.M[cause] != search.levels[cause]:
        # Too small for decimals, so show the logarithms.
        match, rho_text = format_distinct(search.levels[tested], search.levels[cause])
        match = notation.power.format(match)
        rho_text = notation.power.format(rho_text + step)
    else:
        rho_text += step
    return Gauge(search.vigilance_after(resets), rho_text, "" if j is None else match, is_tracked=True)


def vigilance_test(search: Search, k: int, baseline: float, notation: Notation = _PLAIN) -> Inequality:
    """The test of attempt `k`, with enough places that the inequality holds as written."""
    gauge = read_gauge(baseline, search, k, search[k].category, notation)
    sign = "<" if search[k].verdict is Verdict.RESET else notation.at_least
    return Inequality(gauge.match_text, sign, gauge.rho_text)
