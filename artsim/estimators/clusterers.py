"""Each unsupervised model's estimator: a signature, which scikit-learn and editors read."""

from typing import ClassVar, Literal

import numpy as np
from sklearn.utils.validation import check_is_fitted

from artsim.core.arrays import Floats, Ints
from artsim.estimators.inputs import Bounds
from artsim.estimators.options import OrderName, Seed, Vigilance, Weights
from artsim.estimators.unsupervised import Averaging, Clusterer, Directional
from artsim.models import find_model

Coding = Literal["raw", "lifted"]


class ART1(Clusterer):
    """Clusters binary patterns. A category keeps the bits that all its members share.

    X holds 0 and 1, booleans, or -1 and +1. A blank row gets the label -1. The preset is "slides", with
    alpha=0.5 and uncommitted="last", unless L is given. "fausett" and "hagan" have L=2 and "compete".
    """

    kind = find_model("art1")

    def __init__(
        self,
        rho: Vigilance = 0.7,
        *,
        preset: Literal["slides", "fausett", "hagan"] | None = None,
        alpha: float | None = None,
        L: float | None = None,
        uncommitted: Literal["last", "compete"] | None = None,
        strict: bool = False,
        max_categories: int | None = None,
        epochs: int | None = None,
        init: Weights | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())


class FuzzyART(Clusterer):
    """Clusters real values. A category is a box that grows to hold its members."""

    kind = find_model("fuzzy-art")
    locked = ("complement",)

    def __init__(
        self,
        rho: Vigilance = 0.75,
        *,
        alpha: float = 0.0001,
        beta: float = 1.0,
        fast_commit: bool = False,
        complement: bool = True,
        uncommitted: Literal["last", "compete"] = "compete",
        strict: bool = False,
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
        init: Weights | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())

    @property
    def cluster_centers_(self) -> Floats:
        """The middle of each category's box, in the data's units. It is not the mean of the members."""
        weights = self.top_down_
        if not self._model.complement_coded:
            raise AttributeError("Only complement-coded categories are boxes with a centre. See top_down_.")
        low, below_one = np.hsplit(weights, 2)
        return self._scale.low + self._scale.span * (low + 1 - below_one) / 2


class DualVigilanceART(Clusterer):
    """Clusters real values of any shape. A cluster is a chain of Fuzzy ART's boxes.

    Clusters never merge, so give order="nearest". With rho="auto", `rho_low` is suggested too.
    `labels_` and `predict` give clusters, and the weights have a row for each box.
    """

    kind = find_model("dual-vigilance")
    _more_attributes: ClassVar = {
        "labels_": "Each row's cluster in the last pass, or -1 for none.",
        "n_clusters_": "The number of clusters.",
        "category_clusters_": "The cluster of each category.",
        "rho_low_": "The lower vigilance at which it last learned.",
    }

    def __init__(
        self,
        rho: Vigilance = 0.9,
        *,
        rho_low: float = 0.85,
        alpha: float = 0.001,
        beta: float = 1.0,
        strict: bool = False,
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
        init: Weights | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())

    @property
    def category_clusters_(self) -> Ints:
        check_is_fitted(self)
        return np.array(self._clusters, np.intp)

    @property
    def n_clusters_(self) -> int:
        return len(np.unique(self.category_clusters_))

    @property
    def rho_low_(self) -> float:
        check_is_fitted(self)
        return self._model.lower_vigilance


class ART2(Directional):
    """Clusters real values by direction, suppressing noise. A category is a cone.

    Learning is "fast" unless h or k is given. "slow" has h=1 and k=25. The preset "fausett"
    is slow, with h=0.6 and k=1.
    """

    kind = find_model("art2")
    locked = ("preset", "coding", "delta")

    def __init__(
        self,
        rho: Vigilance = 0.98,
        *,
        preset: Literal["normalised", "fausett", "freeman"] = "normalised",
        coding: Coding = "raw",
        theta: float | None = None,
        learning: Literal["fast", "slow"] | None = None,
        h: float | None = None,
        k: int | None = None,
        A: float = 10.0,
        B: float = 10.0,
        c: float = 0.1,
        delta: float = 0.9,
        b0: float | None = None,
        strict: bool = False,
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
        init: Weights | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())


class ART2A(Directional):
    """ART 2-A clusters real values by direction. The match is the cosine between row and template."""

    kind = find_model("art2a")
    locked = ("coding",)

    def __init__(
        self,
        rho: Vigilance = 0.98,
        *,
        coding: Coding = "raw",
        theta: float | None = None,
        alpha: float | None = None,
        beta: float = 0.1,
        strict: bool = False,
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
        init: Weights | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())


class ART3(Directional):
    """Clusters real values by direction, with a search that spends transmitter."""

    kind = find_model("art3")
    locked = ("coding",)

    def __init__(
        self,
        rho: Vigilance = 0.98,
        *,
        coding: Coding = "raw",
        theta: float | None = None,
        kappa: float = 3.0,
        beta: float = 0.5,
        strict: bool = False,
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
        init: Weights | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())


class SART(Averaging):
    """Simplified ART clusters by one symmetric match of length and angle."""

    kind = find_model("sart")
    locked = ("similarity", "complement")

    def __init__(
        self,
        rho: Vigilance = 0.8,
        *,
        similarity: Literal["vdm", "fuzzy"] = "vdm",
        complement: bool = False,
        strict: bool = False,
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
        init: Weights | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())


class GaussianART(Averaging):
    """Clusters noisy real values. A category is an ellipse that moves and tightens."""

    kind = find_model("gaussian-art")

    def __init__(
        self,
        rho: Vigilance = 0.1,
        *,
        gamma: float | None = None,
        strict: bool = False,
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
        init: Weights | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())


class HypersphereART(Averaging):
    """Clusters real values. A category is a ball that grows to hold its members."""

    kind = find_model("hypersphere-art")

    def __init__(
        self,
        rho: Vigilance = 0.7,
        *,
        alpha: float = 0.001,
        beta: float = 1.0,
        radius: float | None = None,
        strict: bool = False,
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
        init: Weights | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())

    @property
    def radii_(self) -> Floats:
        """Each category's radius, in the scaled units."""
        return self.bottom_up_[:, 0]
