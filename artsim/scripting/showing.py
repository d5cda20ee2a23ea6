"""`artsim.show`: a script's data and estimator, as an experiment in the window."""

from os import PathLike
from typing import TYPE_CHECKING, Any

import pandas as pd
from numpy.typing import ArrayLike

from artsim.core.errors import InputError
from artsim.files.examples import FIRST_EXAMPLE
from artsim.files.python.arrays import source_of
from artsim.files.python.opening import Call, open_call
from artsim.models import Model
from artsim.scripting.messages import in_python_terms
from artsim.scripting.running import as_model

if TYPE_CHECKING:
    from artsim.estimators.base import Estimator
    from artsim.gui.app.window import Window

Data = ArrayLike | str | PathLike[str]


def show(
    model: "Estimator | type[Model] | Data | None" = None,
    X: Data | None = None,
    y: ArrayLike | None = None,
    *,
    grid: tuple[int, int] | None = None,
    labels: ArrayLike | None = None,
) -> "Window":
    """Open the window: `show()`, `show(X)`, `show(model, X)` or `show(model, X, y)`.

    X is a table, a stack of images, a file's path or "example:NAME". The window learns it from blank
    weights, with the estimator's parameters, epochs and fitted bounds. `grid` is the height and width
    in which a row is drawn. `labels`, or `y`, gives each row's class. `model` may also be a class of your
    own, derived from `artsim.Model`.

    In a script this returns when the window is closed. In IPython it returns at once.
    """
    if labels is not None and y is not None:
        raise InputError("labels and y are two names for the rows' classes. Give only one.")
    with in_python_terms():
        model, source = _model_and_data(model, X)
        if is_in_memory := not isinstance(source, str | PathLike):
            _check_numeric(source)
            source = source_of(source, guesses_roles=False)
        call = Call(source, y if labels is None else labels, as_model(model), {"grid": grid})
        experiment = open_call(call).opened.experiment
    if is_in_memory and len(left_out := experiment.data.left_out):
        raise InputError(f"Row {left_out[0]} holds a value that is missing.")

    from artsim.gui.app import application

    return application.show(experiment)


def _model_and_data(first: Any, second: Any) -> tuple[Any, Any]:
    is_own = isinstance(first, type) and issubclass(first, Model)
    if first is None or is_own:
        return first, f"example:{FIRST_EXAMPLE}" if second is None else second
    if second is None:
        if hasattr(type(first), "fit"):
            raise InputError("An estimator does not keep its data. Call show(model, X).")
        return None, first
    if not hasattr(type(first), "experiment_on"):
        raise InputError(
            f"In show(model, X) the model must be one of artsim's estimators, not {type(first).__name__}. "
            "Classes are given as y=."
        )
    return first, second


def _check_numeric(X: Any) -> None:
    """The window would not say that a column was left out."""
    for name, dtype in X.dtypes.items() if isinstance(X, pd.DataFrame) else ():
        if not pd.api.types.is_numeric_dtype(dtype):
            raise InputError(f"The column “{name}” is not numeric. Leave it out, or give it as y=.")
