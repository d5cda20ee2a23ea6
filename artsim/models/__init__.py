"""The catalogue of models. Nothing outside this package names one."""

from artsim.core.errors import InputError
from artsim.core.model import AnyModel
from artsim.models.angles.art2 import ART2
from artsim.models.angles.art2a import ART2A
from artsim.models.angles.art3 import ART3
from artsim.models.art1 import ART1
from artsim.models.art1_continuous import ContinuousART1
from artsim.models.artmap import ARTMAP
from artsim.models.fuzzy_art import FuzzyART
from artsim.models.fuzzy_artmap import FuzzyARTMAP
from artsim.models.gaussian import GaussianART, GaussianARTMAP
from artsim.models.mahalanobis import MahalanobisARTMAP
from artsim.models.sart.model import SART
from artsim.models.sfam import SFAM

MODELS: dict[str, type[AnyModel]] = {
    model.name: model
    for model in (
        ART1,
        FuzzyART,
        ContinuousART1,
        ART2,
        ART2A,
        ART3,
        SART,
        GaussianART,
        ARTMAP,
        FuzzyARTMAP,
        SFAM,
        GaussianARTMAP,
        MahalanobisARTMAP,
    )
}


def find_model(name: str) -> type[AnyModel]:
    if name not in MODELS:
        raise InputError(f"There is no model “{name}”. The models are {', '.join(MODELS)}.")
    return MODELS[name]


def default_model(binary: bool) -> type[AnyModel]:
    return ART1 if binary else FuzzyART
