"""The methods of the estimators that learn from a teacher."""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets, unique_labels
from sklearn.utils.validation import check_consistent_length, column_or_1d, validate_data

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import CONFLICT, NO_CLASS
from artsim.core.errors import InputError
from artsim.core.given import GivenWeights
from artsim.core.scale import Scale
from artsim.core.supervision import Outputs, SupervisedNetwork, supervised
from artsim.estimators.base import Estimator, Fit
from artsim.estimators.inputs import is_plain_column, numbered_classes, rows_for
from artsim.estimators.state import State, widened_artb
from artsim.sim.dataset import Dataset


class Supervised(Estimator):
    prediction: str
    init_y: ArrayLike | None
    _more_attributes: ClassVar = {"n_conflicts_": "How many rows of the last pass ended in a conflict."}

    def _examples(self, X: ArrayLike, y: ArrayLike, **checks: Any) -> tuple[Array, Array]:
        if not (self._accepts_unchecked(X) and is_plain_column(y, np.shape(X)[0])):
            X, y = validate_data(self, X, y, reset=not self.__sklearn_is_fitted__(), **checks)
        return rows_for(self.kind, np.asarray(X)), np.asarray(y)

    def _learn_all(self, rows: Array, names: tuple[str, ...], labels: Ints) -> Self:
        return self._store_fit(self._run(rows, names, labels.astype(np.int32, copy=False)))

    def _store_fit(self, fit: Fit) -> Self:
        network = supervised(fit.network)
        super()._store_fit(fit)
        self._map_field = network.links, network.artb.weights if network.artb else None
        self._target_scale = network.outputs.scale
        self.n_conflicts_ = int(np.count_nonzero(fit.winners == CONFLICT))
        return self

    def _network(self, state: State, outputs: Outputs) -> SupervisedNetwork:
        links, artb = (None, None) if state.weights is None else self._map_field
        if artb is not None and self._target_scale and outputs.scale:
            artb = widened_artb(state.model, artb, self._target_scale, outputs.scale)
        return SupervisedNetwork(state.model, state.scale, outputs, state.weights, links, artb)


class Classifier(ClassifierMixin, Supervised):  # type: ignore[misc]
    _more_attributes: ClassVar = Supervised._more_attributes | {"classes_": "The classes, sorted."}

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the start, presenting the rows in `order` for `epochs` passes or until stable."""
        self._clear_fit()
        rows, y = self._examples(X, y)
        if y.dtype.kind not in "biu":  # whole numbers are always classes, and the check is slow
            check_classification_targets(y)
        self.classes_, labels = numbered_classes(self._with_given_classes(y))
        return self._learn_all(rows, tuple(map(str, self.classes_)), labels[: len(y)])

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Go on learning, in one pass over X. A class may be new, whether or not `classes` lists it."""
        rows, y = self._examples(X, y)
        listed = [] if classes is None else [np.asarray(classes)]
        is_fitted = self.__sklearn_is_fitted__()
        every = unique_labels(self.classes_ if is_fitted else self._with_given_classes(y), y, *listed)
        known = self.classes_ if is_fitted else every
        labels = np.searchsorted(every, y).astype(np.int32)
        state = self._state_for_batch(rows, tuple(map(str, every)), labels)
        network = self._network(state, Outputs(len(known)))
        if len(every) > len(known):
            network = network.with_classes(len(every), np.searchsorted(every, known))
        record = network.train(rows, labels=labels)
        self.classes_ = every
        return self._store_fit(Fit(network, record.winners))

    def predict(self, X: ArrayLike) -> Array:
        """Each row's class, or None for "don't know". An array that may hold None is of objects."""
        return self._named(self._fitted().predict(self._rows(X)), self.prediction == "cautious")

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's share of the evidence, or 1 for the winner's class. All are 0 for "don't know"."""
        return self._fitted().scores(self._rows(X))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of the rows that get the right class. "Don't know" is not right."""
        answers = self.predict(X)
        truth = column_or_1d(y)
        check_consistent_length(answers, truth, sample_weight)
        unique_labels(self.classes_, truth)  # refuses text against numbers
        weights = None if sample_weight is None else np.asarray(sample_weight, float)
        return float(np.average(answers == truth, weights=weights))

    @property
    def category_classes_(self) -> Array:
        """The class that each category predicts."""
        return self._named(self._fitted().answers())

    def _fitted(self) -> SupervisedNetwork:
        return self._network(self._current_state(), Outputs(len(self.classes_)))

    def _with_given_classes(self, y: Array) -> Array:
        """`y`, and after it what the starting categories predict."""
        return y if self.init_y is None else np.append(y, self.init_y)

    def _given_weights(self, data: Dataset) -> GivenWeights | None:
        given = super()._given_weights(data)
        if given is None and self.init_y is None:
            return None
        if given is None or self.init_y is None or np.size(self.init_y) != len(given.top_down):
            raise InputError("init and init_y go together: init_y has the class of each row of init.")
        names = data.class_names or ()
        known = names if data.class_values is None else data.class_values.tolist()
        targets = np.ravel(self.init_y).astype(str if data.class_values is None else float).tolist()
        if missing := set(targets) - set(known):
            raise InputError(f"init_y holds {min(missing)}, which is no class of the data.")
        return given._replace(links=np.array([*map(known.index, targets)], np.int32))

    def _named(self, labels: Ints, may_doubt: bool = False) -> Array:
        if may_doubt or (labels == NO_CLASS).any():
            return np.array([*self.classes_.tolist(), None], object)[labels]
        return np.asarray(self.classes_[labels])


class Regressor(RegressorMixin, Supervised):  # type: ignore[misc]
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the start, presenting the rows in `order` for `epochs` passes or until stable."""
        self._clear_fit()
        rows, y = self._examples(X, y, y_numeric=True)
        values, labels = np.unique(y.astype(np.float64), return_inverse=True)
        return self._learn_all(rows, tuple(map(repr, values.tolist())), labels)

    def partial_fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Go on learning, in one pass over X. The scale of y widens to hold each batch."""
        rows, y = self._examples(X, y, y_numeric=True)
        values = y.astype(np.float64)
        known = self._target_scale if self.__sklearn_is_fitted__() else None
        scale = known.widened(values[:, None]) if known else Scale.fit(values[:, None])
        labels = np.arange(len(y), dtype=np.int32)
        state = self._state_for_batch(rows, tuple(map(repr, values.tolist())), labels)
        network = self._network(state, Outputs(len(values), values, scale))
        return self._store_fit(Fit(network, network.train(rows, labels=labels).winners))

    def predict(self, X: ArrayLike) -> Floats:
        """The middle of the interval that each row's category predicts, or NaN for "don't know"."""
        return self._fitted().predict(self._rows(X))

    @property
    def category_intervals_(self) -> Floats:
        """The lowest and highest value that each category predicts."""
        network = self._fitted()
        return network.node_intervals()[network.links]

    def _fitted(self) -> SupervisedNetwork:
        return self._network(self._current_state(), Outputs(0, np.zeros(0), self._target_scale))

    def _given_weights(self, data: Dataset) -> None:
        if self.init is not None or self.init_y is not None:
            raise InputError("A regressor cannot start from given weights. partial_fit goes on learning.")
