"""What all estimators share: their parameters, the check of X, and the fitted weights."""

import warnings
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted, validate_data

from artsim.core.arrays import Array, Floats
from artsim.core.engine import compile_now
from artsim.core.errors import InputError
from artsim.core.model import AnyModel
from artsim.core.network import Network
from artsim.core.scale import Scale
from artsim.estimators.inputs import checked_epochs, default_scale, rows_for, scale_between
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.run import Run
from artsim.sim.training import compute

_NOT_THE_MODELS = ("epochs", "bounds")


class Estimator(BaseEstimator):  # type: ignore[misc]
    """Keeps weights and no `Network`. Each call makes its own, so threads share no scratch space."""

    kind: ClassVar[type[AnyModel]]
    epochs: int | None
    n_features_in_: int

    def _store(self, arguments: dict[str, Any]) -> None:
        """Keep a constructor's `locals()` as they are, which `clone` relies on."""
        self.__dict__.update({name: value for name, value in arguments.items() if name != "self"})

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_weights")

    @property
    def top_down_(self) -> Floats:
        """The templates, a row per category."""
        check_is_fitted(self)
        return self._model.top_down(self._weights).copy()

    @property
    def bottom_up_(self) -> Floats:
        """The bottom-up weights, a row per category."""
        check_is_fitted(self)
        return self._model.bottom_up(self._weights).copy()

    @property
    def bounds_(self) -> tuple[Floats, Floats]:
        """For each feature, the values that are scaled to 0 and to 1."""
        check_is_fitted(self)
        return self._scale.low.copy(), self._scale.high.copy()

    def experiment_on(self, data: Dataset) -> Experiment:
        """A run from blank weights with these parameters and epochs, and with any fitted bounds."""
        if not self.__sklearn_is_fitted__():
            return self._experiment(replace(data, scale=self._first_scale(data.values)))
        if data.features != self.n_features_in_:
            raise InputError(f"The data has {data.features} features, and the model {self.n_features_in_}.")
        names = tuple(getattr(self, "feature_names_in_", ()))
        if names and data.feature_names and names != data.feature_names:
            raise InputError(f"The columns must be those that the model was fitted on: {', '.join(names)}.")
        return self._experiment(replace(data, scale=self._given_scale(data.features) or self._scale))

    # Training

    def _run(self, X: ArrayLike) -> Run:
        """Forget everything, and train."""
        rows = self._first_rows(X)
        # Not `Dataset.of`, which would check and copy the rows a second time.
        experiment = self._experiment(Dataset("", rows, self._first_scale(rows), is_patterns=False))
        compile_now(experiment.model)
        return compute(experiment)

    def _next_batch(self, X: ArrayLike) -> tuple[Network, Array]:
        """The network that goes on learning, and its rows."""
        if self.__sklearn_is_fitted__():
            return self._resumed(), self._rows(X)
        rows = self._first_rows(X)
        scale = self._first_scale(rows)
        if not (scale.is_unit or self._given_scale(rows.shape[1])) and (rows == rows[0]).all():
            warnings.warn(
                "The first batch fixes the bounds, and one distinct row shows no range, so each feature "
                "gets a span of 1. Give bounds=(low, high), or start with a batch that covers the data.",
                stacklevel=3,
            )
        return _compiled_network(self._current_model(rows.shape[1]), scale), rows

    def _keep(self, network: Network, epochs: int, stable: bool) -> None:
        self._model: AnyModel = network.model
        self._scale: Scale = network.scale
        self._weights: Array = network.weights
        self.n_categories_ = network.count
        self.n_epochs_ = self.n_iter_ = epochs
        self.stable_ = stable

    def _resumed(self) -> Network:
        """The stored weights under the parameters as they are now."""
        check_is_fitted(self)
        model, given = self._current_model(self.n_features_in_), self._given_scale(self.n_features_in_)
        if given and not np.array_equal((given.low, given.high), self.bounds_):
            raise _stale("bounds")
        if model.state_rows != self._model.state_rows:
            raise _stale(" and ".join(_recoding_parameters(self._model, model)))
        return _compiled_network(model, self._scale, self._weights)

    # Rows

    def _rows(self, X: ArrayLike) -> Array:
        return rows_for(self.kind, validate_data(self, X, reset=False))

    def _first_rows(self, X: ArrayLike) -> Array:
        # If this fit fails, old weights must not be left beside the new number of features.
        self.__dict__.pop("_weights", None)
        return rows_for(self.kind, validate_data(self, X))

    # Parameters

    def _current_model(self, features: int) -> AnyModel:
        """None stands for a parameter that was not given, so that a preset can decide it."""
        given = {
            name: value
            for name, value in self.get_params(deep=False).items()
            if value is not None and name not in _NOT_THE_MODELS
        }
        return self.kind(self.kind.parameter_type.of(given), features)

    def _given_scale(self, features: int) -> Scale | None:
        bounds = getattr(self, "bounds", None)  # a model that takes bits has none
        return None if bounds is None else scale_between(bounds, features)

    def _first_scale(self, rows: Array) -> Scale:
        return self._given_scale(rows.shape[1]) or default_scale(rows)

    def _experiment(self, data: Dataset) -> Experiment:
        model = self._current_model(data.features)
        return Experiment(data, model, np.arange(data.rows), checked_epochs(self.epochs))


def _compiled_network(model: AnyModel, scale: Scale, weights: Array | None = None) -> Network:
    """A network compiles only for one large job, but a script may bring thousands of small ones."""
    compile_now(model)
    return Network(model, scale, weights)


def _recoding_parameters(old: AnyModel, new: AnyModel) -> list[str]:
    return [
        name
        for name, value in new.parameters.in_use().items()
        if type(old)(old.parameters.changed({name: value}), old.features).state_rows != old.state_rows
    ]


def _stale(parameter: str) -> InputError:
    return InputError(
        f"Changing {parameter} would change what the learned weights mean. "
        "Set it back, or call fit to start again."
    )
