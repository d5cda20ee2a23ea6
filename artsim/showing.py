"""`artsim.show`: a script's data and estimator, as an experiment in the window."""

from dataclasses import replace
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from artsim.core.arrays import Array
from artsim.core.errors import InputError
from artsim.files.examples import FIRST_EXAMPLE
from artsim.files.reading import Choices
from artsim.files.reading.interpreting import is_bipolar
from artsim.files.sources import open_source
from artsim.models import Model, load_model
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import with_other_model, with_test

if TYPE_CHECKING:
    from artsim.estimators.base import Estimator
    from artsim.gui.app.window import Window

Data = ArrayLike | str | PathLike[str]
Grid = tuple[int, int]


def show(
    model: "Estimator | type[Model] | Data | None" = None,
    X: Data | None = None,
    y: ArrayLike | None = None,
    *,
    grid: Grid | None = None,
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
    own = load_model(model) if isinstance(model, type) and issubclass(model, Model) else None
    estimator, source = _estimator_and_data(None if own else model, X)
    experiment = _opened(source, _checked_grid(grid), keep_signs=_scales_rows(estimator))
    if own and experiment.model.name != own.name:
        experiment = with_other_model(experiment, own)
    classes = y if labels is None else labels
    if classes is not None:
        experiment = experiment.edited(data=_with_classes(experiment.data, classes))
    if estimator is not None:
        experiment = with_test(estimator.experiment_on(experiment.data), experiment.test)

    from artsim.gui.app import application

    return application.show(experiment)


def _estimator_and_data(first: Any, second: Any) -> tuple["Estimator | None", Any]:
    if first is None:
        return None, f"example:{FIRST_EXAMPLE}" if second is None else second
    if second is None:
        if hasattr(type(first), "fit"):
            raise InputError("An estimator does not keep its data. Call show(model, X).")
        return None, first

    from artsim.estimators.base import Estimator

    if not isinstance(first, Estimator):
        raise InputError(
            f"In show(model, X) the model must be one of artsim's estimators, not {type(first).__name__}. "
            "Classes are given as y=."
        )
    return first, second


def _scales_rows(estimator: "Estimator | None") -> bool:
    return estimator is not None and not estimator.kind.needs_bits


def _checked_grid(grid: Any) -> Grid | None:
    if grid is None:
        return None
    if np.shape(grid) != (2,) or not all(isinstance(side, Integral) and int(side) > 0 for side in grid):
        raise InputError(f"grid must be (height, width), such as (7, 5), and not {grid!r}.")
    return int(grid[0]), int(grid[1])


def _opened(source: Any, grid: Grid | None, keep_signs: bool) -> Experiment:
    if isinstance(source, str | PathLike):
        return open_source(source if isinstance(source, str) else Path(source), Choices(grid=grid)).experiment

    names = None
    if isinstance(source, pd.DataFrame):
        names = [str(name) for name in source.columns]
        source = _numbers(source)
    elif isinstance(source, np.ndarray) and source.ndim == 3:
        rows, height, width = source.shape
        source = source.reshape(rows, height * width)
        grid = grid or (height, width)
    data = Dataset.of(source, "From Python", grid=grid, feature_names=names)
    if data.rows and not keep_signs and is_bipolar(data.values):
        data = Dataset.of(data.values > 0, data.title, grid=grid, feature_names=names)
    return Experiment.of(replace(data.numbered(), is_loaded=True))


def _numbers(frame: pd.DataFrame) -> Array:
    for name, dtype in frame.dtypes.items():
        if not pd.api.types.is_numeric_dtype(dtype):
            raise InputError(f"The column “{name}” is not numeric. Leave it out, or give it as y=.")
    return frame.to_numpy(np.float64, na_value=np.nan)


def _with_classes(data: Dataset, classes: ArrayLike) -> Dataset:
    column = np.asarray(classes, object)
    if column.shape != (data.rows,):
        raise InputError(f"There must be one class for each of the {data.rows:,} rows.")
    codes, names = pd.factorize(column, sort=True)  # a missing class becomes -1, which is NO_CLASS
    return replace(data, class_names=tuple(map(str, names)), classes=codes.astype(np.int32))
