"""Each step's equation as one line of LaTeX, with its numbers filled in."""

import re
from typing import NamedTuple

import numpy as np

from artsim.core.numbers import over, told_apart
from artsim.core.search import Search, Verdict
from artsim.sim.frame import Frame
from artsim.sim.gauge import read_gauge
from artsim.sim.steps import Phase

_LAST_FRACTION = re.compile(r"(?<== )\\frac\{[\d.]+\}\{[\d.]+\}$")
_RATIO = re.compile(r"([\d.]+) / ([\d.]+)")
_POWER = re.compile(r"exp\((.*)\)")


class Inequality(NamedTuple):
    match: str
    sign: str
    rho: str


def vigilance_test(search: Search, k: int, baseline: float) -> Inequality:
    """Attempt `k` of a search, as plain text that is true as written."""
    j, _, M, verdict = search[k]
    gauge, fails = read_gauge(baseline, search, k, M), verdict is Verdict.RESET
    match, rho = gauge.match_text, gauge.rho_text
    mark, space, step = rho.partition(" ")
    is_in_logs = M != search.levels[j]
    if is_in_logs and float(match) == float(mark) == 0 and (gauge.is_tracked or fails):
        # Too small for decimals, so the exponents tell them apart.
        raisers = search.resets[:k][np.isin(search.resets[:k], search.wrong)]
        level = search.levels[raisers[-1]] if gauge.is_tracked else search.rules.rho
        match, mark = (f"exp({text})" for text in told_apart(search.levels[j], level))
        rho = f"{mark[:-1]}{space}{step})"
    return Inequality(match, "<" if fails else "≥", rho)


def formula_of(frame: Frame) -> str | None:
    shown, attempt = frame.presentation, frame.attempt
    if not shown or not attempt:
        return None
    formulas = frame.model.formulas(shown.a, shown.column(attempt.category))
    if frame.phase is Phase.LEARN:
        return formulas.learning
    if not frame.comparison:
        has_value = attempt.category < len(frame.choices)
        return f"{formulas.choice} = {attempt.choice:z.2f}" if has_value else None

    match, sign, rho = map(_as_latex, vigilance_test(shown.search, frame.step.attempt or 0, frame.rho))
    line = f"{_sharpened(formulas.match, frame.comparison.ratio)} = {match}"
    return line if frame.phase is Phase.MATCH else rf"{line} {sign} \rho = {rho}"


def _as_latex(text: str) -> str:
    return _POWER.sub(r"e^{\1}", text).replace("−", "-").replace("ε", r"\varepsilon").replace("≥", r"\geq")


def _sharpened(formula: str, ratio: str) -> str:
    """In a close call, the gauge's ratio has the further places that keep it on its side of vigilance."""
    parts = _RATIO.fullmatch(ratio)
    return _LAST_FRACTION.sub(lambda _: over(parts[1], parts[2]), formula) if parts else formula
