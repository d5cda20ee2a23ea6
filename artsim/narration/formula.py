"""Each step's equation as one line of LaTeX, with its numbers filled in."""

from artsim.core.search import Verdict
from artsim.narration.phrases import match_words
from artsim.narration.wording import wording_of
from artsim.narration.wording.latex import latex_fraction
from artsim.sim.frame import Frame
from artsim.sim.gauge import Notation, vigilance_test
from artsim.sim.steps import Phase

_LATEX = Notation(
    power="e^{{{}}}",
    plus_step=r" + \varepsilon",
    minus_step=r" - \varepsilon",
    at_least=r"\geq",
    at_most=r"\leq",
)


def formula_of(frame: Frame) -> str | None:
    shown = frame.presentation
    attempt = frame.attempt
    if not shown or not attempt:
        return None
    formulas = wording_of(frame.model).formulas(shown.a, shown.column(attempt.category))
    if frame.phase is Phase.LEARN:
        return formulas.learning
    words = match_words(frame)
    if not words:
        has_value = attempt.category < len(frame.choices)
        return f"{formulas.choice} = {attempt.choice:z.2f}" if has_value else None

    formula = formulas.match
    if words.fraction:  # these numbers have enough places to agree with the verdict
        formula = formula._replace(filled=latex_fraction(*words.fraction))
    match, sign, rho = vigilance_test(shown.search, frame.step.attempt or 0, frame.rho, _LATEX)
    if frame.phase is Phase.MATCH:
        return f"{formula} = {match}"
    gauge = frame.gauge
    if gauge.low is None or attempt.verdict in (Verdict.RESONATE, Verdict.NEW):
        return rf"{formula} = {match} {sign} \rho = {rho}"
    test = rf"{formula} = {match} {sign} \rho_{{\mathrm{{low}}}} = {rho}"
    if attempt.verdict is Verdict.RESET:
        return test
    return rf"{test}, \quad M {_LATEX.at_most if shown.search.rules.strict else '<'} \rho = {gauge.rho_text}"
