"""The vigilance that the data suggests. The same experiment always gets the same suggestion."""

from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from artsim.analysis.suggestion.supervised import by_accuracy
from artsim.analysis.suggestion.unsupervised import by_groups
from artsim.core.engine import compile_now
from artsim.core.model import AnyModel
from artsim.core.progress import Progress, silent
from artsim.sim.experiment import Experiment

__all__ = ["Suggestion", "prepare", "suggest", "thresholds", "with_suggested_vigilance"]


class Suggestion(NamedTuple):
    parameters: dict[str, float]  # `rho`, and in a model that joins categories `rho_low`
    is_from_data: bool = True  # False if the data gives no reason for one: these are then the defaults

    @property
    def rho(self) -> float:
        return self.parameters["rho"]

    def applied_to(self, experiment: Experiment) -> Experiment:
        """It is for the whole run, so later changes of vigilance go."""
        changed = experiment.edited(vigilance_changes=()).with_parameters(self.parameters)
        return replace(changed, is_suggested=self.is_from_data)


def thresholds(model: AnyModel) -> dict[str, float]:
    """The present values of the parameters that a suggestion sets."""
    return {"rho": model.parameters.rho} | ({"rho_low": model.lower_vigilance} if model.joins else {})


def prepare(model: AnyModel) -> None:
    """Load what a suggestion will need, which takes longer than the suggestion for a small file."""
    import_module("artsim.analysis.suggestion.groups")
    compile_now(model)


def suggest(experiment: Experiment, progress: Progress = silent) -> Suggestion:
    """It depends on the order, the held-out rows and the other parameters, but not on vigilance."""
    model = experiment.model
    if found := (by_accuracy if model.teacher else by_groups)(experiment, progress):
        return Suggestion(found)
    fields = type(model.parameters).model_fields
    return Suggestion({name: fields[name].default for name in thresholds(model)}, is_from_data=False)


def with_suggested_vigilance(experiment: Experiment, progress: Progress = silent) -> Experiment:
    return suggest(experiment, progress).applied_to(experiment)
