"""The vigilance test of a frame, in numbers that never contradict its verdict."""

from typing import NamedTuple

import numpy as np

from artsim.core.numbers import match_text, told_apart, vigilance_text
from artsim.core.search import Search


class Gauge(NamedTuple):
    rho: float
    rho_text: str
    match_text: str  # "" without a match
    is_tracked: bool = False  # match tracking has moved vigilance from its baseline


def read_gauge(
    baseline: float, search: Search | None = None, resets: int = 0, M: float | None = None
) -> Gauge:
    """The gauge once so many of a search's rejections have taken effect."""
    wrong = np.zeros(0, int)
    if search is not None and search.rules.tracks and len(search.wrong):
        wrong = search.resets[:resets][np.isin(search.resets[:resets], search.wrong)]
    if search is None or not len(wrong):
        is_forced = search is not None and search.rules.rho == -np.inf
        rho = 0.0 if is_forced else baseline
        return Gauge(rho, vigilance_text(rho), "" if M is None else match_text(M, rho))
    beaten = float(search.M[wrong[-1]])
    match, mark = told_apart(beaten if M is None else M, beaten, 3)
    sign = "+" if search.rules.epsilon > 0 else "−"
    return Gauge(
        search.vigilance_after(resets), f"{mark} {sign} ε", "" if M is None else match, is_tracked=True
    )
