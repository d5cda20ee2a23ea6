"""Each step's equation as one line of LaTeX, with its numbers filled in."""

import re

from artsim.core.numbers import over
from artsim.sim.frame import Frame
from artsim.sim.gauge import vigilance_test
from artsim.sim.steps import Phase

_LAST_FRACTION = re.compile(r"(?<== )\\frac\{[\d.]+\}\{[\d.]+\}$")
_RATIO = re.compile(r"([\d.]+) / ([\d.]+)")
_POWER = re.compile(r"exp\((.*)\)")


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
