"""What all estimators share: their parameters, the check of X, and the fitted weights."""

from dataclasses import replace
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted, validate_data

from artsim.analysis.suggestion import thresholds, with_suggested_vigilance
from artsim.core.arrays import Array, Floats, Ints
from artsim.core.engine import compile_if_much_used
from artsim.core.errors import InputError
from artsim.core.given import GivenWeights
from artsim.core.kind import ModelKind
from artsim.core.model import AnyModel
from artsim.core.network import Network
from artsim.core.scale import Scale
from artsim.estimators.describing import FITTED_ATTRIBUTES, RUN_PARAMETERS, described
from artsim.estimators.inputs import default_scale, is_binary, is_plain_table, rows_for, scale_between
from artsim.estimators.options import (
    OrderName,
    Seed,
    Weights,
    checked_epochs,
    checked_order,
    given_weights,
    is_auto,
    seed_from,
)
from artsim.estimators.state import State
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.ordering import Order, in_order
from artsim.sim.training import train_epochs


class Fit(NamedTuple):
    """The result of training. The defaults are those of `partial_fit`."""

    network: Network
    winners: Ints  # of each row, in the last epoch
    epochs: int = 1
    stable: bool = False


class Estimator(BaseEstimator):  # type: ignore[misc]
    """Stores weights, and no `Network`. Each call makes its own, so threads share no working arrays."""

    kind: ModelKind
    locked: ClassVar[tuple[str, ...]] = ()  # parameters that cannot change between batches
    implied: ClassVar[tuple[tuple[str, Any], ...]] = ()  # parameters that the estimator's type decides
    _more_attributes: ClassVar[dict[str, str]] = {}  # fitted attributes, described for `help`
    epochs: int | None
    init: Weights | None
    order: OrderName
    random_state: Seed
    n_features_in_: int
    feature_names_in_: Array

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if isinstance(vars(cls).get("kind"), ModelKind):
            cls.__doc__ = described(cls, cls.kind, FITTED_ATTRIBUTES | cls._more_attributes)

    def _store_parameters(self, arguments: dict[str, Any]) -> None:
        """Keep a constructor's `locals()` as they are, which `clone` relies on."""
        self.__dict__.update({name: value for name, value in arguments.items() if name != "self"})

    @classmethod
    @cache
    def _get_param_names(cls) -> Any:
        """scikit-learn would read the signature at each call."""
        return super()._get_param_names()

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_weights")

    def __getstate__(self) -> dict[str, Any]:
        """A model holds functions, so a pickle has its parameters instead."""
        state = dict(super().__getstate__())
        if "_model" in state:
            state["_model"] = self._model.parameters.in_use(), self._model.features, self._model.given
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "_model" in state:
            values, features, given = state["_model"]
            self._model: AnyModel = self.kind.create(features, values).starting_from(given)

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

    def score_samples(self, X: ArrayLike) -> Floats:
        """Each row's best match with any category, from 0 to 1. A row below vigilance is novel."""
        return self._fitted().matches(self._rows(X)).values

    def _fitted(self) -> Network:
        """The learned network, under the parameters as they are now."""
        raise NotImplementedError

    def experiment_on(self, data: Dataset) -> Experiment:
        """The run that `fit` would make, but with any fitted bounds."""
        if not self.__sklearn_is_fitted__():
            data = replace(data, scale=self._first_scale(data.values, data.grid))
            return self._as_fit_runs(self._experiment(data, self._takes_as_binary(data.values)))
        if data.features != self.n_features_in_:
            raise InputError(f"The data has {data.features} features, and the model {self.n_features_in_}.")
        names = tuple(getattr(self, "feature_names_in_", ()))
        if names and data.feature_names and names != data.feature_names:
            raise InputError(f"The columns must be those that the model was fitted on: {', '.join(names)}.")
        data = replace(data, scale=self._given_scale(data.features) or self._scale)
        return self._as_fit_runs(self._experiment(data, self._binary))

    # Training

    def _run(
        self, rows: Array, class_names: tuple[str, ...] | None = None, classes: Ints | None = None
    ) -> Fit:
        """Train from the start, without the checkpoints and resets that only a replay needs."""
        experiment = self._as_fit_runs(self._first_experiment(rows, class_names, classes))
        network = experiment.network()
        network.counts_resets = False
        order = None if self.order == "file" else experiment.order  # None spares a copy of the rows
        epochs, stable = train_epochs(
            experiment, network, lambda _: network.train(rows, order, labels=classes)
        )
        winners = epochs[-1].winners
        return Fit(network, winners if order is None else winners[np.argsort(order)], len(epochs), stable)

    def _first_experiment(
        self, rows: Array, class_names: tuple[str, ...] | None = None, classes: Ints | None = None
    ) -> Experiment:
        # Not `Dataset.of`, which would check and copy the rows a second time.
        data = Dataset("", rows, self._first_scale(rows), False, class_names=class_names, classes=classes)
        self._binary = self._takes_as_binary(rows)
        experiment = self._experiment(data, self._binary)
        compile_if_much_used(experiment.model)
        return experiment

    def _as_fit_runs(self, experiment: Experiment) -> Experiment:
        order = checked_order(self.order)
        if order is not Order.FILE:
            seed = seed_from(self.random_state) if order is Order.SHUFFLE else 0
            experiment = in_order(experiment, order, seed)
        return self._with_vigilance(experiment)

    def _with_vigilance(self, experiment: Experiment) -> Experiment:
        return with_suggested_vigilance(experiment) if self._is_auto else experiment

    def _state_for_batch(
        self, rows: Array, class_names: tuple[str, ...] | None = None, classes: Ints | None = None
    ) -> State:
        """The model, scale and weights with which `partial_fit` starts on these rows."""
        if self.__sklearn_is_fitted__():
            state = self._current_state()
            is_no_longer_binary = self._binary and not is_binary(rows)
            names = is_no_longer_binary and self._changed_locked(self._current_model(rows.shape[1], False))
            if names:
                raise InputError(
                    f"The first batch was binary and this one is not. Start again with {names} set."
                )
            return state if self._given_scale(rows.shape[1]) else state.widened(rows)
        experiment = self._with_vigilance(self._first_experiment(rows, class_names, classes))
        return State(experiment.model, experiment.scale, None)

    def _store_fit(self, fit: Fit) -> Self:
        network = fit.network
        self._model = network.model
        self._scale: Scale = network.scale
        self._weights: Array = network.weights
        self.n_categories_ = network.count
        self.n_epochs_ = self.n_iter_ = fit.epochs
        self.stable_ = fit.stable
        self.rho_ = network.model.parameters.rho
        return self

    def _current_state(self) -> State:
        """The stored weights under the parameters as they are now."""
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)  # which raises
        model = self._current_model(self.n_features_in_, self._binary)
        given = self._given_scale(self.n_features_in_)
        is_rescaled = given and not np.array_equal((given.low, given.high), self.bounds_)
        names = "bounds" if is_rescaled else self._changed_locked(model)
        if names:
            raise InputError(
                f"Changing {names} would change what the learned weights mean. "
                "Set it back, or call fit to start again."
            )
        if self._model.given:  # which may have another layout of the weights
            model = model.starting_from(self._model.given)
        compile_if_much_used(model)
        return State(model, self._scale, self._weights)

    def _changed_locked(self, model: AnyModel) -> str:
        """The names of the locked parameters that differ from the fitted model's."""
        old, new = vars(self._model.parameters), vars(model.parameters)
        return " and ".join(name for name in self.locked if old.get(name) != new.get(name))

    # Rows

    def _clear_fit(self) -> None:
        """If a fit fails, old weights must not be left beside the new number of features."""
        self.__dict__.pop("_weights", None)

    def _rows(self, X: ArrayLike) -> Array:
        if not self._accepts_unchecked(X):
            X = validate_data(self, X, reset=not self.__sklearn_is_fitted__())
        return rows_for(self.kind, np.asarray(X))

    def _accepts_unchecked(self, X: Any) -> bool:
        """For a plain array, this does all that `validate_data` would."""
        if hasattr(self, "feature_names_in_") or not is_plain_table(X):
            return False
        if not self.__sklearn_is_fitted__():
            self.n_features_in_ = X.shape[1]
        return bool(X.shape[1] == self.n_features_in_)

    # Parameters

    @property
    def _is_auto(self) -> bool:
        return is_auto(getattr(self, "rho", None))  # an own model's estimator has it only if it was given

    def _current_model(self, features: int, binary: bool) -> AnyModel:
        """The model for the present parameters. None means "not given": a preset or the data decides."""
        given = {
            name: value
            for name, value in self.get_params(deep=False).items()
            if value is not None and name not in (*RUN_PARAMETERS, "model")
        }
        if self._is_auto:
            del given["rho"]
            given |= thresholds(self._model) if self.__sklearn_is_fitted__() else {}
        given |= dict(self.implied)
        kind = self.kind.chosen_by(given)
        if kind is not self.kind:  # drop the other kind's defaults
            usual = self.kind.parameter_type.model_fields
            given = {
                name: value
                for name, value in given.items()
                if name not in usual or value != usual[name].default
            }
        return kind.create(features, given, binary)

    def _takes_as_binary(self, rows: Array) -> bool:
        return not self._given_scale(rows.shape[1]) and is_binary(rows)

    def _given_scale(self, features: int) -> Scale | None:
        bounds = getattr(self, "bounds", None)  # a model that takes bits has none
        return None if bounds is None else scale_between(bounds, features)

    def _first_scale(self, rows: Array, grid: tuple[int, int] | None = None) -> Scale:
        return self._given_scale(rows.shape[1]) or default_scale(rows, grid)

    def _given_weights(self, data: Dataset) -> GivenWeights | None:
        return given_weights(self.init)

    def _experiment(self, data: Dataset, binary: bool) -> Experiment:
        model = self._current_model(data.features, binary)
        if given := self._given_weights(data):
            model = model.starting_from(given)
        return Experiment(data, model, np.arange(data.rows), checked_epochs(self.epochs))
