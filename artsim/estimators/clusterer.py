"""The methods of the unsupervised estimators."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClusterMixin

from artsim.core.arrays import Floats, Ints
from artsim.estimators.base import Estimator


class Clusterer(ClusterMixin, Estimator):  # type: ignore[misc]
    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Learn from blank weights, presenting the rows in order for `epochs` passes or until stable."""
        run = self._run(X)
        self._keep(run.network, run.epochs, run.stable)
        self.labels_ = _labels(run.labels)
        return self

    def partial_fit(self, X: ArrayLike, y: object = None) -> Self:
        """Go on learning, in one pass over X. `labels_` are then those of X."""
        network, rows = self._next_batch(X)
        self.labels_ = _labels(network.train(rows).winners)
        self._keep(network, epochs=1, stable=False)  # one batch cannot tell that all the data has settled
        return self

    def predict(self, X: ArrayLike) -> Ints:
        """Each row's category, or -1 where none passes vigilance. Nothing is learned."""
        return _labels(self._resumed().classify(self._rows(X)))

    @property
    def cluster_centers_(self) -> Floats:
        """The middle of each category's box, in the data's units. It is not the mean of the members."""
        weights = self.top_down_
        if not self._model.complement_coded:
            raise AttributeError("Only complement-coded categories are boxes with a centre. See top_down_.")
        low, below_one = np.hsplit(weights, 2)
        return self._scale.low + self._scale.span * (low + 1 - below_one) / 2


def _labels(winners: Ints) -> Ints:
    """The engine tells apart its reasons for giving no category. scikit-learn has only -1."""
    return np.maximum(winners, -1, dtype=np.intp)
