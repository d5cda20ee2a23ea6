"""`artsim.run`."""

from os import PathLike
from typing import Any

from pydantic import PositiveInt

from artsim.core.errors import InputError
from artsim.core.kind import ModelKind
from artsim.files.options import check_has_classes, noise_of
from artsim.files.python.keywords import CheckedKeywords, abridged, must_be, path_of
from artsim.files.python.opening import Call, EstimatorLike, open_call
from artsim.models import Model, load_model
from artsim.scripting.messages import in_python_terms
from artsim.scripting.result import Result
from artsim.sim.training import compute


class _NoiseKeywords(CheckedKeywords):
    noise: float | list[float] | None = must_be("a list of percentages, such as [5, 10, 25]")
    repeats: PositiveInt | None = must_be("a whole number from 1")


@in_python_terms()
def run(source: Any, y: Any = None, *, model: Any = None, **keywords: Any) -> Result:
    """Train a model, and return its result.

    `source` is a data file, a saved experiment, "example:NAME", an array or a data frame. `y` gives each
    row's class. `model` is a name such as "sfam", an estimator, or your own model as a class or a .py file.

    The keywords are the command line's options, such as `rho` (a number or "auto"), `order` ("file",
    "shuffle" or "nearest"), `seed`, `hold_out`, `test`, `epochs`, `label`, `columns`, `bounds` and `noise`,
    and the model's parameters, such as `beta`.

    >>> run("example:slides").labels
    array([0, 1, 2, 1, 2])
    """
    asked = _NoiseKeywords.taken_from(keywords)
    opening = open_call(Call(source, y, as_model(model), keywords), others=tuple(_NoiseKeywords.model_fields))
    experiment = opening.opened.experiment
    check_has_classes(experiment)
    percents = [asked.noise] if isinstance(asked.noise, float) else asked.noise
    noise = noise_of(experiment, percents, asked.repeats, int(keywords.get("seed") or 0))
    return Result(compute(experiment), opening, source, noise)


def as_model(model: Any) -> ModelKind | EstimatorLike | None:
    if model is None:
        return None
    if isinstance(model, PathLike):
        return load_model(path_of(model))
    if isinstance(model, str) or (isinstance(model, type) and issubclass(model, Model)):
        return load_model(model)
    if hasattr(model, "experiment_on"):
        estimator: EstimatorLike = model() if isinstance(model, type) else model
        return estimator
    raise InputError(
        "model must be a model's name, one of artsim's estimators, or a class derived from artsim.Model, "
        f"and not {abridged(model)}."
    )
