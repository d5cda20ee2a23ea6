"""The vigilance test of a frame, in numbers that never contradict its verdict."""

from typing import NamedTuple

import numpy as np

from artsim.core.choosing import STRICT_MARGIN, Rules
from artsim.core.numbers import format_distinct, match_places, match_text, vigilance_text
from artsim.core.search import Search, Verdict


class Gauge(NamedTuple):
    rho: float
    rho_text: str
    match_text: str  # "" without a match
    is_tracked: bool = False  # match tracking has moved vigilance from its baseline
    sign: str = "≥"  # between a match that passes and vigilance
    low: float | None = None  # a lower vigilance, from which a match joins a cluster
    low_text: str = ""

    @property
    def least(self) -> float:
        """The vigilance that a category must pass to escape a reset."""
        return self.rho if self.low is None else self.low

    @property
    def least_text(self) -> str:
        return self.low_text or self.rho_text


class Inequality(NamedTuple):
    match: str
    sign: str
    rho: str


class Notation(NamedTuple):
    power: str = "exp({})"
    plus_step: str = " + ε"
    minus_step: str = " − ε"
    at_least: str = "≥"
    at_most: str = "≤"


_PLAIN = Notation()


def baseline_gauge(baseline: float, rules: Rules, notation: Notation = _PLAIN) -> Gauge:
    """The gauge before any category is tested."""
    is_forced = rules.rho == -np.inf and not rules.capacity  # such a prediction takes any match
    rho = 0.0 if is_forced else baseline
    sign = ">" if rules.strict and not is_forced else notation.at_least
    gauge = Gauge(rho, vigilance_text(rho), "", sign=sign)
    if rules.rho >= rules.rho_learn:
        return gauge
    low = round(rules.rho - STRICT_MARGIN * rules.strict, 12)
    return gauge._replace(low=low, low_text=vigilance_text(low))


def read_gauge(
    baseline: float, search: Search, resets: int = 0, j: int | None = None, notation: Notation = _PLAIN
) -> Gauge:
    """The gauge for category `j`, after the first `resets` resets of a search."""
    gauge = baseline_gauge(baseline, search.rules, notation)
    causes = search.tracking_resets(resets)
    if not len(causes):
        if j is None:
            return gauge
        M = float(search.M[j])
        is_nearer_low = gauge.low is not None and M < (gauge.low + gauge.rho) / 2
        return gauge._replace(match_text=match_text(M, gauge.least if is_nearer_low else gauge.rho))

    cause = causes[-1]
    tested = cause if j is None else j
    step = notation.plus_step if search.rules.epsilon > 0 else notation.minus_step
    places = max(match_places(search.M[tested]), match_places(search.M[cause]))
    match, rho_text = format_distinct(search.M[tested], search.M[cause], places)
    if float(match) == float(rho_text) == 0 and search.M[cause] != search.levels[cause]:
        # Too small for decimals, so show the logarithms.
        match, rho_text = format_distinct(search.levels[tested], search.levels[cause])
        match = notation.power.format(match)
        rho_text = notation.power.format(rho_text + step)
    else:
        rho_text += step
    return Gauge(search.vigilance_after(resets), rho_text, "" if j is None else match, True, gauge.sign)


def vigilance_test(search: Search, k: int, baseline: float, notation: Notation = _PLAIN) -> Inequality:
    """The test of attempt `k`, with enough places that the inequality holds as written.

    Of two vigilances, it is the lower one that decides a reset or a join.
    """
    j, _, _, verdict = search[k]
    gauge = read_gauge(baseline, search, k, j, notation)
    if verdict is Verdict.RESET:
        return Inequality(
            gauge.match_text, notation.at_most if search.rules.strict else "<", gauge.least_text
        )
    if verdict is Verdict.JOIN:
        return Inequality(gauge.match_text, gauge.sign, gauge.low_text)
    is_exempt = verdict is Verdict.NEW and gauge.rho >= 1  # it passes even a strict test
    return Inequality(gauge.match_text, notation.at_least if is_exempt else gauge.sign, gauge.rho_text)
