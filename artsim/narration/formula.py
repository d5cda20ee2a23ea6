"""Each step's equation as one line of LaTeX, with its numbers filled in."""

from artsim.narration.phrases import match_words
from artsim.narration.wording import wording_of
from artsim.narration.wording.base import latex_fraction
from artsim.sim.frame import Frame
from artsim.sim.gauge import Notation, vigilance_test
from artsim.sim.steps import Phase

_LATEX = Notation(
    power="e^{{{}}}", plus_step=r" + \varepsilon", minus_step=r" - \varepsilon", at_least=r"\geq"
)


def formula_of(frame: Frame) -> str | None:
    shown, attempt = frame.presentation, frame.attempt
    if not shown or not attempt:
        return None
    formulas = wording_of(frame.model).formulas(shown.a, shown.column(attempt.category))
    if frame.phase is Phase.LEARN:
        return formulas.learning
    if not (words := match_words(frame)):
        has_value = attempt.category < len(frame.choices)
        return f"{formulas.choice} = {attempt.choice:z.2f}" if has_value else None

    formula = formulas.match
    if words.fraction:  # in a close call it has the further places that keep it on its side of vigilance
        formula = formula._replace(filled=latex_fraction(*words.fraction))
    match, sign, rho = vigilance_test(shown.search, frame.step.attempt or 0, frame.rho, _LATEX)
    return (
        f"{formula} = {match}" if frame.phase is Phase.MATCH else rf"{formula} = {match} {sign} \rho = {rho}"
    )
