"""The rules of a problem, in words and in the model's symbols."""

from artsim.files.solution.content import Solution
from artsim.narration.wording import wording_of
from artsim.sim.experiment import Experiment
from artsim.sim.presentation import Presentation


def settings(experiment: Experiment) -> list[list[str]]:
    parameters = experiment.model.parameters
    fields = type(parameters).model_fields
    rows = [[fields[name].title or name, str(value)] for name, value in parameters.in_use().items()]
    return [*rows, ["Epochs", str(experiment.epochs or "until stable")]]


def equations(solution: Solution) -> list[tuple[str, str]]:
    """The model's equations without their numbers, as they apply to a committed category."""
    network = solution.end.network
    if not network.count:
        return []
    run = solution.run
    a = Presentation.of(run, int(run.changes[0]) if len(run.changes) else 0).a
    choice, match, learning = wording_of(network.model).formulas(a, network.weights[:, :1])
    return [("Choice", choice.rule), ("Match", match.rule), ("Learning", learning)]
