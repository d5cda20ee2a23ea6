"""The rules of a problem, in its book's symbols."""

from collections.abc import Iterator

from artsim.core.model import AnyModel
from artsim.core.parameters import SheetRule
from artsim.files.solution.blocks import Beside, Block, Equations, Heading, Paragraph, Table, Together
from artsim.files.solution.content import Solution
from artsim.files.solution.vectors import decimal
from artsim.narration.wording import wording_of
from artsim.sim.experiment import Experiment
from artsim.sim.presentation import Presentation

_MOST_IN_A_COLUMN = 9


def rules(solution: Solution) -> Together:
    run = solution.run
    shown = Presentation.of(run, int(run.changes[0]) if len(run.changes) else 0)
    settings = _settings(run.experiment)
    half = len(settings) if len(settings) <= _MOST_IN_A_COLUMN else (len(settings) + 1) // 2
    stated: list[Block] = [
        Table("", ["Setting", "Value"], rows) for rows in (settings[:half], settings[half:]) if rows
    ]
    if run.network.count:  # the equations are those of a committed category
        model = run.experiment.model
        choice, match, learning = wording_of(model).formulas(shown.a, run.network.weights[:, :1])
        stated.append(Equations([("Choice", choice.rule), ("Match", match.rule), ("Learning", learning)]))
    remarks = [Paragraph(text, is_remark=True) for text in _remarks(solution, shown)]
    return Together([Heading(3, "Rules"), Beside(stated), *remarks])


def _settings(experiment: Experiment) -> list[list[str]]:
    """Vigilance, then what a sheet states, then the rest."""
    model = experiment.model
    parameters = model.parameters
    names = dict.fromkeys(["rho", *(rule.name for rule in parameters.sheet()), *parameters.in_use()])
    rows = [
        [rule.symbol, _value(rule, model)] for rule in map(parameters.rule, names) if len(rule.choices) != 1
    ]
    return [*rows, ["Passes", str(experiment.epochs or "until stable")]]


def _value(rule: SheetRule, model: AnyModel) -> str:
    """For an automatic value, the one that the model took, if it says."""
    taken = model.value_taken(rule.name) if rule.value is None else None
    return rule.text if taken is None else decimal(taken)


def _remarks(solution: Solution, shown: Presentation) -> Iterator[str]:
    display = solution.end.display
    legends = {"Top-down": display.top_down_legend, "Bottom-up": display.bottom_up_legend}
    yield (
        " ".join(
            f"{way} {symbol or 'weights'}: {remark}.".replace(": =", " =")
            for way, (symbol, remark) in legends.items()
        )
        + " A tie goes to the lowest number."
    )
    if display.coding != "a":
        yield f"F0 codes a row a as {display.symbols.input} = {display.coding}."
    if shown.sweeps and shown.dynamics:
        sublayers = ";  ".join(chart.title for chart in shown.dynamics.charts)
        yield f"F1:  {sublayers}. N divides a vector by its length, and f turns what is below θ to 0."
