"""Each unsupervised model's estimator: a signature, which scikit-learn and editors read."""

from typing import Literal

import numpy as np

from artsim.core.arrays import Floats
from artsim.estimators.inputs import Bounds
from artsim.estimators.options import OrderName, Seed, Vigilance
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
        max_categories: int | None = None,
        epochs: int | None = None,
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
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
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


class ART2(Directional):
    """Clusters real values by direction, suppressing noise. A category is a cone.

    Learning is "fast" unless h or k is given. "slow" has h=1 and k=25.
    """

    kind = find_model("art2")
    locked = ("coding", "delta")

    def __init__(
        self,
        rho: Vigilance = 0.98,
        *,
        coding: Coding = "raw",
        theta: float | None = None,
        learning: Literal["fast", "slow"] | None = None,
        h: float | None = None,
        k: int | None = None,
        A: float = 10.0,
        B: float = 10.0,
        c: float = 0.1,
        delta: float = 0.9,
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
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
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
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
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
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
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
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
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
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
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())

    @property
    def radii_(self) -> Floats:
        """Each category's radius, in the scaled units."""
        return self.bottom_up_[:, 0]
