"""The methods of the unsupervised estimators."""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClusterMixin

from artsim.core.arrays import Floats, Ints
from artsim.core.network import Network
from artsim.estimators.base import Estimator, Fit
from artsim.estimators.state import State


class Clusterer(ClusterMixin, Estimator):  # type: ignore[misc]
    _more_attributes: ClassVar = {"labels_": "Each row's category in the last pass, or -1 for none."}

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Learn from the start, presenting the rows in `order` for `epochs` passes or until stable."""
        self._clear_fit()
        return self._store_fit(self._run(self._rows(X)))

    def partial_fit(self, X: ArrayLike, y: object = None) -> Self:
        """Go on learning, in one pass over X. `labels_` are then those of X."""
        rows = self._rows(X)
        network = self._network(self._state_for_batch(rows))
        return self._store_fit(Fit(network, network.train(rows).winners))

    def predict(self, X: ArrayLike) -> Ints:
        """Each row's category, or -1 where none passes vigilance. Nothing is learned."""
        network = self._fitted()
        return _labels(network, network.classify(self._rows(X)))

    def _fitted(self) -> Network:
        return self._network(self._current_state())

    def _network(self, state: State) -> Network:
        return Network(*state, None if state.weights is None else self._clusters)

    def _store_fit(self, fit: Fit) -> Self:
        super()._store_fit(fit)
        self._clusters = fit.network.clusters if fit.network.model.joins else None
        self.labels_ = _labels(fit.network, fit.winners)
        return self


class Averaging(Clusterer):
    @property
    def cluster_centers_(self) -> Floats:
        """Each category's centre, in the data's units."""
        means = self.top_down_[:, : self.n_features_in_]
        return self._scale.low + self._scale.span * means


class Directional(Clusterer):
    @property
    def cluster_centers_(self) -> Floats:
        """With coding="lifted": the point that each template stands for, in the data's units."""
        templates = self.top_down_
        model: Any = self._model  # one of the models that match by angle
        if not model.complement_coded:
            raise AttributeError("Raw categories are directions, and have no centre. See top_down_.")
        centres: Floats = model.centres(templates)
        return self._scale.low + self._scale.span * centres


def _labels(network: Network, winners: Ints) -> Ints:
    """The engine has a code for each reason to give no category. scikit-learn has only -1."""
    return np.maximum(network.cluster_labels(winners), -1, dtype=np.intp)
