"""Each model's estimator: a signature, which scikit-learn and editors read, and its description."""

from typing import Literal

from artsim.estimators.clusterer import Clusterer
from artsim.estimators.inputs import Bounds
from artsim.models import find_model


class ART1(Clusterer):
    """Clusters binary patterns. A category keeps the bits that all its members share.

    X holds 0 and 1, booleans, or -1 and +1. A blank row gets the label -1.

    Parameters
    ----------
    rho : float, default=0.7
        Vigilance, from 0 to 1. Higher gives finer categories.
    preset : {"slides", "fausett", "hagan"}, optional
        The convention for bottom-up weights: t / (alpha + |t|) in "slides", L t / (L - 1 + |t|) in
        the others. By default "slides", or "fausett" if `L` is given.
    alpha : float, optional
        The choice parameter of "slides", above 0. By default 0.5.
    L : float, optional
        The choice parameter of "fausett" and "hagan", above 1. By default 2.
    uncommitted : {"last", "compete"}, optional
        Whether a new category waits until all others are reset, or competes with them. By default
        "last" in "slides", and otherwise "compete".
    max_categories : int, optional
        Once this many exist, a row that fits none of them gets the label -1.
    epochs : int, optional
        The number of passes that `fit` makes. By default until stable, and at most 100.
    """

    kind = find_model("art1")

    def __init__(
        self,
        rho: float = 0.7,
        *,
        preset: Literal["slides", "fausett", "hagan"] | None = None,
        alpha: float | None = None,
        L: float | None = None,
        uncommitted: Literal["last", "compete"] | None = None,
        max_categories: int | None = None,
        epochs: int | None = None,
    ) -> None:
        self._store(locals())


class FuzzyART(Clusterer):
    """Clusters real values. A category is a box that grows to hold its members.

    X is in its own units: scaling and complement coding happen inside.

    Parameters
    ----------
    rho : float, default=0.75
        Vigilance, from 0 to 1. Higher gives smaller boxes.
    alpha : float, default=0.0001
        The choice parameter, above 0. Of two boxes that hold a row, it lets the smaller one win.
    beta : float, default=1.0
        The learning rate, above 0 and at most 1.
    fast_commit : bool, default=False
        Whether a new category learns its first row fully, whatever `beta` is.
    complement : bool, default=True
        Whether a row a is presented as (a, 1 - a).
    uncommitted : {"compete", "last"}, default="compete"
        Whether a new category competes with the others, or waits until all are reset.
    max_categories : int, optional
        Once this many exist, a row that fits none of them gets the label -1.
    epochs : int, optional
        The number of passes that `fit` makes. By default until stable, and at most 100.
    bounds : (low, high), optional
        The values that are scaled to 0 and 1, each a number or one per feature. By default, data
        inside [0, 1] is used as it is, and other data is scaled by each column's range.
    """

    kind = find_model("fuzzy-art")

    def __init__(
        self,
        rho: float = 0.75,
        *,
        alpha: float = 0.0001,
        beta: float = 1.0,
        fast_commit: bool = False,
        complement: bool = True,
        uncommitted: Literal["last", "compete"] = "compete",
        max_categories: int | None = None,
        epochs: int | None = None,
        bounds: Bounds | None = None,
    ) -> None:
        self._store(locals())
