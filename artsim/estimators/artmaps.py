"""Each supervised model's estimator: a signature, which scikit-learn and editors read."""

from typing import Literal

from numpy.typing import ArrayLike

from artsim.estimators.inputs import Bounds
from artsim.estimators.options import OrderName, Seed, Vigilance, Weights
from artsim.estimators.supervised import Classifier, Regressor, Supervised
from artsim.models import find_model

Tracking = Literal["mt+", "mt-", "off"]
Prediction = Literal["forced", "cautious"]
Uncommitted = Literal["last", "compete"]


class ARTMAP(Classifier):
    """Classifies binary patterns, or real values in a thermometer code.

    By default `levels` is 1 for binary data without `bounds`, and otherwise 32.

    With units="art2", ARTa is ART2. It then takes `ART2`'s parameters, from `preset` to `b0`, in place
    of `alpha`, `levels` and `complement`.
    """

    kind = find_model("artmap")
    locked = ("levels", "complement", "units", "preset", "coding", "delta")

    def __init__(
        self,
        rho: Vigilance = 0.0,
        *,
        alpha: float = 0.001,
        levels: int | None = None,
        complement: bool = True,
        units: Literal["art1", "art2"] = "art1",
        preset: Literal["normalised", "fausett", "freeman"] | None = None,
        coding: Literal["raw", "lifted"] | None = None,
        theta: float | None = None,
        learning: Literal["fast", "slow"] | None = None,
        h: float | None = None,
        k: int | None = None,
        A: float | None = None,
        B: float | None = None,
        c: float | None = None,
        delta: float | None = None,
        b0: float | None = None,
        rho_b: float = 1.0,
        tracking: Tracking = "mt+",
        epsilon: float | None = None,
        prediction: Prediction = "forced",
        strict: bool = False,
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
        init: Weights | None = None,
        init_y: ArrayLike | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())


class _FuzzyARTMAP(Supervised):
    def __init__(
        self,
        rho: Vigilance = 0.0,
        *,
        alpha: float = 0.001,
        beta: float = 1.0,
        rho_b: float | None = None,
        uncommitted: Uncommitted = "compete",
        tracking: Tracking = "mt+",
        epsilon: float | None = None,
        prediction: Prediction = "forced",
        strict: bool = False,
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
        init: Weights | None = None,
        init_y: ArrayLike | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())


class FuzzyARTMAP(Classifier, _FuzzyARTMAP):
    """Classifies real values with boxes, each linked to a category of ARTb."""

    kind = find_model("fuzzy-artmap")
    implied = (("target", "classes"),)


class FuzzyARTMAPRegressor(Regressor, _FuzzyARTMAP):
    """Approximates a function by a staircase. A step spans at most 1 - rho_b of the range of y."""

    kind = find_model("fuzzy-artmap")
    implied = (("target", "continuous"),)


class SFAM(Classifier):
    """Simplified Fuzzy ARTMAP classifies real values with boxes, each linked straight to a class."""

    kind = find_model("sfam")

    def __init__(
        self,
        rho: Vigilance = 0.0,
        *,
        alpha: float = 0.001,
        beta: float = 1.0,
        uncommitted: Uncommitted = "last",
        tracking: Tracking = "mt+",
        epsilon: float | None = None,
        prediction: Prediction = "forced",
        strict: bool = False,
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
        init: Weights | None = None,
        init_y: ArrayLike | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())


class GaussianARTMAP(Classifier):
    """Classifies noisy real values. Each class is a mixture of upright ellipses."""

    kind = find_model("gaussian-artmap")

    def __init__(
        self,
        rho: Vigilance = 0.0,
        *,
        gamma: float | None = None,
        answer: Literal["sum", "winner"] = "sum",
        tracking: Tracking = "mt+",
        epsilon: float | None = None,
        prediction: Prediction = "forced",
        strict: bool = False,
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
        init: Weights | None = None,
        init_y: ArrayLike | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())


class MahalanobisARTMAP(Classifier):
    """Classifies real values. Each class is a mixture of tilted ellipses."""

    kind = find_model("mahalanobis-artmap")

    def __init__(
        self,
        rho: Vigilance = 0.1,
        *,
        gamma: float | None = None,
        answer: Literal["sum", "winner"] = "sum",
        tracking: Tracking = "off",
        epsilon: float | None = None,
        prediction: Prediction = "forced",
        strict: bool = False,
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
        init: Weights | None = None,
        init_y: ArrayLike | None = None,
        order: OrderName = "file",
        random_state: Seed = None,
    ) -> None:
        self._store_parameters(locals())
