"""The models as scikit-learn estimators."""

from artsim.estimators.artmaps import (
    ARTMAP,
    SFAM,
    FuzzyARTMAP,
    FuzzyARTMAPRegressor,
    GaussianARTMAP,
    MahalanobisARTMAP,
)
from artsim.estimators.clusterers import (
    ART1,
    ART2,
    ART2A,
    ART3,
    SART,
    DualVigilanceART,
    FuzzyART,
    GaussianART,
    HypersphereART,
)
from artsim.estimators.own import OwnClassifier, OwnClusterer

__all__ = [
    "ART1",
    "ART2",
    "ART2A",
    "ART3",
    "ARTMAP",
    "SART",
    "SFAM",
    "DualVigilanceART",
    "FuzzyART",
    "FuzzyARTMAP",
    "FuzzyARTMAPRegressor",
    "GaussianART",
    "GaussianARTMAP",
    "HypersphereART",
    "MahalanobisARTMAP",
    "OwnClassifier",
    "OwnClusterer",
]
